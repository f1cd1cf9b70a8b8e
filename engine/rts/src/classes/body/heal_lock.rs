//! The implicit module that keeps healers from stacking, and shelters new objects.

use phalanx_core::prelude::*;

use crate::model::{Impose, Mark, Mend, Shelter, damage, kind, status};

pub(super) struct Patient;

#[derive(State, Clone, Default)]
pub(super) struct Claim {
    healer: Option<ObjectId>,
    until: Tick,
}

pub(super) fn attach(setup: &mut Setup<'_>) {
    if setup.part::<Health>().is_some() && !setup.is(kind::PROJECTILE) {
        setup.attach("Patient", Patient);
    }
}

impl Module for Patient {
    type State = Claim;
    type Own<'a> = ();
}

impl On<Mend> for Patient {
    fn on(&self, claim: &mut Claim, (): (), mend: &Mend, cx: &mut Context<'_>) {
        if claim.healer.is_none_or(|healer| healer == mend.healer) || cx.tick() > claim.until {
            *claim = Claim { healer: Some(mend.healer), until: cx.tick() + mend.claim };
            cx.send(cx.id(), Hit::new(mend.amount, damage::HEALING));
        }
    }
}

impl On<Shelter> for Patient {
    fn on(&self, _: &mut Claim, (): (), &Shelter(lasts): &Shelter, cx: &mut Context<'_>) {
        cx.defer(Impose { object: cx.id(), mark: Mark::Status(status::INVULNERABLE), lasts });
    }
}
