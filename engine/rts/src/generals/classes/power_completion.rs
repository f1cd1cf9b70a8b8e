//! `SpecialPowerCompletionDie`.

use phalanx_core::prelude::*;

use crate::model::SpecialPower;

/// What a power has made is gone, so the power has run its course.
#[derive(State, Clone, Debug, PartialEq)]
#[state(name = "power_completed")]
pub(super) struct PowerCompleted {
    power: Id<SpecialPower>,
}

impl Event for PowerCompleted {}

/// Reports the event `power_completed` as the object dies.
#[derive(Params)]
pub(super) struct SpecialPowerCompletionDie {
    #[param(flatten)]
    when: DieFilter,
    /// The power that the event names.
    special_power_template: Option<Id<SpecialPower>>,
}

impl Module for SpecialPowerCompletionDie {
    type State = ();
    type Own<'a> = ();
}

impl Die for SpecialPowerCompletionDie {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(&self, (): &mut (), (): (), _: &Hit, cx: &mut Context<'_>) {
        self.special_power_template
            .into_iter()
            .for_each(|power| cx.report(PowerCompleted { power }));
    }
}
