//! `PassengersFireUpgrade`.

use phalanx_core::prelude::*;

use super::riding::refresh;
use crate::model::{Hold, Reseated, kind, riders, serial};

/// Lets the infantry in a transport fire out.
#[derive(Params)]
pub(super) struct PassengersFireUpgrade {
    #[param(flatten)]
    trigger: Trigger,
}

impl Module for PassengersFireUpgrade {
    type State = ();
    type Own<'a> = ();
}

impl Upgradable for PassengersFireUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, (): &mut (), (): (), cx: &mut Context<'_>) {
        cx.defer(Unleash(cx.id()));
    }
}

#[derive(State, Clone)]
pub(super) struct Unleash(ObjectId);

impl Effect for Unleash {
    fn apply(&self, simulation: &mut Simulation) {
        let mut infantry = riders(simulation, self.0);
        infantry.retain(|&id| serial::has(simulation, id, kind::INFANTRY));
        let Some(hold) = simulation.get_mut::<Hold>(self.0) else { return };
        hold.unleashed = true;
        for rider in &mut hold.riders {
            rider.seat.armed |= infantry.contains(&rider.id);
        }
        refresh(simulation, self.0);
        for rider in infantry {
            serial::tell(simulation, rider, Reseated);
        }
    }
}
