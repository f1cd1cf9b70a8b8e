//! `HealContain`.

use phalanx_core::prelude::*;

use super::params::{ContainParams, heal};
use crate::model::{Boarding, Contain, Disembark, RiderList, Seat, damage};

/// Heals whoever enters, and puts each out after the time that a full cure takes.
#[derive(Params)]
pub(super) struct HealContain {
    #[param(flatten)]
    params: ContainParams,
    /// How long a full cure takes.
    time_for_full_heal: Ticks,
}

impl Module for HealContain {
    type State = ();
    type Own<'a> = &'a RiderList;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(self.params.hatch());
        setup.wake_on::<RiderList>();
    }
}

impl Contain for HealContain {
    fn admit(&self, boarding: &Boarding<'_>) -> Result<Seat, &'static str> {
        self.params.check(boarding, boarding.rider).map(|()| Seat::default())
    }
}

impl Update for HealContain {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, (): &mut (), rider_list: &RiderList, cx: &mut Context<'_>) -> Sleep {
        heal(rider_list, 1.0 / self.time_for_full_heal.0.max(1) as f32, cx);
        for rider in &rider_list.riders {
            if cx.tick().since(rider.since) >= self.time_for_full_heal {
                // Rounding must not leave it a scratch short of whole.
                cx.send(rider.id, Hit::new(f32::MAX, damage::HEALING));
                cx.defer(Disembark { rider: rider.id });
            }
        }
        if rider_list.riders.is_empty() { Sleep::Forever } else { Sleep::NONE }
    }
}

impl Die for HealContain {
    fn filter(&self) -> &DieFilter {
        &self.params.when
    }

    fn die(&self, (): &mut (), rider_list: &RiderList, _: &Hit, cx: &mut Context<'_>) {
        self.params.damage_riders(rider_list, cx);
    }
}
