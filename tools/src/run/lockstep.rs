//! A run in lockstep. The scenario's orders to the local player's objects stand in for a person.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use phalanx_core::content::scenario::ScenarioFile;
use phalanx_core::save::Notes;
use phalanx_core::{Command, Content, NamedOrder, Settings, Simulation, Team};
use phalanx_lockstep::{Error, Notice, Session};
use phalanx_rts::scenario::Staging;

use super::keeping::FinalSave;
use super::pilot::Pilot;
use super::report::{Departure, Report};
use crate::console;
use crate::failure::Failure;
use crate::peers::Peers;

/// In the order of their ticks.
type Script = VecDeque<Command<NamedOrder>>;

/// Takes out of a scenario the orders that peers will send, and gives the local player's.
pub(super) fn take_script(
    mut file: ScenarioFile,
    content: &Arc<Content>,
    peers: &Peers,
) -> Result<(ScenarioFile, Script), Failure> {
    // Staging knows which objects a label stands for, and how an order is spelt.
    let staging = Staging::new(&file, content)?;
    let mut rehearsal = Simulation::new(Arc::clone(content), staging.settings())?;
    staging.apply(&mut rehearsal)?;
    let is_ours = |&id: &_| {
        let owner = rehearsal.get::<Team>(id).map(|&team| rehearsal.teams().get(team).name());
        owner == peers.player.as_deref()
    };
    let script = rehearsal.pending_orders().filter(|command| command.objects().iter().any(is_ours));

    let is_seated = |name: &str| peers.names().any(|each| each == name);
    let placements = file.scenario.objects.iter();
    let seated = placements.filter(|each| each.player.as_deref().is_some_and(is_seated));
    let labels: BTreeSet<_> = seated.filter_map(|each| each.label.as_ref()).collect();
    file.scenario.orders.retain(|order| !labels.contains(&order.who));
    Ok((file, script.collect()))
}

pub(super) struct Lockstep<'a> {
    inner: Box<dyn Pilot + 'a>,
    peers: &'a Peers,
    script: Script,
    notes: Notes,
    session: Option<Session>,
    local: Team,
    departures: Vec<Departure>,
}

impl<'a> Lockstep<'a> {
    pub(super) fn new(
        inner: Box<dyn Pilot + 'a>,
        peers: &'a Peers,
        script: Script,
        notes: Notes,
    ) -> Self {
        let (local, departures) = (Team::NEUTRAL, Vec::new());
        Self { inner, peers, script, notes, session: None, local, departures }
    }

    /// After a desync, saves the first state that differs.
    fn explain(&self, error: Error, simulation: &Simulation) -> Failure {
        let Error::Desync { before, .. } = error else { return error.into() };
        let path = format!("desync-{}-player{}.save", before.0, self.local.index()).into();
        let save = FinalSave { path, notes: self.notes.clone() };
        match save.write(simulation) {
            Ok(()) => Failure::Desync { cause: error.into(), save: save.path },
            Err(failure) => {
                console::note(&failure.to_string());
                error.into()
            }
        }
    }

    fn heed(&mut self, notice: Notice, simulation: &Simulation) {
        let (name, tick) = (|team| simulation.teams().get(team).name(), simulation.tick().0);
        match notice {
            Notice::Left(team) => {
                console::note(&format!("{} has left, before tick {tick}", name(team)));
                self.departures.push(Departure { player: name(team).to_owned(), tick });
            }
            Notice::Refused(team, why) => {
                console::note(&format!("refused from {} in tick {tick}: {why}", name(team)));
            }
            _ => {}
        }
    }
}

impl Pilot for Lockstep<'_> {
    fn settings(&self) -> Settings {
        self.inner.settings()
    }

    fn start(&mut self, simulation: &mut Simulation) -> Result<(), Failure> {
        self.inner.start(simulation)?;
        if let Some((session, local)) = self.peers.join(simulation)? {
            (self.session, self.local) = (Some(session), local);
        }
        Ok(())
    }

    fn prepare(&mut self, simulation: &mut Simulation) -> Result<bool, Failure> {
        let goes_on = self.inner.prepare(simulation)?;
        let Some(session) = self.session.as_mut().filter(|_| goes_on) else { return Ok(false) };
        // Sent ahead, so that an order applies on the scenario's tick.
        let arrival = simulation.tick() + session.latency();
        while let Some(command) = self.script.pop_front_if(|command| command.due() <= arrival) {
            session.send(&command)?;
        }
        let outcome = session.wait(simulation);
        let notices: Vec<_> = session.notices().collect();
        notices.into_iter().for_each(|notice| self.heed(notice, simulation));
        outcome.map(|()| true).map_err(|error| self.explain(error, simulation))
    }

    fn step(&mut self, simulation: &mut Simulation) -> Result<(), Failure> {
        self.inner.step(simulation)
    }

    fn finish(&mut self, simulation: &mut Simulation, report: &mut Report) -> Result<(), Failure> {
        let outcome = self.session.take().map_or(Ok(()), |session| session.finish(simulation));
        outcome.map_err(|error| self.explain(error, simulation))?;
        report.left = std::mem::take(&mut self.departures);
        self.inner.finish(simulation, report)
    }
}
