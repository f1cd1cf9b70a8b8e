//! A run in lockstep. The scenario's orders to the local player's objects stand in for a person.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use phalanx_core::save::Notes;
use phalanx_core::{Command, Content, NamedOrder, Settings, Simulation, Team};
use phalanx_rts::scenario::{ScenarioFile, Staging};

use super::report::{Departure, Report};
use super::tick_driver::TickDriver;
use crate::failure::Failure;
use crate::peers::{OnlineMatch, Peers};

/// The local player's orders, sorted by tick.
type Script = VecDeque<Command<NamedOrder>>;

/// Takes out of a scenario the orders that peers will send, and gives the local player's.
pub(super) fn take_script(
    mut file: ScenarioFile,
    content: &Arc<Content>,
    player: &str,
    peers: &Peers,
) -> Result<(ScenarioFile, Script), Failure> {
    let (whole, placements) = (Staging::new(&file, content)?, &file.scenario.objects);
    let is_seated = |name: &str| name == player || peers.names().any(|each| each == name);
    let seated = placements.iter().filter(|each| each.player.as_deref().is_some_and(is_seated));
    let seated: BTreeSet<_> = seated.filter_map(|each| each.label.as_deref()).collect();
    let (sent, kept) = whole.partition_orders(content, |each| seated.contains(each.who.as_str()));

    // Staging knows which objects a label stands for, and how an order is spelt.
    file.scenario.orders = sent;
    let staging = Staging::new(&file, content)?;
    let mut rehearsal = Simulation::new(Arc::clone(content), staging.settings())?;
    staging.apply(&mut rehearsal)?;
    let owner = |id| rehearsal.get::<Team>(id).map(|&team| rehearsal.teams().get(team).name());
    let is_ours = |it: &Command<_>| it.objects().iter().any(|&id| owner(id) == Some(player));
    let script = rehearsal.pending_orders().filter(is_ours).collect();
    file.scenario.orders = kept;
    Ok((file, script))
}

pub(super) struct Lockstep<'a> {
    pub(super) inner: Box<dyn TickDriver + 'a>,
    pub(super) player: Option<&'a str>,
    pub(super) peers: &'a Peers,
    pub(super) script: Script,
    pub(super) notes: Notes,
    pub(super) online: Option<OnlineMatch>,
}

impl TickDriver for Lockstep<'_> {
    fn settings(&self) -> Settings {
        self.inner.settings()
    }

    fn start(&mut self, simulation: &mut Simulation) -> Result<(), Failure> {
        self.inner.start(simulation)?;
        self.online = self.peers.join(self.player, simulation, self.notes.clone())?;
        if self.peers.is_late() {
            self.script.retain(|command| command.due() >= simulation.tick());
        }
        Ok(())
    }

    fn prepare(&mut self, simulation: &mut Simulation) -> Result<bool, Failure> {
        let goes_on = self.inner.prepare(simulation)?;
        let Some(online) = self.online.as_mut().filter(|_| goes_on) else { return Ok(false) };
        // Sent ahead, so that an order applies on the scenario's tick.
        let arrival = simulation.tick() + online.session.latency();
        while let Some(command) = self.script.pop_front_if(|command| command.due() <= arrival) {
            online.session.send(&command)?;
        }
        online.await_tick(simulation)
    }

    fn step(&mut self, simulation: &mut Simulation) -> Result<(), Failure> {
        self.inner.step(simulation)
    }

    fn finish(&mut self, simulation: &mut Simulation, report: &mut Report) -> Result<(), Failure> {
        if let Some(online) = self.online.take() {
            let left = online.finish(simulation)?.into_iter();
            report.left = left.map(|(player, tick)| Departure { player, tick }).collect();
        }
        self.inner.finish(simulation, report)
    }
}
