//! Plays a recording.

use super::recording::Stop;
use super::{Recording, SaveError};
use crate::base::Tick;
use crate::sim::Simulation;

/// Steers a simulation through a [`Recording`], and compares the hashes that it holds.
pub struct Replay {
    recording: Recording,
    verifies: bool,
}

impl Replay {
    /// Puts a simulation at the start of a recording.
    ///
    /// Fails, and leaves the simulation alone, if its rules or its content are not the recording's.
    pub fn new(recording: Recording, simulation: &mut Simulation) -> Result<Self, SaveError> {
        let (then, now) = (recording.edition(), simulation.content().edition());
        match (then.changed_rules(now), then.changed_definitions(now)) {
            (rules, _) if !rules.is_empty() => Err(SaveError::OtherRules(rules)),
            (_, definitions) if !definitions.is_empty() => {
                Err(SaveError::OtherContent(definitions))
            }
            _ => Self { recording, verifies: true }.rewound(simulation),
        }
    }

    /// Like [`new`](Self::new), for any rules and content. It compares no hash, and the match may
    /// go another way than it did.
    pub fn unverified(
        recording: Recording,
        simulation: &mut Simulation,
    ) -> Result<Self, SaveError> {
        Self { recording, verifies: false }.rewound(simulation)
    }

    /// What it plays.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Runs the simulation's next tick with the recorded orders. Gives false if there is none left.
    pub fn step(&mut self, simulation: &mut Simulation) -> Result<bool, SaveError> {
        let (tick, stops) = (simulation.tick(), &self.recording.stops);
        if tick == self.recording.ticks().end {
            return Ok(false);
        }
        let latest = stops[..stops.partition_point(|stop| stop.tick <= tick)].last();
        if let Some(jump) = latest.filter(|stop| stop.is_jump && stop.tick == tick).cloned() {
            self.load(&jump, simulation)?;
        }
        let turn = self.recording.turn(tick).ok_or(SaveError::OutOfStep(tick))?;
        simulation.repeat_orders(&turn.orders, &self.recording.symbols)?;
        simulation.step()?;
        self.compare(self.recording.hash_before(simulation.tick()), simulation).map(|()| true)
    }

    /// Goes back or forth to just before a tick, by way of the nearest checkpoint.
    pub fn seek(&mut self, simulation: &mut Simulation, tick: Tick) -> Result<(), SaveError> {
        // A jump belongs to the tick that follows it.
        let is_before = |stop: &&Stop| stop.tick < tick || (stop.tick == tick && !stop.is_jump);
        let stop = self.recording.stops.iter().rfind(is_before).cloned();
        let stop = stop.filter(|_| tick <= self.recording.ticks().end);
        let stop = stop.ok_or(SaveError::OutOfStep(tick))?;
        if !(stop.tick..=tick).contains(&simulation.tick()) {
            self.load(&stop, simulation)?;
        }
        while simulation.tick() < tick && self.step(simulation)? {}
        Ok(())
    }

    fn rewound(mut self, simulation: &mut Simulation) -> Result<Self, SaveError> {
        let start = self.recording.stops[0].clone();
        self.load(&start, simulation).map(|()| self)
    }

    fn load(&mut self, stop: &Stop, simulation: &mut Simulation) -> Result<(), SaveError> {
        simulation.load(&self.recording.save_at(stop)?)?;
        if let Some(events) = &stop.events {
            simulation.repeat_events(events, &self.recording.symbols)?;
        }
        self.compare(Some(stop.hash), simulation)
    }

    fn compare(&self, recorded: Option<u64>, simulation: &Simulation) -> Result<(), SaveError> {
        match recorded.filter(|_| self.verifies).map(|recorded| (recorded, simulation.hash())) {
            Some((recorded, replayed)) if recorded != replayed => {
                Err(SaveError::Desync { before: simulation.tick(), recorded, replayed })
            }
            _ => Ok(()),
        }
    }
}
