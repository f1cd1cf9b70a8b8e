//! `CommandSetUpgrade`.

use phalanx_core::Upgrade;
use phalanx_core::prelude::*;

use crate::model::{CommandSet, CommandSetOverride};

/// Gives the object other buttons.
#[derive(Params)]
pub(super) struct CommandSetUpgrade {
    #[param(flatten)]
    trigger: Trigger,
    /// The new set.
    command_set: Option<Id<CommandSet>>,
    /// The new set if `TriggerAlt` is held.
    command_set_alt: Option<Id<CommandSet>>,
    /// An upgrade of the object or of its owner.
    trigger_alt: Option<Id<Upgrade>>,
}

impl Module for CommandSetUpgrade {
    type State = ();
    type Own<'a> = (&'a mut CommandSetOverride, &'a Flags<Upgrade>);
}

impl Upgradable for CommandSetUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(
        &self,
        (): &mut (),
        (command_set_override, own): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) {
        let owners = cx.world().teams().get(cx.team()).upgrades();
        let is_alt = self.trigger_alt.is_some_and(|alt| own.has(alt) || owners.has(alt));
        command_set_override.0 = if is_alt { self.command_set_alt } else { self.command_set };
    }
}
