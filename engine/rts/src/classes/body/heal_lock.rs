//! The implicit module that keeps healers from stacking, and makes new objects invulnerable.

use phalanx_core::prelude::*;

use crate::model::{Heal, MakeInvulnerable, SetTimedFlag, TimedFlag, damage, kind, status};

pub(super) struct HealLock;

#[derive(State, Clone, Default)]
#[state(name = "Claim")]
pub(super) struct HealClaim {
    healer: Option<ObjectId>,
    until: Tick,
}

pub(super) fn attach(setup: &mut Setup<'_>) {
    if setup.part::<Health>().is_some() && !setup.is(kind::PROJECTILE) {
        setup.attach("Patient", HealLock);
    }
}

impl Module for HealLock {
    type State = HealClaim;
    type Own<'a> = ();
}

impl On<Heal> for HealLock {
    fn on(&self, claim: &mut HealClaim, (): (), mend: &Heal, cx: &mut Context<'_>) {
        if claim.healer.is_none_or(|healer| healer == mend.healer) || cx.tick() > claim.until {
            *claim = HealClaim { healer: Some(mend.healer), until: cx.tick() + mend.claim };
            cx.send(cx.id(), Hit::new(mend.amount, damage::HEALING));
        }
    }
}

impl On<MakeInvulnerable> for HealLock {
    fn on(
        &self,
        _: &mut HealClaim,
        (): (),
        &MakeInvulnerable(lasts): &MakeInvulnerable,
        cx: &mut Context<'_>,
    ) {
        cx.defer(SetTimedFlag {
            object: cx.id(),
            flag: TimedFlag::Status(status::INVULNERABLE),
            lasts,
        });
    }
}
