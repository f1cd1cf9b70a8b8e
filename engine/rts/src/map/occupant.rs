//! The obstacles that stand on the map.

use phalanx_core::prelude::*;

use super::footprint::{Footprint, ObstacleParams, OpenTo};
use crate::model::{Motion, Velocity, kind, status};

/// An obstacle, as the map knows it.
#[derive(State, Clone, Copy, PartialEq)]
pub(crate) struct Occupant {
    pub(crate) id: ObjectId,
    pub(crate) footprint: Footprint,
    /// Whether it blocks lines of sight.
    pub(crate) is_opaque: bool,
    /// The first team of its owner's alliance.
    pub(super) side: Team,
    /// Whether that alliance passes through it.
    pub(super) is_gate: bool,
    /// Whether attacks can bring it down.
    is_breakable: bool,
}

/// Which obstacles are no hindrance. The team is the first of an alliance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Passage {
    /// None.
    Common,
    /// The alliance's gates.
    Gates(Team),
    /// Those, and whatever of its enemies' can be destroyed.
    Breach(Team),
}

impl Occupant {
    /// What an object is to the map now, if anything.
    pub(crate) fn of(simulation: &Simulation, id: ObjectId) -> Option<Self> {
        let template = simulation.template_of(id).filter(|template| blocks_cells(template))?;
        let (flags, kinds) =
            (simulation.get::<Flags<Status>>(id)?, simulation.get::<Flags<Kind>>(id)?);
        let is_gone = flags.has(status::REMOVED) || flags.has(status::DEAD);
        if is_gone || is_under_way(flags, simulation.get(id), simulation.get(id)) {
            return None;
        }
        let (at, heading) = (simulation.get::<Position>(id)?, simulation.get::<Heading>(id)?);
        let params = template.facet::<ObstacleParams>();
        let is_fence = params.is_some_and(|params| params.fence_width > 0.0);
        Some(Self {
            id,
            footprint: Footprint::of(template, at.xy(), heading.0),
            is_opaque: !(is_fence || kinds.has(kind::CAN_SEE_THROUGH_STRUCTURE)),
            side: simulation.teams().first_ally(*simulation.get::<Team>(id)?),
            is_gate: params.is_some_and(|params| params.open_to == OpenTo::Allies),
            is_breakable: simulation.get::<Health>(id).is_some() && !kinds.has(kind::UNATTACKABLE),
        })
    }

    #[inline]
    pub(crate) fn is_gate_of(&self, passage: Passage) -> bool {
        self.is_gate
            && matches!(passage, Passage::Gates(side) | Passage::Breach(side) if side == self.side)
    }

    #[inline]
    pub(crate) fn is_open_in(&self, passage: Passage) -> bool {
        let is_enemy_of = |side| side != self.side && ![side, self.side].contains(&Team::NEUTRAL);
        self.is_gate_of(passage)
            || matches!(passage, Passage::Breach(side) if self.is_breakable && is_enemy_of(side))
    }
}

/// The facet of a template whose objects block cells.
pub(crate) struct Blocks;

/// Whether a template's objects block the cells that they stand on.
pub fn blocks_cells(template: &Template) -> bool {
    template.facet::<Blocks>().is_some()
}

pub(crate) fn is_under_way(
    flags: &Flags<Status>,
    motion: Option<&Motion>,
    velocity: Option<&Velocity>,
) -> bool {
    flags.has(status::MOVING)
        || motion.is_some_and(Motion::is_under_way)
        || velocity.is_some_and(|velocity| velocity.0.truncate() != Vec2::ZERO)
}
