//! `SubObjectsUpgrade`. The view reads the same block, and shows or hides the bones.

use phalanx_core::Setup;
use phalanx_core::prelude::*;
use phalanx_snapshot::column;

/// A bit for each of an object's `SubObjectsUpgrade` modules that has fired.
#[derive(State, Clone, Default)]
pub(super) struct Fittings(u32);

impl Part for Fittings {}

/// Has the view show and hide parts of the model. Only a template's first 32 have any effect.
#[derive(Params)]
#[params(unused = "ShowSubObjects HideSubObjects")]
pub(super) struct SubObjectsUpgrade {
    #[param(flatten)]
    trigger: Trigger,
    #[param(skip)]
    number: u32,
}

impl Module for SubObjectsUpgrade {
    type State = ();
    type Own<'a> = &'a mut Fittings;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.number = setup.module::<Self>().map_or(0, |earlier| earlier.number + 1);
    }
}

impl Upgradable for SubObjectsUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, (): &mut (), fittings: &mut Fittings, _: &mut Context<'_>) {
        fittings.0 |= 1_u32.unbounded_shl(self.number);
    }
}

pub(super) fn show(fired: &Fittings) -> column::Fittings {
    column::Fittings(fired.0)
}
