//! `ModifierPower`.

use phalanx_core::prelude::*;

use super::recipients::Recipients;
use crate::model::{Castable, Casting, PowerTerms, module_lines, refusal};

/// Gives a stack of some modifiers to its target, or with a `Radius` to those around that.
#[derive(Params)]
pub(super) struct ModifierPower {
    #[param(flatten)]
    terms: PowerTerms,
    #[param(flatten)]
    recipients: Recipients,
}

impl Module for ModifierPower {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        module_lines::require("Modifier", setup);
    }
}

impl Castable for ModifierPower {
    fn terms(&self) -> &PowerTerms {
        &self.terms
    }

    fn cast(&self, (): &mut (), (): (), casting: &Casting, cx: &mut Context<'_>) -> Reply {
        match casting.target.and_then(|id| cx.world().object(id)) {
            _ if self.recipients.radius > 0.0 => {
                self.recipients.give_around(casting.at.truncate(), None, cx);
            }
            Some(target) if self.recipients.includes(&target, cx) => {
                self.recipients.give(target.id(), None, cx);
            }
            Some(_) => return Reply::Refused(refusal::WRONG_KIND_OF_TARGET),
            None => return Reply::Refused(refusal::POWER_NEEDS_TARGET),
        }
        Reply::Done
    }
}
