//! `PassengersFireUpgrade`.

use phalanx_core::prelude::*;

use super::riding::refresh;
use crate::model::{ResetAi, RiderList, kind, riders, serial};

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
        cx.defer(AllowRidersToFire(cx.id()));
    }
}

#[derive(State, Clone)]
#[state(name = "Unleash")]
pub(super) struct AllowRidersToFire(ObjectId);

impl Effect for AllowRidersToFire {
    fn apply(&self, simulation: &mut Simulation) {
        let mut infantry = riders(simulation, self.0);
        infantry.retain(|&id| serial::has(simulation, id, kind::INFANTRY));
        let Some(rider_list) = simulation.get_mut::<RiderList>(self.0) else { return };
        rider_list.riders_may_fire = true;
        for rider in &mut rider_list.riders {
            rider.seat.armed |= infantry.contains(&rider.id);
        }
        refresh(simulation, self.0);
        for rider in infantry {
            serial::send(simulation, rider, ResetAi);
        }
    }
}
