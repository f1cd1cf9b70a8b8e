//! What descriptors are instanced with.
//!
//! A descriptor's *shape* is a template, compiled once. What differs between its instances is their
//! [`Arguments`], which are state. A module's parameters refer to those through [`Operand`]s.

mod arguments;
mod instancing;
mod operand;
mod value;

use phalanx_ecs::State;
use phalanx_ecs::state::hash_name;

pub use self::arguments::Arguments;
pub(super) use self::instancing::register;
pub use self::operand::Operand;
pub use self::value::{Text, Value};
use super::broadcast::{Broadcast, Subscription};
use crate::base::ObjectId;

/// The type of all events that content and scripts name for themselves.
#[derive(State, Clone, Debug, PartialEq)]
pub struct Signal {
    /// What happened, such as `ProjectileEnd`.
    pub name: Text,
    /// The details.
    pub arguments: Arguments,
}

impl Signal {
    /// A subscription to the signals of one name, from one sender or else from all.
    pub fn subscription(name: &str, sender: Option<ObjectId>) -> Subscription {
        Subscription::on_channel::<Self>(hash_name(name), sender)
    }
}

impl Broadcast for Signal {
    fn channel(&self) -> u64 {
        hash_name(&self.name)
    }
}
