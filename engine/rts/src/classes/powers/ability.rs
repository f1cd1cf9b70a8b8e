//! `SpecialAbility`.

use phalanx_core::prelude::*;

use super::casting::reveal;
use crate::model::{Ability, Castable, Casting, Handling, PowerHandlers, PowerTerms, refusal};

/// Checks the target, and hands the cast to the update module that names the same power. It refuses
/// if `UpdateModuleStartsAttack` is set and that module is not simulated.
#[derive(Params)]
pub(super) struct SpecialAbility {
    #[param(flatten)]
    terms: PowerTerms,
}

impl Module for SpecialAbility {
    type State = ();
    type Own<'a> = ();
}

impl Castable for SpecialAbility {
    fn terms(&self) -> &PowerTerms {
        &self.terms
    }

    fn cast(&self, (): &mut (), (): (), casting: &Casting, cx: &mut Context<'_>) -> Reply {
        let ability = Ability::of(Some(casting.power), cx);
        let target = casting.target.and_then(|id| cx.world().object(id));
        if let Err(reason) = ability.check(target.as_ref(), cx) {
            return Reply::Refused(reason);
        }
        let reply = match PowerHandlers::find(cx.template(), casting.power) {
            Some(Handling::InPerson) => Reply::Begun,
            Some(Handling::ByOption) if casting.option == 0 => {
                return Reply::Refused(refusal::POWER_NEEDS_OPTION);
            }
            None if self.terms.update_module_starts_attack => {
                return Reply::Refused(refusal::POWER_NOT_SIMULATED);
            }
            _ => Reply::Done,
        };
        cx.send(cx.id(), *casting);
        reveal(casting, cx);
        reply
    }
}
