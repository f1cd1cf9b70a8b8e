//! `ModifierUpgrade`.

use phalanx_core::prelude::*;

use crate::model::module_lines;

/// Gives its object a stack of some modifiers.
#[derive(Params)]
pub(super) struct ModifierUpgrade {
    /// Without one, it fires as the object is made.
    #[param(flatten)]
    trigger: Trigger,
    /// The modifiers to give.
    modifier: Vec<Option<Id<Modifier>>>,
}

impl Module for ModifierUpgrade {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        module_lines::require("Modifier", setup);
    }
}

impl Upgradable for ModifierUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn starts_active(&self) -> bool {
        self.trigger.triggered_by.is_empty()
    }

    fn upgrade(&self, (): &mut (), (): (), cx: &mut Context<'_>) {
        self.modifier.iter().flatten().for_each(|&modifier| cx.modify(cx.id(), modifier));
    }
}
