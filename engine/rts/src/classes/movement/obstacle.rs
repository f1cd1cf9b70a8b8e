//! Decides which objects block cells, and tells the map when one starts or stops.

use phalanx_core::prelude::*;
use phalanx_core::{RelationsChanged, TeamChanged};

use crate::map::{Blocks, Map, ObstacleParams, is_under_way};
use crate::model::{Drive, Impulse, Motion, Velocity, kind};

/// An obstacle that has been moved looks this often whether it has come to rest.
const REST_CHECK_PERIOD: Ticks = Ticks(4);

pub(crate) fn attach_obstacle(setup: &mut Setup<'_>) {
    let is_small = setup
        .facet::<ObstacleParams>()
        .is_some_and(|params| params.geometry_is_small && params.fence_width <= 0.0);
    let is_crossed = [kind::MINE, kind::BRIDGE, kind::BRIDGE_TOWER].map(|kind| setup.is(kind));
    let is_airy = setup.is(kind::NO_COLLIDE) && !setup.is(kind::STRUCTURE);
    if setup.is(kind::IMMOBILE) && !is_small && !is_crossed.contains(&true) && !is_airy {
        setup.set_facet(Blocks);
        setup.attach("Obstacle", Obstacle);
    }
}

/// Blocks cells while its object stands still.
pub(super) struct Obstacle;

#[derive(Parts)]
pub(super) struct ObstacleParts<'a> {
    flags: &'a Flags<Status>,
    motion: Option<&'a Motion>,
    velocity: Option<&'a Velocity>,
}

impl Module for Obstacle {
    /// Whether it is under way.
    type State = bool;
    type Own<'a> = ObstacleParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.on_removal(Map::settle);
        if Drive::of(setup).is_some() {
            setup.wake_on::<Motion>();
        }
    }
}

impl Create for Obstacle {
    fn create(&self, _: &mut bool, _: ObstacleParts<'_>, cx: &mut Context<'_>) {
        cx.defer(UpdateObstacle(cx.id()));
    }
}

impl Update for Obstacle {
    const WHILE_DEAD: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(
        &self,
        was_under_way: &mut bool,
        own: ObstacleParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let under_way = is_under_way(own.flags, own.motion, own.velocity);
        if std::mem::replace(was_under_way, under_way) != under_way {
            cx.defer(UpdateObstacle(cx.id()));
        }
        if under_way { Sleep::For(REST_CHECK_PERIOD) } else { Sleep::Forever }
    }
}

impl On<Impulse> for Obstacle {
    fn on(&self, _: &mut bool, _: ObstacleParts<'_>, _: &Impulse, cx: &mut Context<'_>) {
        cx.sleep(Sleep::NONE);
    }
}

impl On<Death> for Obstacle {
    fn on(&self, _: &mut bool, _: ObstacleParts<'_>, _: &Death, cx: &mut Context<'_>) {
        cx.defer(UpdateObstacle(cx.id()));
    }
}

impl On<TeamChanged> for Obstacle {
    fn on(&self, _: &mut bool, _: ObstacleParts<'_>, _: &TeamChanged, cx: &mut Context<'_>) {
        cx.defer(UpdateObstacle(cx.id()));
    }
}

impl On<RelationsChanged> for Obstacle {
    fn on(&self, _: &mut bool, _: ObstacleParts<'_>, _: &RelationsChanged, cx: &mut Context<'_>) {
        cx.defer(UpdateObstacle(cx.id()));
    }
}

#[derive(State, Clone)]
#[state(name = "Settle")]
pub(super) struct UpdateObstacle(ObjectId);

impl Effect for UpdateObstacle {
    fn apply(&self, simulation: &mut Simulation) {
        Map::settle(simulation, self.0);
    }
}
