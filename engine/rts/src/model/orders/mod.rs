//! The orders that the standard classes take. Those for powers are with the powers.

mod construction;
mod economy;
mod fighting;
mod production;
mod transport;

pub use self::construction::{Build, Repair, Sell};
pub use self::economy::{Gather, Hack, Overcharge};
pub use self::fighting::{Attack, AttackMove, Guard, Move, Stop, SwitchWeapon};
pub use self::production::{Cancel, Learn, Produce, Research, SetRally};
pub use self::transport::{CombatDrop, Enter, Evacuate};
