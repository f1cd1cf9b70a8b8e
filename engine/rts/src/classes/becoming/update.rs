//! `BecomeUpdate`.

use phalanx_core::ChangeTeam;
use phalanx_core::prelude::*;

use crate::model::module_lines;

/// Changes its object's template after a time, or once that has had a modifier for so long.
#[derive(Params)]
pub(super) struct BecomeUpdate {
    /// The new template.
    template: Option<TemplateId>,
    /// How long it takes.
    delay: Ticks,
    /// The time only runs while the object has this, and starts again if it loses it. The change
    /// takes the modifier away.
    modifier: Option<Id<Modifier>>,
    /// Whether the object goes over to the player who gave that modifier.
    joins_source: bool,
}

impl Module for BecomeUpdate {
    /// When the change is due.
    type State = Option<Tick>;
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        module_lines::require("Template", setup);
        if self.joins_source {
            module_lines::require("Modifier", setup);
        }
        self.modifier.into_iter().for_each(|modifier| setup.wake_on_modifier(modifier));
    }
}

impl Update for BecomeUpdate {
    const WHILE_DISABLED: bool = true;

    fn update(&self, due: &mut Option<Tick>, (): (), cx: &mut Context<'_>) -> Sleep {
        let stack = cx.stats().stacks().iter().find(|it| Some(it.modifier) == self.modifier);
        let Some(template) = self.template.filter(|_| stack.is_some() == self.modifier.is_some())
        else {
            *due = None;
            return Sleep::Forever;
        };
        let at = *due.get_or_insert(cx.tick() + self.delay);
        if cx.tick() < at {
            return Sleep::Until(at);
        }
        if let Some(stack) = stack {
            cx.unmodify(cx.id(), stack.modifier);
            if self.joins_source {
                cx.defer(ChangeTeam { object: cx.id(), team: stack.team });
            }
        }
        cx.change_template(template);
        // The new template may have this module too, for a next stage.
        *due = None;
        if template == cx.template().id() { Sleep::Forever } else { Sleep::NONE }
    }
}
