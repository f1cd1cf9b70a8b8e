//! `FXListDie`.

use phalanx_core::Upgrade;
use phalanx_core::prelude::*;

/// Plays an effect as the object dies.
#[derive(Params)]
#[params(unused = "OrientToObject")]
pub(super) struct FXListDie {
    #[param(flatten)]
    when: DieFilter,
    #[param(flatten)]
    trigger: Trigger,
    /// Whether it works without a trigger.
    #[param(default = true)]
    starts_active: bool,
    /// The effect to play.
    #[param(key = "DeathFX")]
    effect: Option<Id<Cue>>,
}

impl Module for FXListDie {
    /// Whether it has been triggered.
    type State = bool;
    type Own<'a> = &'a Flags<Upgrade>;
}

impl Upgradable for FXListDie {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn starts_active(&self) -> bool {
        self.starts_active
    }

    fn upgrade(&self, active: &mut bool, _: Self::Own<'_>, _: &mut Context<'_>) {
        *active = true;
    }
}

impl Die for FXListDie {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(&self, active: &mut bool, upgrades: Self::Own<'_>, _: &Hit, cx: &mut Context<'_>) {
        if *active
            && !self.trigger.conflicts(upgrades, cx.world().teams().get(cx.team()).upgrades())
        {
            cx.play(self.effect);
        }
    }
}
