//! `HealContain`.

use phalanx_core::prelude::*;

use super::params::{Terms, heal};
use crate::model::{Boarding, Contain, Disembark, Hold, Seat, damage};

/// Heals whoever enters, and puts each out after the time that a full cure takes.
#[derive(Params)]
pub(super) struct HealContain {
    #[param(flatten)]
    terms: Terms,
    /// That time.
    time_for_full_heal: Ticks,
}

impl Module for HealContain {
    type State = ();
    type Own<'a> = &'a Hold;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(self.terms.hatch());
        setup.wake_on::<Hold>();
    }
}

impl Contain for HealContain {
    fn admit(&self, asking: &Boarding<'_>) -> Result<Seat, &'static str> {
        self.terms.check(asking, asking.rider).map(|()| Seat::default())
    }
}

impl Update for HealContain {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, (): &mut (), hold: &Hold, cx: &mut Context<'_>) -> Sleep {
        heal(hold, 1.0 / self.time_for_full_heal.0.max(1) as f32, cx);
        for rider in &hold.riders {
            if cx.tick().since(rider.since) >= self.time_for_full_heal {
                // Rounding must not leave it a scratch short of whole.
                cx.send(rider.id, Hit::new(f32::MAX, damage::HEALING));
                cx.defer(Disembark { rider: rider.id });
            }
        }
        if hold.riders.is_empty() { Sleep::Forever } else { Sleep::NONE }
    }
}

impl Die for HealContain {
    fn filter(&self) -> &DieFilter {
        &self.terms.when
    }

    fn die(&self, (): &mut (), hold: &Hold, _: &Hit, cx: &mut Context<'_>) {
        self.terms.batter(hold, cx);
    }
}
