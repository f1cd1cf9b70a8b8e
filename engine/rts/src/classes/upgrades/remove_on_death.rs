//! `UpgradeDie`.

use phalanx_content::{Problem, Reader, Words};
use phalanx_core::prelude::*;
use phalanx_core::{Maker, Revoke, Upgrade};

/// As it dies, its maker loses an object upgrade, and can buy it again.
#[derive(Params)]
pub(super) struct UpgradeDie {
    #[param(flatten)]
    when: DieFilter,
    /// The upgrade that its maker loses.
    upgrade_to_remove: Removed,
}

/// An upgrade. Retail content follows it with a module's tag, which means nothing.
#[derive(Default)]
struct Removed(Option<Id<Upgrade>>);

impl Field for Removed {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        self.0.read(words, reader)?;
        if words.peek().is_some_and(|word| word.starts_with("ModuleTag")) {
            words.next();
        }
        Ok(())
    }
}

impl Module for UpgradeDie {
    type State = ();
    type Own<'a> = &'a Maker;
}

impl Die for UpgradeDie {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(&self, (): &mut (), maker: &Maker, _: &Hit, cx: &mut Context<'_>) {
        if let Some((maker, upgrade)) = maker.0.zip(self.upgrade_to_remove.0) {
            cx.send(maker, Revoke(upgrade));
        }
    }
}
