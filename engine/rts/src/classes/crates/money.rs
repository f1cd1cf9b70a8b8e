//! `MoneyCrateCollide`.

use phalanx_core::Deposit;
use phalanx_core::Resource;
use phalanx_core::prelude::*;

use crate::model::{Boost, Pickup, resource};

/// Pays whoever picks it up.
#[derive(Params)]
pub(super) struct MoneyCrateCollide {
    #[param(flatten)]
    pickup: Pickup,
    /// The resource that it pays in. The default is MONEY.
    #[param(default = resource::MONEY)]
    resource: Id<Resource>,
    /// How much it pays.
    money_provided: u32,
    /// `UpgradeType:name Boost:amount` adds to that, if the taker's owner has the upgrade.
    #[param(repeat)]
    upgraded_boost: Vec<Boost>,
}

impl Module for MoneyCrateCollide {
    type State = ();
    type Own<'a> = &'a Position;
}

impl Collide for MoneyCrateCollide {
    fn collide(&self, (): &mut (), at: &Position, contact: &Contact, cx: &mut Context<'_>) {
        if let Some(team) = self.pickup.take(at, contact, cx, |_| true).map(|it| it.team()) {
            let boost = Boost::of(&self.upgraded_boost, team, cx.world());
            let amount = boost.saturating_add(self.money_provided.into());
            cx.defer(Deposit { team, resource: self.resource, amount });
        }
    }
}
