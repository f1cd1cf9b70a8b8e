//! `LocomotorSetUpgrade`.

use phalanx_core::prelude::*;

use crate::model::{LocomotorSet, Motion};

/// Has SET_NORMAL_UPGRADED stand in for SET_NORMAL.
#[derive(Params)]
pub(super) struct LocomotorSetUpgrade {
    #[param(flatten)]
    trigger: Trigger,
    /// A set to switch to, instead.
    set: LocomotorSet,
}

impl Module for LocomotorSetUpgrade {
    type State = ();
    type Own<'a> = Option<&'a mut Motion>;
}

impl Upgradable for LocomotorSetUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn fires_in_each_template(&self) -> bool {
        true
    }

    fn upgrade(&self, (): &mut (), motion: Self::Own<'_>, cx: &mut Context<'_>) {
        if let Some(motion) = motion {
            match self.set {
                LocomotorSet::Normal => motion.is_upgraded = true,
                set => motion.use_set(set),
            }
            motion.reconsider();
            cx.signal::<Motion>();
        }
    }
}
