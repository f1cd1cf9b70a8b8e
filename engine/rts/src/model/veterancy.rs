//! The messages that give experience and ranks.

use phalanx_core::Rank;
use phalanx_core::prelude::*;

/// A message that gives experience to an object, if it is trainable.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[state(name = "Award")]
pub struct AddExperience(pub i32);

/// A message that raises a new object to a rank, with no event. It never lowers one.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct StartAs(pub Id<Rank>);

/// A message that raises a trainable object by so many ranks.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Promote(pub u8);

/// An object has earned a higher rank.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[state(name = "promoted")]
#[non_exhaustive]
pub struct Promoted {
    /// The new rank.
    pub veterancy: Id<Rank>,
}

impl Event for Promoted {
    const HEARD: bool = true;
}

/// A message that takes away all of an object's experience, and its rank.
#[derive(State, Clone, Copy)]
pub(crate) struct Demote;
