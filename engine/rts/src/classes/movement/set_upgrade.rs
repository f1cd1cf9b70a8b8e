//! `LocomotorSetUpgrade`.

use phalanx_core::prelude::*;

use crate::model::Motion;

/// Has SET_NORMAL_UPGRADED stand in for SET_NORMAL.
#[derive(Params)]
pub(super) struct LocomotorSetUpgrade {
    #[param(flatten)]
    trigger: Trigger,
}

impl Module for LocomotorSetUpgrade {
    type State = ();
    type Own<'a> = Option<&'a mut Motion>;
}

impl Upgradable for LocomotorSetUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, (): &mut (), motion: Self::Own<'_>, cx: &mut Context<'_>) {
        if let Some(motion) = motion {
            motion.is_upgraded = true;
            motion.reconsider();
            cx.signal::<Motion>();
        }
    }
}
