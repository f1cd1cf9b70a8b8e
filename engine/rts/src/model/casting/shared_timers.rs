//! Timers that all of a player's objects share.

use phalanx_core::OrderTerms;
use phalanx_core::prelude::*;

use crate::model::reasons::refusal;
use crate::model::{Cast, Charge, Charges, FreezeTimers, Sciences, SpecialPower, serial};

/// When each player's shared timers end. A power that is not listed is ready.
#[derive(State, Clone, Default)]
pub(super) struct SharedCharges(Vec<(Team, Id<SpecialPower>, Tick)>);

impl WorldModule<Simulation> for SharedCharges {}

impl SharedCharges {
    /// When a timer ends. One that was not listed gets `first`.
    fn timer(&mut self, team: Team, power: Id<SpecialPower>, first: Tick) -> &mut Tick {
        let known = self.0.iter().position(|&(owner, each, _)| (owner, each) == (team, power));
        let index = known.unwrap_or_else(|| {
            self.0.push((team, power, first));
            self.0.len() - 1
        });
        &mut self.0[index].2
    }
}

/// Starts a shared timer, if this is the player's first object with the power.
#[derive(State, Clone)]
pub(super) struct StartPower {
    pub(super) team: Team,
    pub(super) power: Id<SpecialPower>,
    pub(super) ready: Tick,
}

impl Effect for StartPower {
    fn apply(&self, simulation: &mut Simulation) {
        if let Ok(timers) = simulation.modules_mut().request::<SharedCharges>() {
            timers.timer(self.team, self.power, self.ready);
        }
    }
}

/// Asks for a shared timer. Effects are serial, so of several who ask at once only one gets it.
#[derive(State, Clone)]
pub(super) struct ClaimPower {
    pub(super) object: ObjectId,
    pub(super) team: Team,
    pub(super) cast: Cast,
    pub(super) option: u8,
    pub(super) terms: OrderTerms,
}

/// A cast whose shared timer has been restarted for it.
#[derive(State, Clone, Copy)]
pub(super) struct Cleared(pub(super) Cast, pub(super) u8);

impl Order for Cleared {
    const BY_NAME: bool = false;
}

impl Effect for ClaimPower {
    fn apply(&self, simulation: &mut Simulation) {
        let &Self { object, team, cast, option, terms } = self;
        let now = simulation.tick();
        let power = simulation.content().definition(cast.power);
        let reload = power.map_or(Ticks(0), |power| power.reload_time);
        let Ok(timers) = simulation.modules_mut().request::<SharedCharges>() else { return };
        let ready = timers.timer(team, cast.power, now);
        if *ready > now {
            simulation.refuse(object, refusal::POWER_NOT_READY).ok();
        } else {
            *ready = now + reload;
            simulation.continue_order(object, terms, Cleared(cast, option)).ok();
        }
    }
}

/// Gives back a shared timer whose cast was refused after all.
#[derive(State, Clone)]
pub(super) struct RefundPower {
    pub(super) team: Team,
    pub(super) power: Id<SpecialPower>,
}

impl Effect for RefundPower {
    fn apply(&self, simulation: &mut Simulation) {
        let now = simulation.tick();
        if let Ok(timers) = simulation.modules_mut().request::<SharedCharges>() {
            *timers.timer(self.team, self.power, now) = now;
        }
    }
}

/// Starts the reload of all of an object's powers afresh, shared ones too.
pub(crate) fn reload_powers(simulation: &mut Simulation, object: ObjectId) {
    let (content, now) = (simulation.content().clone(), simulation.tick());
    let team = simulation.get(object).copied().unwrap_or_default();
    let Some(charges) = simulation.get_mut::<Charges>(object) else { return };
    let powers: Vec<_> = charges.powers().collect();
    powers.iter().for_each(|&power| charges.reload(power, &content, now));
    serial::send(simulation, object, FreezeTimers);
    let Ok(timers) = simulation.modules_mut().request::<SharedCharges>() else { return };
    for id in powers {
        if let Some(power) = content.definition(id).filter(|it| it.shared_synced_timer) {
            *timers.timer(team, id, now) = now + power.reload_time;
        }
    }
}

/// Why an object could not cast a power for want of a science or of time, and how long it must wait.
pub(crate) fn check_ready(
    simulation: &Simulation,
    object: ObjectId,
    id: Id<SpecialPower>,
) -> (Option<&'static str>, Ticks) {
    let (team, now) = (simulation.get(object).copied().unwrap_or_default(), simulation.tick());
    let science = simulation.content().definition(id).and_then(|it| it.required_science);
    if science.is_some_and(|it| !Sciences::held(simulation.modules().get(), team, it)) {
        return (Some(refusal::LACKS_SCIENCE), Ticks(0));
    }
    let mut shared = simulation.modules().get::<SharedCharges>().into_iter().flat_map(|it| &it.0);
    let shared = shared.find(|it| (it.0, it.1) == (team, id)).map_or(now, |it| it.2);
    match simulation.get::<Charges>(object).and_then(|it| it.get(id)) {
        Some(Charge::ReadyAt(own)) if own.max(shared) <= now => (None, Ticks(0)),
        Some(Charge::ReadyAt(own)) => (Some(refusal::POWER_NOT_READY), own.max(shared).since(now)),
        _ => (Some(refusal::POWER_NOT_READY), Ticks(0)),
    }
}
