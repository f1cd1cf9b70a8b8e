//! `SpecialAbility`.

use phalanx_core::prelude::*;

use super::casting::reveal;
use crate::model::{Ability, Castable, Casting, PowerTerms, SpecialPower, refusal};

/// The facet that lists the powers which a template's modules carry out on hearing the [`Casting`],
/// each with whether that takes the object's AI.
#[derive(Clone, Default)]
pub(super) struct PowerHandlers(Vec<(Id<SpecialPower>, bool)>);

impl PowerHandlers {
    pub(super) fn add(setup: &mut Setup<'_>, power: Option<Id<SpecialPower>>, takes_ai: bool) {
        let mut all = setup.facet::<Self>().cloned().unwrap_or_default();
        all.0.extend(power.map(|power| (power, takes_ai)));
        setup.set_facet(all);
    }
}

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
        let mut handlers =
            cx.template().facet::<PowerHandlers>().into_iter().flat_map(|all| &all.0);
        let reply = match handlers.find(|(power, _)| *power == casting.power) {
            Some((_, true)) => Reply::Begun,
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
