//! The minimal battle as users of bevy_ecs write one: a system for each job, parallel queries, and
//! a spatial crate.

use std::sync::Mutex;

use bevy_ecs::prelude::*;
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};
use phalanx::math::{IVec2, Vec2};

use super::Minimal;
use super::rules::{self, DAMAGE, HEALTH, PUSH, SteeringState, UnitStart, VISION};
use super::spatial::Spatial;
use crate::harness::THREADS;

#[derive(Component)]
struct Unit {
    number: u32,
    team: usize,
}

#[derive(Component)]
struct Position(Vec2);

#[derive(Component)]
struct Velocity(Vec2);

#[derive(Component)]
struct Target(Option<Entity>);

#[derive(Component)]
struct Steering(SteeringState);

#[derive(Component)]
struct Health(i32);

#[derive(Resource)]
struct Field {
    side: f32,
    tick: u32,
    /// The entity of each unit, by the unit's number.
    entities: Vec<Entity>,
    shots: Mutex<Vec<Entity>>,
    alive: usize,
}

#[derive(Resource, Default)]
struct Teams<S: Spatial>([S; 2]);

fn index<S: Spatial>(mut teams: ResMut<Teams<S>>, units: Query<(&Unit, &Position)>) {
    let units = &units;
    ComputeTaskPool::get().scope(|scope| {
        for (team, spatial) in teams.0.iter_mut().enumerate() {
            scope.spawn(async move {
                let own = units.iter().filter(|(unit, _)| unit.team == team);
                spatial.update(&own.map(|(unit, at)| (unit.number, at.0)).collect::<Vec<_>>());
            });
        }
    });
}

fn acquire<S: Spatial>(
    field: Res<Field>,
    teams: Res<Teams<S>>,
    mut units: Query<(&Unit, &Position, &mut Target)>,
) {
    units.par_iter_mut().for_each(|(unit, at, mut target)| {
        if rules::ticks_to_scan(unit.number, field.tick) == 0 {
            let mut best = (VISION * VISION, None);
            teams.0[1 - unit.team].nearest(at.0, |number, place| {
                let rank = (place.distance_squared(at.0), Some(number));
                best = if rank < best { rank } else { best };
            });
            target.0 = best.1.map(|number| field.entities[number as usize]);
        }
    });
}

fn steer(
    field: Res<Field>,
    mut units: Query<(&Position, &Target, &mut Steering, &mut Velocity)>,
    others: Query<&Position>,
) {
    units.par_iter_mut().for_each(|(at, target, mut steering, mut velocity)| {
        let place = target.0.and_then(|target| others.get(target).ok());
        let shoots;
        (velocity.0, shoots) = steering.0.steer(at.0, place.map(|it| it.0));
        if shoots {
            field.shots.lock().unwrap().extend(target.0);
        }
    });
}

fn advance<S: Spatial>(
    field: Res<Field>,
    teams: Res<Teams<S>>,
    mut units: Query<(&mut Position, &Velocity)>,
) {
    units.par_iter_mut().for_each(|(mut at, velocity)| {
        let mut push = IVec2::ZERO;
        for team in &teams.0 {
            team.within(at.0, 1.0, |_, other| {
                let away = at.0 - other;
                push += (away * ((1.0 - away.length_squared()).max(0.0) * PUSH)).as_ivec2();
            });
        }
        at.0 = rules::advance(at.0, velocity.0, push, field.side);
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
        health.0 -= DAMAGE;
    }
    field.tick += 1;
}

pub struct UsualBevy {
    world: World,
    schedule: Schedule,
}

impl UsualBevy {
    pub fn new<S: Spatial>(units: usize) -> Self {
        ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(THREADS).build());
        let mut world = World::new();
        let bundle = |UnitStart { id: number, team, position, steering }| {
            (
                Unit { number, team },
                Position(position),
                Velocity(Vec2::ZERO),
                Target(None),
                Steering(steering),
                Health(HEALTH),
            )
        };
        let entities = world.spawn_batch(rules::starting_units(units).map(bundle)).collect();
        let (side, shots) = (rules::side(units), Mutex::default());
        world.insert_resource(Field { side, tick: 0, entities, shots, alive: units });
        world.init_resource::<Teams<S>>();

        let mut schedule = Schedule::default();
        schedule.add_systems((index::<S>, acquire::<S>, steer, advance::<S>, land_shots).chain());
        schedule.initialize(&mut world).expect("the systems are in a chain");
        Self { world, schedule }
    }
}

impl Minimal for UsualBevy {
    fn step(&mut self) -> anyhow::Result<()> {
        self.schedule.run(&mut self.world);
        Ok(())
    }

    fn alive(&self) -> usize {
        self.world.resource::<Field>().alive
    }

    fn checksum(&mut self) -> u64 {
        let mut units = self.world.query::<(&Unit, &Position, &Health)>();
        let digests = units
            .iter(&self.world)
            .map(|(unit, at, health)| rules::digest(unit.number, at.0, health.0));
        digests.fold(0, u64::wrapping_add)
    }
}
