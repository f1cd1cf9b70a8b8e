//! `SquishCollide`.

use phalanx_core::prelude::*;

use super::crushing::{Squishes, crush_if};

/// Lets any crusher that is not an ally kill the object, by driving onto its centre.
#[derive(Params)]
pub(super) struct SquishCollide;

impl Module for SquishCollide {
    type State = ();
    type Own<'a> = &'a Position;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(Squishes);
    }
}

impl Collide for SquishCollide {
    const WITH_ALLIES: bool = false;

    fn collide(&self, (): &mut (), at: &Position, contact: &Contact, cx: &mut Context<'_>) {
        let radius = 0.1 * cx.content().scale().cell;
        crush_if(0, *at, contact, cx, |crusher, place| {
            place.x > 0.0 && crusher.geometry().covers(place, radius)
        });
    }
}
