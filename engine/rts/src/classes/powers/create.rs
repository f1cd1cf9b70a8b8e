//! `SpecialPowerCreate`.

use phalanx_core::prelude::*;

use crate::model::{Charges, Completed, FreezeTimers};

/// Starts the timers of a structure's powers when it is finished, instead of when it was placed.
#[derive(Params)]
pub(super) struct SpecialPowerCreate;

impl Module for SpecialPowerCreate {
    type State = ();
    type Own<'a> = &'a mut Charges;
}

impl On<Completed> for SpecialPowerCreate {
    fn on(&self, (): &mut (), charges: &mut Charges, _: &Completed, cx: &mut Context<'_>) {
        cx.send(cx.id(), FreezeTimers);
        for id in charges.powers().collect::<Vec<_>>() {
            let starts_charged = cx.content().definition(id).is_some_and(|it| it.starts_charged);
            if !starts_charged {
                charges.reload(id, cx.content(), cx.tick());
            }
        }
    }
}
