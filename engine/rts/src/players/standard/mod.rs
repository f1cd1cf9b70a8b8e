//! The standard computer player, and its parts. They use only what a game's own would.

mod air;
mod army;
mod casters;
mod construction;
mod estate;
mod harvesting;
mod influence;
mod plots;
mod production;
mod researching;
mod scouting;
mod squad;
mod wishes;

use phalanx_core::prelude::*;

pub use self::army::Army;
pub use self::casters::Casters;
pub use self::construction::Construction;
pub use self::harvesting::Harvesting;
pub use self::production::Production;
pub use self::researching::Researching;
pub use self::scouting::Scouting;
use super::orders::Orders;
use super::outlook::Outlook;
use super::strategy::Strategy;

/// The standard computer player. It names no template, so it plays any content.
///
/// Its turns go to its base and to its forces by turns. To replace a part, keep a `Commander` in a
/// strategy of your own, and call the parts that you want.
#[derive(State, Clone, Default)]
#[non_exhaustive]
pub struct Commander {
    /// It comes first at the base, and claims the builders.
    pub construction: Construction,
    /// It comes second.
    pub harvesting: Harvesting,
    /// It comes third.
    pub researching: Researching,
    /// It spends what is left.
    pub production: Production,
    /// It comes first with the forces, and claims a scout.
    pub scouting: Scouting,
    /// It claims those who are on their way to use a power.
    pub casters: Casters,
    /// It commands all other fighters.
    pub army: Army,
}

impl Commander {
    /// Runs the four parts that look after the base.
    pub fn run_base(&mut self, outlook: &Outlook<'_>, orders: &mut Orders<'_>) {
        self.construction.think(outlook, orders);
        self.harvesting.think(outlook, orders);
        self.researching.think(outlook, orders);
        self.production.think(outlook, orders);
    }

    /// Runs the three parts that command the forces.
    pub fn run_forces(&mut self, outlook: &Outlook<'_>, orders: &mut Orders<'_>) {
        self.scouting.think(outlook, orders);
        self.casters.think(outlook, orders);
        self.army.think(outlook, orders);
    }
}

impl Strategy for Commander {
    fn think(&mut self, outlook: &Outlook<'_>, orders: &mut Orders<'_>) {
        let [base, forces] = outlook.strength().pick([[16, 8], [4, 2], [2, 2]]);
        if outlook.turn().is_multiple_of(base) {
            self.run_base(outlook, orders);
        } else if outlook.turn() % forces == 1 {
            self.run_forces(outlook, orders);
        }
    }
}
