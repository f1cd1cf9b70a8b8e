//! `VeterancyGainCreate`.

use phalanx_core::Rank;
use phalanx_core::prelude::*;

use crate::model::{Science, Sciences, StartAs, Traits, rank};

/// Starts a trainable object at a higher rank.
#[derive(Params)]
pub(super) struct VeterancyGainCreate {
    /// The rank that it starts at.
    #[param(default = rank::REGULAR)]
    starting_level: Id<Rank>,
    /// The owner must have this science.
    science_required: Option<Id<Science>>,
    #[param(skip)]
    applies: bool,
}

impl Module for VeterancyGainCreate {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.applies = Traits::of(setup).is_trainable;
    }
}

impl Create for VeterancyGainCreate {
    fn create(&self, (): &mut (), (): (), cx: &mut Context<'_>) {
        let held = |science| Sciences::held(cx.world().module(), cx.team(), science);
        if self.applies && self.science_required.is_none_or(held) {
            cx.send(cx.id(), StartAs(self.starting_level));
        }
    }
}
