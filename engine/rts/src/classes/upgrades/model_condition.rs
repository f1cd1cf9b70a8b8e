//! `ModelConditionUpgrade`.

use phalanx_core::prelude::*;

/// Sets a condition for the view.
#[derive(Params)]
pub(super) struct ModelConditionUpgrade {
    #[param(flatten)]
    trigger: Trigger,
    /// The condition to set.
    condition_flag: Option<Id<Condition>>,
}

impl Module for ModelConditionUpgrade {
    type State = ();
    type Own<'a> = &'a mut Flags<Condition>;
}

impl Upgradable for ModelConditionUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, (): &mut (), looks: Self::Own<'_>, _: &mut Context<'_>) {
        looks.extend(self.condition_flag);
    }
}
