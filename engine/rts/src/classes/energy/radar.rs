//! `RadarUpgrade`, and `RadarUpdate`, which shows it.

use phalanx_core::prelude::*;

use crate::model::{condition, power_of, serial, status};

/// Whether a player has a working radar. What that shows is up to the view.
pub fn has_radar(simulation: &Simulation, team: Team) -> bool {
    let is_short = power_of(simulation, team).is_short();
    let works = |flags: &Flags<Status>| {
        serial::is_finished(flags)
            && flags.has(status::HAS_RADAR)
            && (flags.has(status::RADAR_NEEDS_NO_POWER)
                || !(is_short || flags.has(status::DISABLED)))
    };
    let mut radars =
        simulation.spawned_templates().filter(|each| each.part::<RadarTimer>().is_some());
    radars.any(|template| simulation.owns_any(team, template.id(), works))
}

/// When a radar's dish is out.
#[derive(State, Clone, Default)]
#[state(name = "Dish")]
pub(super) struct RadarTimer(Option<Tick>);

impl Part for RadarTimer {}

/// Gives the owner radar.
#[derive(Params)]
pub(super) struct RadarUpgrade {
    #[param(flatten)]
    trigger: Trigger,
    /// Whether it works in a shortage of power too.
    disable_proof: bool,
}

impl Module for RadarUpgrade {
    type State = ();
    type Own<'a> = (&'a mut Flags<Status>, &'a RadarTimer);
}

impl Upgradable for RadarUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, (): &mut (), (flags, _): Self::Own<'_>, cx: &mut Context<'_>) {
        flags.insert(status::HAS_RADAR);
        flags.set(status::RADAR_NEEDS_NO_POWER, self.disable_proof);
        cx.signal::<RadarTimer>();
    }
}

/// Shows an object that has been given radar.
#[derive(Params)]
pub(super) struct RadarUpdate {
    /// How long RADAR_EXTENDING lasts before RADAR_UPGRADED.
    radar_extend_time: Ticks,
}

impl Module for RadarUpdate {
    type State = ();
    type Own<'a> = (&'a mut RadarTimer, &'a mut Flags<Condition>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.wake_on::<RadarTimer>();
    }
}

impl Update for RadarUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, (): &mut (), (timer, looks): Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let out_at = *timer.0.get_or_insert(cx.tick() + self.radar_extend_time);
        let is_out = cx.tick() >= out_at;
        looks.set(condition::RADAR_EXTENDING, !is_out);
        looks.set(condition::RADAR_UPGRADED, is_out);
        if is_out { Sleep::Forever } else { Sleep::Until(out_at) }
    }
}
