//! `InstantDeathBehavior`.

use phalanx_core::prelude::*;

use super::phases;
use super::timers::DeathTimers;
use crate::model::{CreationList, Origin, OriginParts, Weapon};

/// Picks one effect, one creation list and one weapon, and then removes the object.
#[derive(Params)]
pub(super) struct InstantDeathBehavior {
    #[param(flatten)]
    when: DieFilter,
    /// Effects to pick from.
    #[param(key = "FX", repeat)]
    effects: Vec<Vec<Option<Id<Cue>>>>,
    /// Creation lists to pick from.
    #[param(key = "OCL", repeat)]
    lists: Vec<Vec<Option<Id<CreationList>>>>,
    /// Weapons to pick from.
    #[param(key = "Weapon", repeat)]
    weapons: Vec<Vec<Option<Id<Weapon>>>>,
}

impl Module for InstantDeathBehavior {
    type State = ();
    type Own<'a> = (&'a mut DeathTimers, &'a Position, OriginParts<'a>);
}

impl Die for InstantDeathBehavior {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(&self, (): &mut (), (timers, at, parts): Self::Own<'_>, _: &Hit, cx: &mut Context<'_>) {
        if timers.claim(cx.template()) {
            let (effects, lists) = (self.effects.iter().flatten(), self.lists.iter().flatten());
            let weapons = self.weapons.iter().flatten();
            phases::perform(effects, lists, weapons, &Origin::new(*at, parts), cx);
            cx.remove();
        }
    }
}
