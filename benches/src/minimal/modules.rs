//! The minimal battle as Phalanx modules, written as a game would write them.

use std::sync::Arc;

use anyhow::{Context as _, Result};
use phalanx::Scale;
use phalanx::ecs::CHUNK_ROWS;
use phalanx::jobs::Executor;
use phalanx::math::IVec2;
use phalanx::prelude::*;

use super::Minimal;
use super::rules::{self, DAMAGE, HEALTH, PUSH, SCAN_PERIOD, SteeringState, VISION};

#[derive(State, Clone, Default)]
struct Target(Option<ObjectId>);

impl Part for Target {}

/// Looks for a target, and sleeps until it is to look again.
struct Lookout;

impl Module for Lookout {
    type State = ();
    type Own<'a> = (&'a Position, &'a mut Target);
}

impl Create for Lookout {
    fn create(&self, _: &mut (), _: Self::Own<'_>, cx: &mut Context) {
        cx.sleep(Sleep::For(Ticks(rules::ticks_to_scan(cx.id().index(), 0))));
    }
}

impl Update for Lookout {
    const STAGE: Stage = Stage::Ai;

    fn update(&self, _: &mut (), (at, target): Self::Own<'_>, cx: &mut Context) -> Sleep {
        // A search includes its radius, and the rules do not.
        let enemy = cx.world().nearest_enemy(cx.team(), at.xy(), VISION.next_down());
        target.0 = enemy.map(|enemy| enemy.id());
        Sleep::For(Ticks(SCAN_PERIOD))
    }
}

/// Steers, shoots and moves.
struct Fighter;

impl Module for Fighter {
    type State = SteeringState;
    type Own<'a> = (&'a mut Position, &'a Target);
}

impl Create for Fighter {
    fn create(&self, steering: &mut SteeringState, (at, _): Self::Own<'_>, cx: &mut Context) {
        *steering = SteeringState::new(cx.id().index(), at.xy(), cx.world().map_size().x);
    }
}

impl UpdateChunk for Fighter {
    fn update_chunk(
        &self,
        steerings: &mut [SteeringState],
        own: Slices<Self>,
        cx: &mut ChunkContext,
    ) {
        let (world, (positions, targets)) = (cx.world(), own);
        let mut pushes = [IVec2::ZERO; CHUNK_ROWS];
        world.repulsions(positions, 1.0, PUSH, &mut pushes);
        let units = steerings.iter_mut().zip(positions).zip(targets).zip(&pushes);
        for (row, (((steering, at), target), &push)) in units.enumerate() {
            let target = target.0.and_then(|id| world.object(id));
            let (velocity, shoots) =
                steering.steer(at.xy(), target.map(|it| it.position().truncate()));
            if let Some(target) = target.filter(|_| shoots) {
                cx.row(row).send(target.id(), Shot);
            }
            at.0 = rules::advance(at.xy(), velocity, push, world.map_size().x).extend(0.0);
        }
    }
}

#[derive(State, Clone)]
struct Shot;

/// Takes shots. Its state is the damage so far.
struct Hull;

impl Module for Hull {
    type State = i32;
    type Own<'a> = ();
}

impl On<Shot> for Hull {
    fn on(&self, damage: &mut i32, (): (), _: &Shot, cx: &mut Context) {
        *damage += DAMAGE;
        if *damage >= HEALTH {
            cx.remove();
        }
    }
}

pub struct Modules(Simulation);

impl Modules {
    pub fn new(units: usize, pool: Arc<dyn Executor>) -> Result<Self> {
        let mut registry = Registry::new();
        registry.scale(Scale::new(30, 1.0));
        registry.class(class!(Lookout)).class(class!(Fighter)).class(class!(Hull, hears Shot));
        registry.template("Unit", |setup| {
            setup.attach("lookout", Lookout);
            setup.attach("fighter", Fighter);
            setup.attach("hull", Hull);
        });
        let content = registry.load(&[]);
        let unit = content.find("Unit").context("no template")?;

        let settings = Settings::default().map_size(Vec2::splat(rules::side(units)));
        let mut simulation = Simulation::new(content, settings.executor(pool))?;
        let teams = [simulation.add_team("even", 1)?, simulation.add_team("odd", 2)?];
        // A new simulation numbers its objects in order, as the rules do.
        simulation
            .spawn_all(rules::starting_units(units).map(|start| {
                Spawn::new(unit, start.position.extend(0.0)).team(teams[start.team])
            }))?;
        Ok(Self(simulation))
    }
}

impl Minimal for Modules {
    fn step(&mut self) -> Result<()> {
        Ok(self.0.step()?)
    }

    fn alive(&self) -> usize {
        self.0.object_count()
    }

    fn checksum(&mut self) -> u64 {
        let digest = |id: ObjectId| {
            let (at, damage) = (self.0.get::<Position>(id)?, self.0.state::<Hull>(id, "hull")?);
            Some(rules::digest(id.index(), at.xy(), HEALTH - damage))
        };
        self.0.objects().filter_map(digest).fold(0, u64::wrapping_add)
    }
}
