//! The orders that the standard classes take. Those for powers are with the powers.

mod construction;
mod economy;
mod fighting;
mod production;
mod transport;

pub use self::construction::{Build, BuildLine, Repair, Sell};
pub use self::economy::{Gather, Hack, Overcharge};
pub use self::fighting::{
    Attack, AttackGround, AttackMove, Escort, FireWeapon, Guard, Hold, Move, Patrol, Steer, Stop,
    SwitchWeapon,
};
pub use self::production::{Cancel, Learn, Produce, Research, SetRally};
pub use self::transport::{CombatDrop, Enter, Evacuate};
