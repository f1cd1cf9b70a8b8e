//! `FireWeaponPower`.

use phalanx_core::prelude::*;

use crate::model::{Castable, Casting, PowerTerms, Salvo};

/// Fires the object's primary weapon at the target, from any distance.
#[derive(Params)]
pub(super) struct FireWeaponPower {
    #[param(flatten)]
    terms: PowerTerms,
    /// How many shots it fires.
    #[param(default = 1)]
    max_shots_to_fire: u32,
}

impl Module for FireWeaponPower {
    type State = ();
    type Own<'a> = ();
}

impl Castable for FireWeaponPower {
    fn terms(&self) -> &PowerTerms {
        &self.terms
    }

    fn cast(&self, (): &mut (), (): (), casting: &Casting, cx: &mut Context<'_>) -> Reply {
        let shots = self.max_shots_to_fire;
        let victim = casting.target.filter(|&target| target != cx.id());
        cx.send(
            cx.id(),
            victim.map_or(Salvo::new(0, shots, casting.at), |it| Salvo::at(0, shots, it)),
        );
        Reply::Done
    }
}
