//! Computer players. They look through their own fog, and give orders as a person would.
//!
//! A player is a [`Strategy`]. [`Commander`] is the standard one, and is made of smaller strategies
//! that a game can combine with its own.
//!
//! ```
//! use phalanx_core::prelude::*;
//! use phalanx_rts::AttackMove;
//! use phalanx_rts::players::{self, Orders, Outlook, Strategy, Strength};
//!
//! /// Sends whoever is idle to the middle of the map.
//! #[derive(State, Clone, Default)]
//! struct Brawler;
//!
//! impl Strategy for Brawler {
//!     fn think(&mut self, outlook: &Outlook<'_>, orders: &mut Orders<'_>) {
//!         let idle = outlook.own().iter().filter(|it| it.is_idle).map(|it| it.id);
//!         orders.give(idle, AttackMove { to: outlook.map_size() / 2.0 });
//!     }
//! }
//!
//! let mut registry = phalanx_rts::registry();
//! players::add_strategy::<Brawler>(&mut registry);
//! let content = registry.load(&[Layer::builtin()]);
//! let mut sim = Simulation::new(content.clone(), Settings::default())?;
//! let team = sim.add_team("red", 1)?;
//! let tank = sim.spawn(Spawn::new(content.find("CinderTank").unwrap(), Vec3::ONE).team(team))?;
//! players::seat::<Brawler>(&mut sim, team, Strength::Normal)?;
//! (0..90).try_for_each(|_| sim.step())?;
//! assert!(sim.get::<Position>(tank).is_some_and(|at| at.0.x > 20.0));
//! # Ok::<(), phalanx_core::Error>(())
//! ```

mod capabilities;
mod known;
mod orders;
mod outlook;
mod seats;
mod standard;
mod strategy;

use phalanx_core::Registry;

pub use self::capabilities::Capabilities;
pub use self::known::Known;
pub use self::orders::Orders;
pub use self::outlook::Outlook;
pub(crate) use self::seats::NamedStrategy;
pub use self::seats::{add_strategy, is_seated, seat, unseat};
pub use self::standard::{
    Army, Casters, Commander, Construction, Harvesting, Production, Researching, Scouting,
};
pub use self::strategy::{Strategy, Strength};

pub(crate) fn register(registry: &mut Registry) {
    capabilities::register(registry);
    seats::register(registry);
    add_strategy::<Commander>(registry);
}
