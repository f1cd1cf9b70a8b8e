//! The four keys that declare a module.

use super::interfaces::Interfaces;

/// The key that declares a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Category {
    /// Game logic.
    Behavior,
    /// The logic module that holds health.
    Body,
    /// Draws the object.
    Draw,
    /// Runs on the view side.
    ClientUpdate,
}

impl Category {
    /// Whether such modules belong to the simulation, and not to the view.
    pub fn is_logic(self) -> bool {
        matches!(self, Self::Behavior | Self::Body)
    }

    pub(crate) fn of_key(key: &str) -> Option<Self> {
        match key {
            "Behavior" => Some(Self::Behavior),
            "Body" => Some(Self::Body),
            "Draw" => Some(Self::Draw),
            "ClientUpdate" => Some(Self::ClientUpdate),
            _ => None,
        }
    }

    /// What the key alone says about a class.
    pub(crate) fn interfaces(self) -> Interfaces {
        match self {
            Self::Behavior => Interfaces::empty(),
            Self::Body => Interfaces::BODY,
            Self::Draw => Interfaces::DRAW,
            Self::ClientUpdate => Interfaces::CLIENT_UPDATE,
        }
    }
}
