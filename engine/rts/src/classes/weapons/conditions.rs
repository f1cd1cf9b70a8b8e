//! The flags by which weapons show what they are doing.

use phalanx_core::Class;
use phalanx_core::prelude::*;

use super::magazine::Activity;
use crate::model::{bonus, condition, switch_modifier};

/// The conditions of the three slots: USING_WEAPON, and then one for each [`Activity`].
const SLOT_CONDITIONS: [[Id<Condition>; 5]; 3] = {
    use condition::*;
    [
        [USING_WEAPON_A, PREATTACK_A, FIRING_A, BETWEEN_FIRING_SHOTS_A, RELOADING_A],
        [USING_WEAPON_B, PREATTACK_B, FIRING_B, BETWEEN_FIRING_SHOTS_B, RELOADING_B],
        [USING_WEAPON_C, PREATTACK_C, FIRING_C, BETWEEN_FIRING_SHOTS_C, RELOADING_C],
    ]
};

/// The two levels of continuous fire.
const RUNS: [(Id<Condition>, Id<Modifier>); 2] = [
    (condition::CONTINUOUS_FIRE_MEAN, bonus::CONTINUOUS_FIRE_MEAN),
    (condition::CONTINUOUS_FIRE_FAST, bonus::CONTINUOUS_FIRE_FAST),
];

/// Has a class own all that weapons show and give.
pub(super) fn owning_conditions(class: Class) -> Class {
    let others =
        [condition::ATTACKING, condition::TURRET_ROTATE].into_iter().chain(RUNS.map(|it| it.0));
    let looks: Flags<_> = SLOT_CONDITIONS.into_iter().flatten().chain(others).collect();
    class.owning(looks).owning_modifiers(RUNS.map(|it| it.1))
}

#[inline]
pub(super) fn set_continuous_fire(
    levels: [bool; 2],
    looks: &mut Flags<Condition>,
    cx: &mut Context<'_>,
) {
    for ((look, modifier), on) in RUNS.into_iter().zip(levels) {
        if looks.has(look) != on {
            looks.set(look, on);
            switch_modifier(modifier, on, cx);
        }
    }
}

/// Shows what one slot is doing, and that the others do nothing.
#[inline]
pub(super) fn show(looks: &mut Flags<Condition>, doing: Option<(usize, Activity)>) {
    static ALL: Flags<Condition> = Flags::of_first(SLOT_CONDITIONS.as_flattened());
    looks.remove_all(&ALL);
    looks.set(condition::ATTACKING, doing.is_some());
    if let Some((slot, activity)) = doing {
        looks.insert(SLOT_CONDITIONS[slot][0]);
        looks.insert(SLOT_CONDITIONS[slot][1 + activity as usize]);
    }
}
