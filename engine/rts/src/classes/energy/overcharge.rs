//! `OverchargeBehavior`.

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;
use phalanx_core::units::Percent;

use super::plant::BoostTimer;
use crate::model::{Overcharge, damage, refusal, status};

/// On an order, adds the template's `EnergyBonus` to its output at the cost of its health.
#[derive(Params)]
pub(super) struct OverchargeBehavior {
    /// The share of its maximum health that it loses in a second.
    #[param(via = Percent)]
    health_percent_to_drain_per_second: f32,
    /// Below this share of its health, it stops.
    #[param(via = Percent)]
    not_allowed_when_health_below_percent: f32,
}

impl Module for OverchargeBehavior {
    type State = ();
    type Own<'a> = (&'a mut Flags<Status>, Option<&'a Health>);
}

impl OverchargeBehavior {
    fn is_too_hurt(&self, health: Option<&Health>) -> bool {
        health.is_some_and(|health| health.ratio() < self.not_allowed_when_health_below_percent)
    }

    fn switch(on: bool, flags: &mut Flags<Status>, cx: &mut Context<'_>) -> Sleep {
        flags.set(status::OVERCHARGED, on);
        cx.signal::<BoostTimer>();
        if on { Sleep::NONE } else { Sleep::Forever }
    }
}

impl Update for OverchargeBehavior {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, (): &mut (), (flags, health): Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        if self.is_too_hurt(health) {
            return Self::switch(false, flags, cx);
        }
        let share = cx.content().scale().per_second(self.health_percent_to_drain_per_second);
        cx.send(cx.id(), Hit::new(health.map_or(0.0, |it| it.max * share), damage::PENALTY));
        Sleep::NONE
    }
}

impl Obey<Overcharge> for OverchargeBehavior {
    fn obey(&self, (): &mut (), own: Self::Own<'_>, order: &Overcharge, cx: &mut Context) -> Reply {
        let (flags, health) = own;
        if flags.has(status::UNDER_CONSTRUCTION) {
            return Reply::Refused(refusal::UNDER_CONSTRUCTION);
        }
        if order.on && self.is_too_hurt(health) {
            return Reply::Refused(refusal::TOO_DAMAGED);
        }
        let sleep = Self::switch(order.on, flags, cx);
        cx.sleep(sleep);
        Reply::Done
    }
}

impl On<TeamChanged> for OverchargeBehavior {
    fn on(&self, (): &mut (), own: Self::Own<'_>, _: &TeamChanged, cx: &mut Context<'_>) {
        self.obey(&mut (), own, &Overcharge { on: false }, cx);
    }
}
