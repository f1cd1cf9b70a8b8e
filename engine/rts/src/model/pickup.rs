//! Who may pick up a crate, and the units that act as crates on the vehicle they enter.

use phalanx_core::prelude::*;

use super::ai::HasAi;
use super::keywords::kind;
use super::powers::{Science, Sciences};
use super::surroundings::is_aloft;

#[derive(Params, Clone)]
#[params(unused = "ExecuteAnimation ExecuteAnimationTime ExecuteAnimationZRise")]
#[params(unused = "ExecuteAnimationFades HumanOnly")]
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
