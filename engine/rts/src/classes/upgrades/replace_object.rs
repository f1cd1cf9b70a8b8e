//! `ReplaceObjectUpgrade`.

use phalanx_core::prelude::*;

use crate::model::Succeeds;

/// Removes the object, and puts a finished one of another template in its place.
#[derive(Params)]
pub(super) struct ReplaceObjectUpgrade {
    #[param(flatten)]
    trigger: Trigger,
    /// The template of the new object.
    replace_object: Option<TemplateId>,
}

impl Module for ReplaceObjectUpgrade {
    type State = ();
    type Own<'a> = (&'a Position, &'a Heading);
}

impl Upgradable for ReplaceObjectUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, (): &mut (), (at, heading): Self::Own<'_>, cx: &mut Context<'_>) {
        if let Some(template) = self.replace_object {
            let old = cx.id();
            cx.spawn(template, at.0).facing(heading.0).with(Succeeds(old));
            cx.remove();
        }
    }
}
