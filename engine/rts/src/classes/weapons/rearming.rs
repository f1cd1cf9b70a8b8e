//! Refills the weapons that are only reloaded at an airfield.

use phalanx_core::prelude::*;

use super::armament::{Armament, ArmamentParts, FiringState};
use crate::model::{Clip, Rearm, Rearmed};

/// Each takes the share of its `ClipReloadTime` that is missing from its clip.
impl On<Rearm> for Armament {
    fn on(&self, state: &mut FiringState, own: ArmamentParts<'_>, _: &Rearm, cx: &mut Context<'_>) {
        let ArmamentParts { engagement, conditions, .. } = own;
        let mut all_ready_at = None;
        for gun in self.arsenal.refilled_at_base(conditions) {
            let clip = state.magazine.clip(gun);
            let missing = match engagement.spent >> gun.slot & 1 {
                0 => clip.used as f32 / gun.weapon.clip_size.max(1) as f32,
                _ => 1.0,
            };
            let ready_at =
                cx.tick() + Ticks((gun.weapon.clip_reload_time.0 as f32 * missing) as u32);
            *clip = Clip { ready_at, used: 0 };
            engagement.spent &= !(1 << gun.slot);
            all_ready_at = all_ready_at.max(Some(ready_at));
        }
        if let Some(at) = all_ready_at {
            cx.send(cx.id(), Rearmed(at));
        }
    }
}
