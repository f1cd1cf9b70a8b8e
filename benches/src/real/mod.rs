//! The real battle: units with all their modules, from our pack or from Zero Hour's files.

mod bands;
mod metered;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use phalanx::Content;
use phalanx::jobs::Executor;
use phalanx::prelude::*;
use phalanx::rts::scenario::{self, Player, Scenario, ScenarioFile, Staging};
use phalanx::rts::{self, Fired};

pub use self::metered::Metered;
use crate::harness::{Bench, Run, timed};

/// A scenario with its content, to be fought any number of times.
pub struct Battle {
    pub units: usize,
    content: Arc<Content>,
    file: ScenarioFile,
}

/// What came of fighting a battle.
pub struct Fight {
    pub ticks: Vec<Duration>,
    hash: u64,
}

impl Battle {
    /// The battle on the content that the options name.
    pub fn new(bench: &Bench, units: usize) -> Result<Self> {
        Self::load(bench, plan(bench, units), &rts::registry(), None)
    }

    /// Any scenario on the built-in pack, whatever the options name.
    pub fn built_in(scenario: Scenario, patch: Option<Layer>) -> Result<Self> {
        Self::load_on(Layer::builtin(), scenario, &rts::registry(), patch)
    }

    /// The battle, with each template's squads dealt out among copies of it.
    pub fn with_copies(bench: &Bench, units: usize, copies: usize) -> Result<Self> {
        let mut scenario = plan(bench, units);
        let (mut squads, mut ini) = (BTreeMap::new(), String::new());
        for placement in &mut scenario.objects {
            let original = placement.template.clone();
            let earlier = squads.entry(original.clone()).or_insert(0);
            placement.template = format!("{original}_{}", *earlier % copies);
            if *earlier < copies {
                ini += &format!("ChildObject {} {original}\nEnd\n", placement.template);
            }
            *earlier += 1;
        }
        let layer = Layer::memory("copies", [("copies.ini", ini)]);
        Self::load(bench, scenario, &rts::registry(), Some(layer))
    }

    /// The battle, with each side's squads dealt out among four players who have no allies.
    pub fn of_eight_players(bench: &Bench, units: usize, fog: bool) -> Result<Self> {
        let mut scenario = Scenario { fog, ..plan(bench, units) };
        let sides = std::mem::take(&mut scenario.players);
        for (side, number) in sides.iter().flat_map(|side| (0..4).map(move |it| (side, it))) {
            let name = format!("{}{number}", side.name);
            scenario.players.push(Player { name, alliance: None, ..side.clone() });
        }
        // Bands of the map keep neighbours of one side with one player.
        let height = scenario.map.size.1;
        for placement in &mut scenario.objects {
            let band = ((4.0 * placement.at.1 / height) as usize).min(3);
            placement.player.iter_mut().for_each(|name| *name += &band.to_string());
        }
        Self::load(bench, scenario, &rts::registry(), None)
    }

    /// The battle, with units that fight on for ever, so that the population is steady.
    pub fn without_deaths(bench: &Bench, units: usize) -> Result<Self> {
        let scenario = plan(bench, units);
        let mut armies: Vec<_> =
            scenario.objects.iter().map(|each| each.template.clone()).collect();
        armies.sort_unstable();
        armies.dedup();
        let mut registry = rts::registry();
        registry.class(class!(Undying)).template_rule("undying", move |setup| {
            if armies.iter().any(|name| name == setup.name()) {
                setup.attach("undying", Undying);
            }
        });
        Self::load(bench, scenario, &registry, None)
    }

    fn load(
        bench: &Bench,
        scenario: Scenario,
        registry: &Registry,
        patch: Option<Layer>,
    ) -> Result<Self> {
        let base = bench.options().generals.as_ref().map_or_else(Layer::builtin, Layer::folder);
        Self::load_on(base, scenario, registry, patch)
    }

    fn load_on(
        base: Layer,
        scenario: Scenario,
        registry: &Registry,
        patch: Option<Layer>,
    ) -> Result<Self> {
        let content = registry.load(&[base].into_iter().chain(patch).collect::<Vec<_>>());
        ensure!(content.diagnostics().errors() == 0, "{}", content.diagnostics());
        let units = scenario.objects.iter().map(|placement| placement.count as usize).sum();
        Ok(Self { units, content, file: scenario.into() })
    }

    pub fn content(&self) -> Arc<Content> {
        Arc::clone(&self.content)
    }

    /// How many ticks it lasts.
    pub fn length(&self) -> usize {
        self.file.scenario.ticks as usize
    }

    /// A simulation with the armies in place, before its first tick.
    pub fn stage(&self, executor: Arc<dyn Executor>) -> Result<Simulation> {
        self.stage_profiled(executor, false)
    }

    pub fn stage_profiled(&self, executor: Arc<dyn Executor>, profile: bool) -> Result<Simulation> {
        let staging =
            Staging::new(&self.file, &self.content).map_err(|error| anyhow!("{error}"))?;
        let settings = staging.settings().executor(executor).profile(profile);
        let mut simulation = Simulation::new(Arc::clone(&self.content), settings)?;
        staging.apply(&mut simulation)?;
        Ok(simulation)
    }

    /// Stages the battle and fights it to its end.
    pub fn fight(&self, executor: Arc<dyn Executor>) -> Result<Fight> {
        self.finish(&mut self.stage(executor)?)
    }

    /// Runs a staged battle to its end, and fails if there was too little fighting to count.
    pub fn finish(&self, simulation: &mut Simulation) -> Result<Fight> {
        let mut ticks = Vec::with_capacity(self.length());
        for _ in 0..self.length() {
            let (stepped, time) = timed(|| simulation.step());
            stepped?;
            ticks.push(time);
        }
        let (units, shots, kills) = (self.units, simulation.count::<Fired>(), simulation.kills());
        let fought = shots >= units as u64 && kills >= units as u64 / 10;
        ensure!(fought || units < 100, "{units} units fired {shots} shots and killed only {kills}");
        Ok(Fight { ticks, hash: simulation.hash() })
    }
}

impl Fight {
    pub fn total(&self) -> Duration {
        self.ticks.iter().sum()
    }

    /// The mean tick.
    pub fn run(&self) -> Run {
        Run::new(self.total(), self.hash).per(self.ticks.len())
    }

    /// The time that this share of the ticks stayed within.
    pub fn percentile(&self, share: f64) -> Duration {
        let mut ticks = self.ticks.clone();
        ticks.sort_unstable();
        ticks[(share * ticks.len() as f64).ceil() as usize - 1]
    }
}

fn plan(bench: &Bench, units: usize) -> Scenario {
    match bench.options().generals {
        Some(_) => bands::scenario(units as u32),
        None => scenario::battle(units as u32),
    }
}

/// A body that feels every hit and survives it.
struct Undying;

impl Module for Undying {
    type State = ();
    type Own<'a> = ();
}

impl Body for Undying {
    fn take_hit(&self, _: &mut (), (): (), hit: &Hit, _: &mut Context) -> Impact {
        Impact::Damaged(hit.amount)
    }
}
