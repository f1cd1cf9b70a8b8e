//! The serial work of stealth.

use phalanx_core::prelude::*;

use crate::model::{
    Engagement, LendStealth, LookNow, SetTimedFlag, TimedFlag, TimedFlags, Traits, kind, serial,
    status,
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

/// Marks all that one scan has found as DETECTED.
#[derive(State, Clone)]
pub(super) struct Detect {
    pub(super) objects: Vec<ObjectId>,
    pub(super) lasts: Ticks,
}

impl Effect for Detect {
    fn apply(&self, simulation: &mut Simulation) {
        let (flag, lasts) = (TimedFlag::Status(status::DETECTED), self.lasts);
        // Scans overlap, so another has often just marked the same objects.
        let (timers, ends) = (simulation.modules().get::<TimedFlags>(), simulation.tick() + lasts);
        let ends_sooner = |&&id: &&ObjectId| timers.and_then(|it| it.end_of(id, flag)) < Some(ends);
        let objects: Vec<_> = self.objects.iter().filter(ends_sooner).copied().collect();
        let mut revealed = Vec::new();
        for object in objects {
            if !serial::has(simulation, object, status::DETECTED)
                && serial::facet::<DrawsFire>(simulation, object).is_some()
            {
                revealed.extend(simulation.get::<Team>(object).map(|&team| (team, object)));
            }
            SetTimedFlag { object, flag, lasts }.apply(simulation);
        }
        revealed.sort_unstable();
        for owned in revealed.chunk_by(|a, b| a.0 == b.0) {
            draw_fire(owned[0].0, owned.iter().map(|it| it.1), simulation);
        }
    }
}

/// Has the armed enemies who can see one of a team's objects look for a victim. The objects are
/// close together, and share one search.
fn draw_fire(team: Team, objects: impl Iterator<Item = ObjectId>, simulation: &mut Simulation) {
    let sight = |template: &Template| {
        template.part::<Engagement>().and(template.facet::<Traits>()).map(|it| it.vision_range)
    };
    let Some(farthest) = simulation.spawned_templates().filter_map(sight).reduce(f32::max) else {
        return;
    };
    let world = simulation.view();
    let centers: Vec<_> = objects.filter_map(|id| Some(world.object(id)?.center())).collect();
    let Some(first) = centers.first().map(|it| it.truncate()) else { return };
    let spread = centers.iter().fold(0.0, |most, it| it.truncate().distance(first).max(most));
    let sees_one = |watcher: &Seen<'_>| {
        let sight = sight(watcher.template());
        sight.is_some_and(|sight| centers.iter().any(|it| it.distance(watcher.center()) <= sight))
    };
    let enemies = world.near(first, spread + farthest).enemies_of(team).living().iter();
    let watchers: Vec<_> = enemies.filter(sees_one).map(|it| it.id()).collect();
    simulation.send(watchers, LookNow).ok();
}
