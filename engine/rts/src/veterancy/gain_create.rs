//! `VeterancyGainCreate`.

use phalanx_core::Rank;
use phalanx_core::prelude::*;

use super::StartAs;
use crate::{Traits, rank};

/// Starts a trainable object at a higher rank.
#[derive(Params)]
pub(super) struct VeterancyGainCreate {
    /// The rank.
    #[param(default = rank::REGULAR)]
    starting_level: Id<Rank>,
    /// The owner must have this science. No player has any yet, so the module then does nothing.
    science_required: Option<String>,
    #[param(skip)]
    applies: bool,
}

impl Module for VeterancyGainCreate {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.applies = self.science_required.is_none() && Traits::of(setup).is_trainable;
    }
}

impl Create for VeterancyGainCreate {
    fn create(&self, (): &mut (), (): (), cx: &mut Context<'_>) {
        if self.applies {
            cx.send(cx.id(), StartAs(self.starting_level));
        }
    }
}
