//! What a computer player's idle units do by themselves: `PilotFindVehicleUpdate` and
//! `AutoFindHealingUpdate`.

use phalanx_core::prelude::*;

use crate::model::{Computers, Engagement, Enter, TakesOverVehicles, Traits, bonus, kind, status};

#[derive(Params)]
struct Scan {
    /// How often it looks.
    scan_rate: Ticks,
    /// How far it looks.
    scan_range: f32,
}

impl Scan {
    /// Sends the context's object into the nearest of its owner's that passes a test, if it `is_ready`.
    fn enter_nearest(
        &self,
        is_ready: bool,
        at: &Position,
        is_wanted: impl Fn(&Seen<'_>) -> bool,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let (world, team) = (cx.world(), cx.team());
        if !Computers::has(world.module(), team) {
            return Sleep::Forever;
        }
        let near = is_ready.then(|| world.near(at.xy(), self.scan_range).allies_of(team).living());
        if let Some(target) =
            near.and_then(|near| near.nearest(|it| it.team() == team && is_wanted(it)))
        {
            cx.order(cx.id(), Enter { target: target.id() });
        }
        Sleep::For(self.scan_rate.max(Ticks(1)) + Ticks(cx.id().index() % 4))
    }
}

fn is_idle(flags: &Flags<Status>, engagement: Option<&Engagement>) -> bool {
    ![status::BUSY, status::MOVING, status::CONTAINED].into_iter().any(|it| flags.has(it))
        && !engagement.is_some_and(Engagement::is_engaged)
}

/// A computer's idle pilot enters the nearest of its vehicles that it can promote.
#[derive(Params)]
pub(super) struct PilotFindVehicleUpdate {
    #[param(flatten)]
    scan: Scan,
    /// The vehicle has at least this share of its health.
    #[param(default = 0.5)]
    min_health: f32,
}

impl Module for PilotFindVehicleUpdate {
    type State = ();
    type Own<'a> = (&'a Position, &'a Flags<Status>);
}

impl Update for PilotFindVehicleUpdate {
    fn update(&self, (): &mut (), (at, flags): Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let (world, team, own) =
            (cx.world(), cx.team(), cx.template().facet::<TakesOverVehicles>());
        let suits = |it: &Seen<'_>| {
            it.is(kind::VEHICLE)
                && !it.has(status::AIRBORNE_TARGET)
                && !world.stats(it.id()).has(bonus::HERO)
                && it.template().facet::<Traits>().is_some_and(|traits| traits.is_trainable)
                && it.get::<Health>().is_some_and(|health| health.ratio() >= self.min_health)
                && own.is_some_and(|own| own.pickup.suits(it, team, world))
        };
        self.scan.enter_nearest(is_idle(flags, None), at, suits, cx)
    }
}

/// A computer's hurt unit goes into the nearest of its structures that is a HEAL_PAD.
#[derive(Params)]
pub(super) struct AutoFindHealingUpdate {
    #[param(flatten)]
    scan: Scan,
    /// Above this share of its health it does not.
    #[param(default = 0.95)]
    never_heal: f32,
    /// Below this share it breaks off a fight that nobody has ordered.
    #[param(default = 0.25)]
    always_heal: f32,
}

impl Module for AutoFindHealingUpdate {
    type State = ();
    type Own<'a> = (&'a Position, &'a Flags<Status>, Option<&'a Health>, Option<&'a Engagement>);
}

impl Damage for AutoFindHealingUpdate {
    fn damaged(&self, (): &mut (), _: Self::Own<'_>, _: &Wound, cx: &mut Context<'_>) {
        if Computers::has(cx.world().module(), cx.team()) {
            cx.sleep(Sleep::NONE);
        }
    }
}

impl Update for AutoFindHealingUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        (): &mut (),
        (at, flags, health, engagement): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let Some(share) =
            health.map(|it| it.ratio()).filter(|&it| it <= self.never_heal && it < 1.0)
        else {
            return Sleep::Forever;
        };
        let is_ready = is_idle(flags, engagement.filter(|_| share >= self.always_heal));
        self.scan.enter_nearest(
            is_ready,
            at,
            |it| it.is(kind::HEAL_PAD) && !it.has(status::UNDER_CONSTRUCTION),
            cx,
        )
    }
}
