//! Who may pick up a crate, and the units that act as crates on the vehicle they enter.

use std::sync::Arc;

use phalanx_core::prelude::*;

use super::ai::HasAi;
use super::computers::Computers;
use super::keywords::kind;
use super::powers::{Science, Sciences};
use super::surroundings::is_aloft;

#[derive(Params, Clone)]
#[params(unused = "ExecuteAnimation ExecuteAnimationTime ExecuteAnimationZRise")]
#[params(unused = "ExecuteAnimationFades")]
pub(crate) struct Pickup {
    /// The taker must have all of these.
    required_kind_of: Flags<Kind>,
    /// It must have none of these.
    forbidden_kind_of: Flags<Kind>,
    /// Its owner must have this science.
    pickup_science: Option<Id<Science>>,
    /// Whether a structure may take it. Otherwise the taker needs an AI.
    building_pickup: bool,
    /// Whether the crate's own player may not.
    forbid_owner_player: bool,
    /// Played as it is taken.
    #[param(key = "ExecuteFX")]
    effect: Option<Id<Cue>>,
    /// Whether a computer player's objects may not.
    human_only: bool,
}

impl Pickup {
    pub(crate) fn suits(&self, taker: &Seen<'_>, owner: Team, world: View<'_>) -> bool {
        let knows = |science| Sciences::held(world.module(), taker.team(), science);
        let can_take = taker.template().facet::<HasAi>().is_some()
            || (self.building_pickup && taker.is(kind::STRUCTURE));
        can_take
            && taker.is_alive()
            && taker.kinds().has_all(&self.required_kind_of)
            && !taker.kinds().has_any(&self.forbidden_kind_of)
            && !(self.forbid_owner_player && taker.team() == owner)
            && self.pickup_science.is_none_or(knows)
            && !(self.human_only && Computers::has(world.module(), taker.team()))
    }

    /// Gives the crate to a toucher, if it has landed and they suit each other.
    pub(crate) fn take<'a>(
        &self,
        at: &Position,
        contact: &Contact,
        cx: &mut Context<'a>,
        wanted: impl FnOnce(&Seen<'a>) -> bool,
    ) -> Option<Seen<'a>> {
        let taker = cx.world().object(contact.other)?;
        let is_taken = taker.team() != Team::NEUTRAL
            && !taker.is(kind::PARACHUTE)
            && !is_aloft(cx.world(), at.0)
            && self.suits(&taker, cx.team(), cx.world())
            && wanted(&taker);
        is_taken.then(|| {
            cx.play(self.effect);
            cx.remove();
            taker
        })
    }
}

/// The facet of such a unit.
#[derive(Clone)]
pub(crate) struct TakesOverVehicles {
    pub(crate) pickup: Pickup,
    pub(crate) takeover: Takeover,
}

#[derive(Clone, Copy)]
pub(crate) enum Takeover {
    /// Ranks up an own vehicle: by its own rank, or else by one.
    Pilot {
        passes_rank: bool,
    },
    CarBomb,
    Hijack,
    /// What any soldier can do to a vehicle that has lost its pilot.
    Recrew,
}

/// The facet of a unit that is used up on an enemy structure, with each sort that it enters.
#[derive(Clone, Default)]
pub(crate) struct Infiltrates(pub(crate) Vec<Infiltration>);

#[derive(Clone)]
pub(crate) struct Infiltration {
    pub(crate) pickup: Pickup,
    /// The structure has one of these.
    pub(crate) kinds: Flags<Kind>,
    /// It does not have this.
    pub(crate) spared: Option<Id<Kind>>,
    pub(crate) harm: Arc<dyn Harm>,
}

/// What an infiltrator does.
pub(crate) trait Harm: Send + Sync {
    fn inflict(&self, simulation: &mut Simulation, visitor: ObjectId, structure: ObjectId);
}

/// The facet of a hijacker that stays with a vehicle, if that has the next one.
pub(crate) struct RidesAlong;

/// The facet of a vehicle whose pilot can get out.
pub(crate) struct EjectsPilot;

/// Tells such a hijacker which vehicle it has taken.
#[derive(State, Clone, Copy)]
pub(crate) struct Hijacked(pub(crate) ObjectId);
