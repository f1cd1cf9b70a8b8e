//! What a computer player is.

use phalanx_core::prelude::*;
use serde::{Deserialize, Serialize};

use super::orders::Orders;
use super::outlook::Outlook;

/// A computer player, or a part of one. Its fields are its memory, and are hashed and saved.
pub trait Strategy: State + Default {
    /// Takes a turn. A player has two in each second, and its orders apply in the next tick.
    fn think(&mut self, outlook: &Outlook<'_>, orders: &mut Orders<'_>);
}

/// How well a computer plays. At any strength it has the money, the sight and the orders of a person.
#[derive(
    State, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize,
)]
pub enum Strength {
    /// It is slow to act, keeps a small base, makes units at random, never retreats and uses no powers.
    Easy,
    /// It does all that it knows how to.
    #[default]
    Normal,
    /// It expands further, builds more at once, and picks its counters more strictly.
    Hard,
}

impl Strength {
    /// One of three values, which are given from the weakest up.
    pub fn pick<T>(self, [easy, normal, hard]: [T; 3]) -> T {
        match self {
            Self::Easy => easy,
            Self::Normal => normal,
            Self::Hard => hard,
        }
    }
}
