//! `DeployStyleAIUpdate`.

use phalanx_core::prelude::*;

use crate::model::{
    AiKeys, Deploys, Engagement, Errand, Motion, Mounts, RangeStatus, Turrets, condition, status,
};

/// An AI that unpacks once its victim is in range or it stands guard, and packs when it needs to
/// move. It neither moves nor fires in between.
#[derive(Params)]
#[params(unused = "ManualDeployAnimations ResetTurretBeforePacking")]
pub(super) struct DeployStyleAIUpdate {
    /// How long it takes to unpack.
    unpack_time: Ticks,
    /// How long it takes to pack.
    pack_time: Ticks,
    /// Whether its turrets wait with aiming until it has unpacked.
    turrets_function_only_when_deployed: bool,
    /// Whether they return to rest before it packs.
    turrets_must_center_before_packing: bool,
    #[param(flatten)]
    _ai: AiKeys,
}

/// The two changes come with when they are over.
#[derive(State, Clone, Copy, Default, PartialEq)]
pub(super) enum Stance {
    #[default]
    Packed,
    Unpacking(Tick),
    Deployed,
    Centering,
    Packing(Tick),
}

#[derive(Parts)]
pub(super) struct DeployParts<'a> {
    engagement: Option<&'a Engagement>,
    motion: Option<&'a Motion>,
    errand: &'a mut Errand,
    turrets: Option<&'a mut Turrets>,
    flags: &'a mut Flags<Status>,
    looks: &'a mut Flags<Condition>,
}

impl Module for DeployStyleAIUpdate {
    type State = Stance;
    type Own<'a> = DeployParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(Deploys { stows_turrets: self.turrets_function_only_when_deployed });
        setup.wake_on::<Errand>();
        setup.wake_on::<Engagement>();
        setup.wake_on::<Motion>();
    }
}

impl Update for DeployStyleAIUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, stance: &mut Stance, own: DeployParts<'_>, cx: &mut Context<'_>) -> Sleep {
        let (DeployParts { engagement, motion, errand, turrets, flags, looks }, now) =
            (own, cx.tick());
        let must_move = motion.is_some_and(Motion::is_under_way);
        let can_fire = engagement.is_some_and(|it| it.range_status() == RangeStatus::InRange);
        let next = match *stance {
            Stance::Packed if (can_fire || errand.is_on_guard()) && !must_move => {
                Stance::Unpacking(now + self.unpack_time)
            }
            Stance::Unpacking(done) if done <= now => Stance::Deployed,
            Stance::Deployed | Stance::Centering if must_move => {
                let turning = turrets.filter(|_| self.turrets_must_center_before_packing);
                match turning
                    .zip(cx.template().facet::<Mounts>())
                    .is_none_or(|(turrets, mounts)| mounts.center(turrets))
                {
                    true => Stance::Packing(now + self.pack_time),
                    false => Stance::Centering,
                }
            }
            Stance::Centering => Stance::Deployed,
            Stance::Packing(done) if done <= now => Stance::Packed,
            Stance::Unpacking(done) | Stance::Packing(done) => return Sleep::Until(done),
            Stance::Packed | Stance::Deployed => return Sleep::Forever,
        };
        *stance = next;
        flags.set(status::HELD, next != Stance::Packed);
        flags.set(status::DEPLOYED, next == Stance::Deployed);
        looks.set(condition::DEPLOYED, matches!(next, Stance::Deployed | Stance::Centering));
        looks.set(condition::UNPACKING, matches!(next, Stance::Unpacking(_)));
        looks.set(condition::PACKING, matches!(next, Stance::Packing(_)));
        cx.signal::<Motion>();
        Sleep::NONE
    }
}
