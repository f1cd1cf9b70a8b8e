//! `DeployStyleAIUpdate`.

use phalanx_core::prelude::*;

use super::{Engagement, Standing};
use crate::ai::AiKeys;
use crate::{Motion, condition, status};

/// The facet of a template that fires only while it is DEPLOYED.
pub(super) struct Deploys;

/// An AI that unpacks once its victim is in range, and packs when it needs to move. It neither
/// moves nor fires in between. Its turret aims at any time.
#[derive(Params)]
#[params(unused = "TurretsFunctionOnlyWhenDeployed TurretsMustCenterBeforePacking")]
#[params(unused = "ManualDeployAnimations ResetTurretBeforePacking")]
pub(super) struct DeployStyleAIUpdate {
    /// How long it takes to unpack.
    unpack_time: Ticks,
    /// How long it takes to pack.
    pack_time: Ticks,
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
    Packing(Tick),
}

impl Module for DeployStyleAIUpdate {
    type State = Stance;
    type Own<'a> = (
        (Option<&'a Engagement>, Option<&'a Motion>),
        (&'a mut Flags<Status>, &'a mut Flags<Condition>),
    );

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(Deploys);
        setup.wake_on::<Engagement>();
        setup.wake_on::<Motion>();
    }
}

impl Update for DeployStyleAIUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, stance: &mut Stance, own: Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let (((engagement, motion), (flags, looks)), now) = (own, cx.tick());
        let must_move = motion.is_some_and(Motion::is_under_way);
        let can_fire = engagement.is_some_and(|it| it.standing() == Standing::InRange);
        let next = match *stance {
            Stance::Packed if can_fire && !must_move => Stance::Unpacking(now + self.unpack_time),
            Stance::Unpacking(done) if done <= now => Stance::Deployed,
            Stance::Deployed if must_move => Stance::Packing(now + self.pack_time),
            Stance::Packing(done) if done <= now => Stance::Packed,
            Stance::Unpacking(done) | Stance::Packing(done) => return Sleep::Until(done),
            Stance::Packed | Stance::Deployed => return Sleep::Forever,
        };
        *stance = next;
        flags.set(status::HELD, next != Stance::Packed);
        flags.set(status::DEPLOYED, next == Stance::Deployed);
        looks.set(condition::DEPLOYED, next == Stance::Deployed);
        looks.set(condition::UNPACKING, matches!(next, Stance::Unpacking(_)));
        looks.set(condition::PACKING, matches!(next, Stance::Packing(_)));
        cx.signal::<Motion>();
        Sleep::NONE
    }
}
