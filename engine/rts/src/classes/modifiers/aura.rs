//! `ModifierAura`.

use phalanx_core::prelude::*;

use super::recipients::Recipients;
use crate::model::{module_lines, status};

/// In pulses, gives a stack of some modifiers to those around it. One that has no `Duration` lasts
/// until the next pulse, so it holds while its object is near.
#[derive(Params)]
pub(super) struct ModifierAura {
    #[param(flatten)]
    recipients: Recipients,
    /// The time between two pulses. The default is half a second.
    delay: Option<Ticks>,
    /// Without one, it works from the start.
    #[param(flatten)]
    trigger: Trigger,
}

impl ModifierAura {
    fn period(&self, cx: &Context<'_>) -> Ticks {
        self.delay.unwrap_or(cx.content().scale().milliseconds(500)).max(Ticks(1))
    }
}

impl Module for ModifierAura {
    type State = ();
    type Own<'a> = (&'a Position, &'a Flags<Status>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        ["Modifier", "Radius"].into_iter().for_each(|key| module_lines::require(key, setup));
    }
}

impl Upgradable for ModifierAura {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn starts_active(&self) -> bool {
        self.trigger.triggered_by.is_empty()
    }

    /// Auras take turns by id, so that many do not pulse in one tick.
    fn upgrade(&self, (): &mut (), _: Self::Own<'_>, cx: &mut Context<'_>) {
        cx.sleep(Sleep::For(Ticks(cx.id().index() % self.period(cx).0)));
    }
}

impl Update for ModifierAura {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, (): &mut (), (at, flags): Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let period = self.period(cx);
        if !flags.has(status::UNDER_CONSTRUCTION) && !flags.has(status::ENCLOSED) {
            self.recipients.give_around(at.xy(), Some(period), cx);
        }
        Sleep::For(period)
    }
}
