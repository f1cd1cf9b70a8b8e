//! The serial work of stealth.

use phalanx_core::prelude::*;

use crate::model::{
    Engagement, LendStealth, LookNow, SetTimedFlag, TimedFlag, Traits, kind, serial, status,
};

/// Tells an object that it has stealth on loan.
#[derive(State, Clone)]
pub(super) struct StealthLent;

impl Effect for LendStealth {
    fn apply(&self, simulation: &mut Simulation) {
        let Self { center, visitor: object, lasts } = *self;
        if lasts > Ticks(0)
            && serial::has(simulation, center, status::STEALTHED)
            && !serial::has(simulation, object, status::CAN_STEALTH)
        {
            SetTimedFlag { object, flag: TimedFlag::Status(status::STEALTH_ON_LOAN), lasts }
                .apply(simulation);
            serial::send(simulation, object, StealthLent);
        }
    }
}

/// Asks whether an object's owner has a black market.
#[derive(State, Clone)]
pub(super) struct FindBlackMarket(pub(super) ObjectId);

/// The answer.
#[derive(State, Clone)]
pub(super) struct BlackMarket(pub(super) bool);

impl Effect for FindBlackMarket {
    fn apply(&self, simulation: &mut Simulation) {
        let Some(team) = serial::living_owner(simulation, self.0) else { return };
        let is_open =
            |flags: &Flags<Status>| serial::is_finished(flags) && !flags.has(status::SOLD);
        let exists = simulation.spawned_templates().any(|it| {
            serial::is_kind(it, kind::FS_BLACK_MARKET)
                && simulation.owns_any(team, it.id(), is_open)
        });
        serial::send(simulation, self.0, BlackMarket(exists));
    }
}

/// The facet of a template that idle enemies look for as soon as it is detected.
pub(super) struct DrawsFire;

/// Has the armed enemies who can see an object look for a victim, unless it is detected already.
#[derive(State, Clone)]
pub(super) struct DrawFire(pub(super) ObjectId);

impl Effect for DrawFire {
    fn apply(&self, simulation: &mut Simulation) {
        if serial::has(simulation, self.0, status::DETECTED) {
            return;
        }
        let sight =
            |template: &Template| template.facet::<Traits>().map_or(0.0, |it| it.vision_range);
        let armed = simulation.spawned_templates().filter(|it| it.part::<Engagement>().is_some());
        let farthest = armed.map(sight).fold(0.0, f32::max);
        let world = simulation.view();
        let Some(found) = world.object(self.0) else { return };
        let enemies = world
            .near(found.position().truncate(), farthest)
            .enemies_of(found.team())
            .living()
            .iter();
        let watchers: Vec<_> = enemies
            .filter(|it| it.template().part::<Engagement>().is_some())
            .filter(|it| it.center().distance(found.center()) <= sight(it.template()))
            .map(|it| it.id())
            .collect();
        simulation.send(watchers, LookNow).ok();
    }
}
