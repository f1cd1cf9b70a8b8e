//! `UnitCrateCollide`.

use phalanx_core::prelude::*;

use crate::model::Pickup;
use crate::paths::settle_near;

/// Gives units to whoever picks it up.
#[derive(Params)]
pub(super) struct UnitCrateCollide {
    #[param(flatten)]
    pickup: Pickup,
    /// The template of the units.
    unit_name: Option<TemplateId>,
    /// How many units it gives.
    unit_count: u8,
}

impl Module for UnitCrateCollide {
    type State = ();
    type Own<'a> = &'a Position;
}

impl Collide for UnitCrateCollide {
    fn collide(&self, (): &mut (), at: &Position, contact: &Contact, cx: &mut Context<'_>) {
        let Some(unit) = self.unit_name else { return };
        let Some(taker) = self.pickup.take(at, contact, cx, |_| true) else { return };
        for _ in 0..self.unit_count {
            let spot = at.xy() + cx.random().direction() * 2.0 * cx.content().scale().cell;
            let spot = settle_near(unit, spot.extend(cx.world().height(spot)), at.0, cx);
            cx.spawn(unit, spot.unwrap_or(at.0)).team(taker.team());
        }
    }
}
