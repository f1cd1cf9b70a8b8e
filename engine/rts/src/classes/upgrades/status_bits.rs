//! `StatusBitsUpgrade`.

use phalanx_core::prelude::*;

use crate::model::{SetStatus, module_lines, status};

/// Sets some statuses, and then clears others.
#[derive(Params)]
pub(super) struct StatusBitsUpgrade {
    #[param(flatten)]
    trigger: Trigger,
    /// The statuses to set.
    status_to_set: Flags<Status>,
    /// The statuses to clear.
    status_to_clear: Flags<Status>,
}

impl Module for StatusBitsUpgrade {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        for flag in [status::DEAD, status::REMOVED, status::BUSY, status::MODIFIED] {
            for (key, flags) in [
                ("StatusToSet", &mut self.status_to_set),
                ("StatusToClear", &mut self.status_to_clear),
            ] {
                if flags.has(flag) {
                    flags.remove(flag);
                    module_lines::warn_at(
                        key,
                        format!("only the engine changes `{}`", setup.name_of(flag)),
                        setup,
                    );
                }
            }
        }
    }
}

impl Upgradable for StatusBitsUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, (): &mut (), (): (), cx: &mut Context<'_>) {
        for (flags, on) in [(&self.status_to_set, true), (&self.status_to_clear, false)] {
            flags.iter().for_each(|flag| cx.defer(SetStatus(cx.id(), flag, on)));
        }
    }
}
