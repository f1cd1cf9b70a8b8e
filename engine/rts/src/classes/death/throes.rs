//! The keys that all slow deaths have, for how they are flung and what they do on the way.

use phalanx_core::Random;
use phalanx_core::prelude::*;
use phalanx_core::units::Degrees;

use super::phases::{ByPhase, during};
use crate::model::{CreationList, Origin, RandomForce, Weapon};

#[derive(Field, Clone, Copy, Default, PartialEq)]
pub(super) enum SlowPhase {
    #[default]
    Initial,
    Midpoint,
    Final,
}

#[derive(Params)]
#[params(unused = "DestructionAltitude")]
pub(super) struct Throes {
    /// How hard it is flung.
    fling_force: f32,
    /// Up to this much is added to that.
    fling_force_variance: f32,
    /// How steeply it is flung.
    #[param(via = Degrees)]
    fling_pitch: f32,
    /// Up to this much is added to that.
    #[param(via = Degrees)]
    fling_pitch_variance: f32,
    /// INITIAL, MIDPOINT or FINAL, and effects to pick from.
    #[param(key = "FX", repeat)]
    effects: ByPhase<SlowPhase, Cue>,
    /// A phase, and creation lists to pick from.
    #[param(key = "OCL", repeat)]
    lists: ByPhase<SlowPhase, CreationList>,
    /// A phase, and weapons to pick from.
    #[param(key = "Weapon", repeat)]
    weapons: ByPhase<SlowPhase, Weapon>,
}

impl Throes {
    pub(super) fn perform(&self, phase: SlowPhase, origin: &Origin, cx: &mut Context<'_>) {
        let (effects, lists) = (during(phase, &self.effects), during(phase, &self.lists));
        super::phases::perform(effects, lists, during(phase, &self.weapons), origin, cx);
    }

    /// The force that it is flung with, if any.
    pub(super) fn fling(&self, random: &mut Random) -> Option<Vec3> {
        let (weakest, lowest) = (self.fling_force, self.fling_pitch);
        let (strongest, highest) =
            (weakest + self.fling_force_variance, lowest + self.fling_pitch_variance);
        (weakest > 0.0).then(|| RandomForce { weakest, strongest, lowest, highest }.draw(random))
    }
}

/// When the MIDPOINT of a death of some length comes.
pub(super) fn midpoint(length: Ticks, random: &mut Random) -> Ticks {
    Ticks((length.0 as f32 * random.between(0.35, 0.65)).round() as u32)
}
