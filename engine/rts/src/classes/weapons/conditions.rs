//! The flags by which weapons show what they are doing.

use phalanx_core::prelude::*;

use super::magazine::Activity;
use crate::model::{WeaponBonus, bonus, condition};

/// The conditions of the three slots: USING_WEAPON, and then one for each [`Activity`].
const SLOT_CONDITIONS: [[Id<Condition>; 5]; 3] = {
    use condition::*;
    [
        [USING_WEAPON_A, PREATTACK_A, FIRING_A, BETWEEN_FIRING_SHOTS_A, RELOADING_A],
        [USING_WEAPON_B, PREATTACK_B, FIRING_B, BETWEEN_FIRING_SHOTS_B, RELOADING_B],
        [USING_WEAPON_C, PREATTACK_C, FIRING_C, BETWEEN_FIRING_SHOTS_C, RELOADING_C],
    ]
};

#[inline]
pub(super) fn set_continuous_fire(
    [mean, fast]: [bool; 2],
    bonuses: &mut Flags<WeaponBonus>,
    looks: &mut Flags<Condition>,
) {
    bonuses.set(bonus::CONTINUOUS_FIRE_MEAN, mean);
    bonuses.set(bonus::CONTINUOUS_FIRE_FAST, fast);
    looks.set(condition::CONTINUOUS_FIRE_MEAN, mean);
    looks.set(condition::CONTINUOUS_FIRE_FAST, fast);
}

/// Shows what one slot is doing, and that the others do nothing.
#[inline]
pub(super) fn show(looks: &mut Flags<Condition>, doing: Option<(usize, Activity)>) {
    for flags in SLOT_CONDITIONS {
        flags.into_iter().for_each(|flag| looks.remove(flag));
    }
    looks.set(condition::ATTACKING, doing.is_some());
    if let Some((slot, activity)) = doing {
        looks.insert(SLOT_CONDITIONS[slot][0]);
        looks.insert(SLOT_CONDITIONS[slot][1 + activity as usize]);
    }
}
