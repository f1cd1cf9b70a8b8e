//! The result of a run. Scripts rely on these names.

use std::collections::{BTreeMap, BTreeSet};

use phalanx_core::save::LoadReport;
use phalanx_core::{Simulation, Template};
use phalanx_rts::scenario::{Outcome, Standing, outcome, standings};
use phalanx_rts::{Fired, PathReport, path_report};
use serde::Serialize;

use super::history::{History, Spike};
use super::memory::Memory;
use super::threads::Parallelism;
use super::{ClassTime, ModuleTime, PhaseTime, TickTimes, WorkTime};
use crate::interrupt;
use crate::measure::{ExecutorKind, Workers, ratio};
use crate::origin::Origin;

#[derive(Serialize)]
pub(crate) struct Report {
    pub(super) tick: u32,
    /// Where this process took over from a save or a checkpoint.
    pub(super) first_tick: u32,
    pub(super) hash: String,
    /// Whether Ctrl-C has ended it early.
    pub(super) interrupted: bool,
    /// The folders of content. None means the built-in pack.
    content: Vec<String>,
    pub(super) fingerprint: String,
    pub(super) rules: BTreeMap<String, u32>,
    /// Whether a twin or a recording has confirmed each tick, if one was to.
    pub(super) verified: Option<bool>,
    /// Why a recording could not.
    pub(super) unverifiable: Option<String>,
    pub(super) loaded: Option<Loaded>,
    /// The peers that left a match in lockstep.
    pub(super) left: Vec<Departure>,
    pub(super) threads: usize,
    pub(super) executor: ExecutorKind,
    pub(super) objects: usize,
    pub(super) shots: u64,
    pub(super) kills: u64,
    pub(super) winner: Option<u32>,
    pub(super) drawn: bool,
    pub(super) players: Vec<Player>,
    pub(super) inert: BTreeSet<String>,
    pub(super) tick_ms: TickTimes,
    /// The budget, if the p99 tick is over it.
    pub(super) missed_budget_ms: Option<f64>,
    pub(super) phases: Vec<PhaseTime>,
    pub(super) classes: Vec<ClassTime>,
    pub(super) modules: Vec<ModuleTime>,
    pub(super) work: Vec<WorkTime>,
    pub(super) worst_tick: Option<Spike>,
    /// How many modules the mean tick updates.
    pub(super) awake: f64,
    /// How many messages the mean tick delivers.
    pub(super) messages: f64,
    pub(super) paths: Paths,
    pub(super) parallelism: Option<Parallelism>,
    pub(super) memory: Memory,
    #[serde(skip)]
    pub(super) history: History,
}

#[derive(Serialize)]
pub(super) struct Player {
    pub(super) name: String,
    pub(super) alliance: u32,
    pub(super) money: i64,
    pub(super) resources: BTreeMap<String, i64>,
    pub(super) power: i64,
    pub(super) defeated: bool,
    score: Score,
}

#[derive(Serialize)]
struct Score {
    units: Tally,
    buildings: Tally,
    captured: u32,
    money_gathered: i64,
    money_spent: i64,
}

#[derive(Serialize)]
struct Tally {
    built: u32,
    lost: u32,
    destroyed: u32,
}

/// How a loaded world differs from the saved one.
#[derive(Serialize)]
pub(super) struct Loaded {
    rules: Vec<String>,
    definitions: Vec<String>,
    dropped: Vec<String>,
    defaulted: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(not(feature = "lockstep"), allow(dead_code, reason = "there are no peers"))]
pub(super) struct Departure {
    pub(super) player: String,
    pub(super) tick: u32,
}

/// Units' requests for a way, since the match began. Waits are in ticks.
#[derive(Serialize)]
pub(super) struct Paths {
    pub(super) requests: u64,
    pub(super) searches: u64,
    pub(super) mean_wait: f64,
    pub(super) longest_wait: u32,
    pub(super) waiting: u32,
    pub(super) most_waiting: u32,
}

impl Report {
    pub(super) fn new(
        simulation: &Simulation,
        history: History,
        workers: &Workers,
        budget_ms: Option<f64>,
    ) -> Self {
        let times = &history.times;
        // This comes first, so that nothing below is counted as a tick's work.
        let parallelism = Parallelism::of(workers.take_usage(), workers.threads(), times);
        let (profile, outcome) = (simulation.profile(), outcome(simulation));
        let (mut tick_ms, ticks) = (TickTimes::of(times), times.len() as f64);
        let first_tick = simulation.tick().0 - times.len() as u32;
        tick_ms.max_tick = tick_ms.max_tick.map(|nth| first_tick as usize + nth);
        let edition = simulation.content().edition();
        let updates: u64 = profile.modules.iter().map(|module| module.updates).sum();
        let modules = simulation.spawned_templates().flat_map(Template::modules);
        let inert = modules.filter(|module| simulation.content().is_inert(module));
        Self {
            tick: simulation.tick().0,
            hash: format!("{:016x}", simulation.hash()),
            first_tick,
            interrupted: interrupt::is_requested(),
            content: Vec::new(),
            fingerprint: format!("{:016x}", edition.fingerprint()),
            rules: edition.rules().clone(),
            verified: None,
            unverifiable: None,
            loaded: None,
            left: Vec::new(),
            threads: workers.threads(),
            executor: workers.kind,
            objects: simulation.object_count(),
            shots: simulation.count::<Fired>(),
            kills: simulation.kills(),
            winner: match outcome {
                Some(Outcome::Won(alliance)) => Some(alliance),
                Some(Outcome::Drawn) | None => None,
            },
            drawn: outcome == Some(Outcome::Drawn),
            players: standings(simulation).into_iter().map(Player::from).collect(),
            inert: inert.map(|module| module.class().to_owned()).collect(),
            tick_ms,
            missed_budget_ms: budget_ms.filter(|&budget| tick_ms.p99 > budget),
            phases: PhaseTime::all(&profile, ticks),
            classes: ClassTime::all(&profile, ticks),
            modules: ModuleTime::all(&profile, ticks),
            work: WorkTime::all(&profile, ticks),
            worst_tick: history.spike(),
            awake: ratio(updates as f64, ticks),
            messages: ratio(profile.messages as f64, ticks),
            paths: path_report(simulation).into(),
            parallelism,
            memory: Memory::of(simulation),
            history,
        }
    }

    pub(super) fn with_content(self, origin: &Origin) -> Self {
        let content = origin.content.iter().map(|folder| folder.display().to_string()).collect();
        Self { content, ..self }
    }
}

impl From<Standing> for Player {
    fn from(
        Standing { name, alliance, money, resources, power, defeated, score, .. }: Standing,
    ) -> Self {
        let phalanx_rts::Score { captured, money_gathered, money_spent, .. } = score;
        let [units, buildings] = [score.units, score.buildings].map(
            |phalanx_rts::Tally { built, lost, destroyed, .. }| Tally { built, lost, destroyed },
        );
        let score = Score { units, buildings, captured, money_gathered, money_spent };
        Self {
            name,
            alliance,
            money,
            resources: resources.into_iter().collect(),
            power,
            defeated,
            score,
        }
    }
}

impl From<LoadReport> for Loaded {
    fn from(LoadReport { rules, definitions, dropped, defaulted, .. }: LoadReport) -> Self {
        Self { rules, definitions, dropped, defaulted }
    }
}

impl From<PathReport> for Paths {
    fn from(report: PathReport) -> Self {
        let PathReport { requests, searches, longest_wait, waiting, most_waiting, .. } = report;
        let mean_wait = ratio(report.total_wait as f64, requests as f64);
        Self { requests, searches, mean_wait, longest_wait, waiting, most_waiting }
    }
}
