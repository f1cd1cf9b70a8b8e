//! The minimal battle in bevy_ecs, with the floor's grid and kernels.
//!
//! Units are spawned in map order, each team in a table of its own. Systems work on whole slices
//! and bypass change detection, and the schedule runs on one thread, which is faster here.

use std::sync::Mutex;

use bevy_ecs::batching::BatchingStrategy;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};
use phalanx::math::Vec2;

use super::Minimal;
use super::plane::{CELL, Plane};
use super::rules::{self, CHUNK, DAMAGE, HEALTH, SteeringState, UnitStart};
use crate::harness::THREADS;

const BATCHES: BatchingStrategy = BatchingStrategy::fixed(8 * CHUNK);

#[derive(Component)]
struct Number(u32);

/// Marks the second team.
#[derive(Component)]
struct Odd;

#[derive(Component)]
struct Position(Vec2);

#[derive(Component)]
struct AiState {
    steering: SteeringState,
    target: Option<Entity>,
    /// Where it will stand when the tick ends.
    destination: Vec2,
}

#[derive(Component)]
struct Health(i32);

#[derive(Resource)]
struct Field {
    side: f32,
    tick: u32,
    planes: [Plane; 2],
    /// The entity of each unit, by the unit's number.
    entities: Vec<Entity>,
    shots: Mutex<Vec<Entity>>,
    alive: usize,
}

type Team<'w, 's, F> = Query<'w, 's, (&'static Number, &'static mut Position, &'static AiState), F>;

/// Moves each team to where it was headed, and sorts it into its plane.
fn publish(mut field: ResMut<Field>, even: Team<Without<Odd>>, odd: Team<With<Odd>>) {
    fn fill(plane: &mut Plane, mut team: Team<impl bevy_ecs::query::ArchetypeFilter>) {
        for (numbers, mut positions, ais) in team.contiguous_iter_mut().into_iter().flatten() {
            let positions = positions.bypass_change_detection();
            positions.iter_mut().zip(ais).for_each(|(at, ai)| at.0 = ai.destination);
            plane.fill(numbers.iter().zip(&*positions).map(|(number, at)| (number.0, at.0)));
        }
    }
    let [first, second] = &mut field.planes;
    ComputeTaskPool::get().scope(|scope| {
        scope.spawn(async { fill(first, even) });
        scope.spawn(async { fill(second, odd) });
    });
}

fn fight(
    field: Res<Field>,
    mut units: Query<(&Number, Has<Odd>, &Position, &mut AiState)>,
    others: Query<&Position>,
) {
    let units = units.contiguous_par_iter_mut().expect("no component is sparse");
    units.batching_strategy(BATCHES).for_each(|(numbers, odd, positions, mut ais)| {
        let (planes, mut shots) = (field.planes.each_ref(), Vec::new());
        let ais = ais.bypass_change_detection().chunks_mut(CHUNK);
        for ((ais, numbers), positions) in
            ais.zip(numbers.chunks(CHUNK)).zip(positions.chunks(CHUNK))
        {
            for row in rules::scanning(numbers, |number| number.0, field.tick) {
                let enemy = planes[usize::from(!odd)].nearest(positions[row].0);
                ais[row].target = enemy.map(|number| field.entities[number as usize]);
            }
            for (ai, &Position(at)) in ais.iter_mut().zip(positions) {
                let target = ai.target.and_then(|target| others.get(target).ok());
                let (velocity, shoots) = ai.steering.steer(at, target.map(|target| target.0));
                shots.extend(ai.target.filter(|_| shoots));
                ai.destination = rules::advance(at, velocity, Plane::push(planes, at), field.side);
            }
        }
        field.shots.lock().unwrap().append(&mut shots);
    });
}

fn land_shots(field: ResMut<Field>, mut healths: Query<&mut Health>, mut commands: Commands) {
    let field = field.into_inner();
    for target in field.shots.get_mut().unwrap().drain(..) {
        let Ok(mut health) = healths.get_mut(target) else { continue };
        if (1..=DAMAGE).contains(&health.0) {
            commands.entity(target).despawn();
            field.alive -= 1;
        }
        health.bypass_change_detection().0 -= DAMAGE;
    }
    field.tick += 1;
}

pub struct Bevy {
    world: World,
    schedule: Schedule,
}

impl Bevy {
    pub fn new(units: usize) -> Self {
        ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(THREADS).build());
        let mut starting_units: Vec<_> = rules::starting_units(units).collect();
        starting_units
            .sort_by_key(|it| [it.position.y, it.position.x].map(|along| (along / CELL) as u32));

        let (mut world, mut entities) = (World::new(), vec![Entity::PLACEHOLDER; units]);
        for UnitStart { id, team, position, steering } in starting_units {
            let ai = AiState { steering, target: None, destination: position };
            let unit = (Number(id), Position(position), ai, Health(HEALTH));
            let spawned = if team == 0 { world.spawn(unit) } else { world.spawn((unit, Odd)) };
            entities[id as usize] = spawned.id();
        }
        let (side, shots) = (rules::side(units), Mutex::default());
        let planes = [side; 2].map(Plane::new);
        world.insert_resource(Field { side, tick: 0, planes, entities, shots, alive: units });

        let mut schedule = Schedule::default();
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.add_systems((publish, fight, land_shots).chain());
        schedule.initialize(&mut world).expect("the systems are in a chain");
        Self { world, schedule }
    }
}

impl Minimal for Bevy {
    fn step(&mut self) -> anyhow::Result<()> {
        self.schedule.run(&mut self.world);
        Ok(())
    }

    fn alive(&self) -> usize {
        self.world.resource::<Field>().alive
    }

    fn checksum(&mut self) -> u64 {
        let mut units = self.world.query::<(&Number, &AiState, &Health)>();
        let digests = units
            .iter(&self.world)
            .map(|(number, ai, health)| rules::digest(number.0, ai.destination, health.0));
        digests.fold(0, u64::wrapping_add)
    }
}
