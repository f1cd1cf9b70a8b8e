//! `BecomeUpgrade`.

use phalanx_core::prelude::*;

use crate::model::module_lines;

/// Changes its object's template. Unlike with `ReplaceObjectUpgrade`, it stays the same object.
#[derive(Params)]
pub(super) struct BecomeUpgrade {
    #[param(flatten)]
    trigger: Trigger,
    /// The new template.
    template: Option<TemplateId>,
}

impl Module for BecomeUpgrade {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        module_lines::require("Template", setup);
    }
}

impl Upgradable for BecomeUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, (): &mut (), (): (), cx: &mut Context<'_>) {
        self.template.into_iter().for_each(|template| cx.change_template(template));
    }
}
