//! `Spell`.

use phalanx_core::descriptor::Arguments;
use phalanx_core::prelude::*;

use super::instancing::Instancing;
use super::payload::Delivery;
use super::spawned_action;
use super::spawned_action::Occupies;
use crate::model::{Castable, Casting, PowerTerms, refusal};

/// Carries out a special power by instancing a descriptor with a `$caster`, a `$target` and a
/// `$point`. If it is for targets and finds none, the cast is refused at no cost.
#[derive(Params)]
pub(super) struct Spell {
    #[param(flatten)]
    terms: PowerTerms,
    #[param(flatten)]
    instancing: Instancing,
}

#[derive(Parts)]
pub(super) struct SpellParts<'a> {
    position: &'a Position,
    heading: &'a Heading,
    flags: &'a mut Flags<Status>,
    arguments: Option<&'a Arguments>,
}

impl Module for Spell {
    type State = ();
    type Own<'a> = SpellParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.instancing.check(setup);
    }
}

impl Castable for Spell {
    fn terms(&self) -> &PowerTerms {
        &self.terms
    }

    fn cast(
        &self,
        (): &mut (),
        SpellParts { position: at, heading, flags: status, arguments: own }: SpellParts<'_>,
        casting: &Casting,
        cx: &mut Context<'_>,
    ) -> Reply {
        let arguments = own.cloned().unwrap_or_default().with("caster", cx.id());
        let arguments = arguments.with("target", casting.target).with("point", casting.at);
        let arguments = arguments.with("targets", casting.target);
        let at = cx.template().geometry().center(at.0);
        if !self.instancing.spawn(Delivery { arguments, at, heading: heading.0 }, cx) {
            return Reply::Refused(refusal::NOTHING_TO_CAST_ON);
        }
        // The instance exists only later in the tick, and another order could slip in before.
        let descriptor = self.instancing.descriptor.and_then(|id| cx.content().template(id));
        if descriptor.is_some_and(|template| template.facet::<Occupies>().is_some()) {
            spawned_action::occupy_for_this_tick(status, cx);
        }
        Reply::Done
    }
}
