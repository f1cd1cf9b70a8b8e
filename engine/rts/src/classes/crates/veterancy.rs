//! `VeterancyCrateCollide`.

use phalanx_core::Veterancy;
use phalanx_core::prelude::*;

use crate::model::{Ladder, Pickup, Promote, Takeover, TakesOverVehicles};

/// Gives a rank to whoever picks it up. Its own side cannot, except by `IsPilot`.
#[derive(Params)]
pub(super) struct VeterancyCrateCollide {
    #[param(flatten)]
    pickup: Pickup,
    /// All that the taker's owner has within this distance of the taker gets it too.
    #[param(range = 0.0..)]
    effect_range: f32,
    /// Whether it gives as many ranks as it has itself.
    adds_owner_veterancy: bool,
    /// Whether it is a unit that acts only when told to enter a ground vehicle of its owner.
    is_pilot: bool,
}

impl Module for VeterancyCrateCollide {
    type State = ();
    type Own<'a> = (&'a Position, Option<&'a Veterancy>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        if self.is_pilot {
            let takeover = Takeover::Pilot { passes_rank: self.adds_owner_veterancy };
            setup.set_facet(TakesOverVehicles { pickup: self.pickup.clone(), takeover });
        }
    }
}

impl Collide for VeterancyCrateCollide {
    const WITH_ALLIES: bool = false;

    fn collide(
        &self,
        (): &mut (),
        (at, rank): Self::Own<'_>,
        contact: &Contact,
        cx: &mut Context<'_>,
    ) {
        let Some(taker) = self.pickup.take(at, contact, cx, |_| !self.is_pilot) else { return };
        let own = rank.map_or(0, |rank| Ladder::of(cx.content()).level(rank.0) as u8);
        let promotion = Promote(if self.adds_owner_veterancy { own } else { 1 });
        for each in cx.world().near(taker.position().truncate(), self.effect_range).iter() {
            if each.team() == taker.team() {
                cx.send(each.id(), promotion);
            }
        }
    }
}
