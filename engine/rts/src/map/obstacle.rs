//! Which objects block cells, and the implicit module that tells the map of them.

use phalanx_core::prelude::*;

use super::{Footprint, Map};
use crate::movement::Drive;
use crate::{Kick, Motion, Velocity, kind, status};

/// An obstacle that has been moved looks this often whether it has come to rest.
const PATIENCE: Ticks = Ticks(4);

/// The keys of `Object` that decide whether it blocks cells.
#[derive(Params)]
pub(super) struct Bulk {
    /// With Yes, it blocks no cells unless it is a fence.
    geometry_is_small: bool,
    /// Above 0, it is a fence that blocks cells along this length.
    pub(super) fence_width: f32,
}

/// An obstacle, as the map knows it.
#[derive(State, Clone, Copy, PartialEq)]
pub(crate) struct Occupant {
    pub(crate) id: ObjectId,
    pub(crate) footprint: Footprint,
    /// Whether it blocks lines of sight.
    pub(crate) is_opaque: bool,
}

impl Occupant {
    /// What an object is to the map now, if anything.
    pub(super) fn of(simulation: &Simulation, id: ObjectId) -> Option<Self> {
        let template = simulation.template_of(id).filter(|template| blocks_cells(template))?;
        let (flags, kinds) =
            (simulation.get::<Flags<Status>>(id)?, simulation.get::<Flags<Kind>>(id)?);
        let is_gone = flags.has(status::REMOVED) || flags.has(status::DEAD);
        if is_gone || is_under_way(flags, simulation.get(id), simulation.get(id)) {
            return None;
        }
        let (at, heading) = (simulation.get::<Position>(id)?, simulation.get::<Heading>(id)?);
        let is_fence = template.facet::<Bulk>().is_some_and(|bulk| bulk.fence_width > 0.0);
        Some(Self {
            id,
            footprint: Footprint::of(template, at.xy(), heading.0),
            is_opaque: !(is_fence || kinds.has(kind::CAN_SEE_THROUGH_STRUCTURE)),
        })
    }
}

/// The facet of a template whose objects block cells.
struct Blocks;

/// Whether a template's objects block the cells that they stand on.
pub fn blocks_cells(template: &Template) -> bool {
    template.facet::<Blocks>().is_some()
}

pub(super) fn attach(setup: &mut Setup<'_>) {
    let is_small =
        setup.facet::<Bulk>().is_some_and(|bulk| bulk.geometry_is_small && bulk.fence_width <= 0.0);
    let is_crossed = [kind::MINE, kind::BRIDGE, kind::BRIDGE_TOWER].map(|kind| setup.is(kind));
    let is_airy = setup.is(kind::NO_COLLIDE) && !setup.is(kind::STRUCTURE);
    if setup.is(kind::IMMOBILE) && !is_small && !is_crossed.contains(&true) && !is_airy {
        setup.set_facet(Blocks);
        setup.attach("Obstacle", Obstacle);
    }
}

/// Blocks cells while its object stands still.
pub(super) struct Obstacle;

impl Module for Obstacle {
    /// Whether it is under way.
    type State = bool;
    type Own<'a> = (&'a Flags<Status>, Option<&'a Motion>, Option<&'a Velocity>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.on_removal(Map::settle);
        if Drive::of(setup).is_some() {
            setup.wake_on::<Motion>();
        }
    }
}

impl Create for Obstacle {
    fn create(&self, _: &mut bool, _: Self::Own<'_>, cx: &mut Context<'_>) {
        cx.defer(Settle(cx.id()));
    }
}

impl Update for Obstacle {
    const WHILE_DEAD: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(&self, was_under_way: &mut bool, own: Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let under_way = is_under_way(own.0, own.1, own.2);
        if std::mem::replace(was_under_way, under_way) != under_way {
            cx.defer(Settle(cx.id()));
        }
        if under_way { Sleep::For(PATIENCE) } else { Sleep::Forever }
    }
}

impl On<Kick> for Obstacle {
    fn on(&self, _: &mut bool, _: Self::Own<'_>, _: &Kick, cx: &mut Context<'_>) {
        cx.sleep(Sleep::NONE);
    }
}

impl On<Death> for Obstacle {
    fn on(&self, _: &mut bool, _: Self::Own<'_>, _: &Death, cx: &mut Context<'_>) {
        cx.defer(Settle(cx.id()));
    }
}

fn is_under_way(
    flags: &Flags<Status>,
    motion: Option<&Motion>,
    velocity: Option<&Velocity>,
) -> bool {
    flags.has(status::MOVING)
        || motion.is_some_and(Motion::is_under_way)
        || velocity.is_some_and(|velocity| velocity.0.truncate() != Vec2::ZERO)
}

#[derive(State, Clone)]
pub(super) struct Settle(ObjectId);

impl Effect for Settle {
    fn apply(&self, simulation: &mut Simulation) {
        Map::settle(simulation, self.0);
    }
}
