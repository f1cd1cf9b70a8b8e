//! The world module that answers units' requests for a way, on all threads and within a budget.

use std::collections::{BTreeSet, VecDeque};

use phalanx_core::prelude::*;
use phalanx_nav::Searcher;

use super::report::PathReport;
use super::request::{PathFound, PathRequest};
use super::stranded::Retries;
use crate::map::Map;

/// The work of all searches in one tick, in the units of [`Searcher::work`]. A trip across a map of
/// 512 by 512 cells takes about 5,000.
const BUDGET: usize = 5_000_000;
/// What the budget grows by for each tick that the oldest request has waited.
const URGENCY: usize = BUDGET / 5;
/// It grows up to this, less what the objects would take of a tick if they all moved.
const MOST_BUDGET: usize = 7 * BUDGET / 2;
const OBJECT_WORK: usize = 130;
/// Each object still adds a little, so that the requests of a vast army are not held up for long.
const BUDGET_PER_OBJECT: usize = 20;
/// The work of handing out an answer.
const ANSWER_WORK: usize = 400;
/// Searches run in batches, between which the work is counted. This is the size of the first.
const FIRST_BATCH: usize = 16;
/// How often it forgets stranded units that are gone.
const CLEANING_PERIOD: u32 = 256;

/// It exists once a unit has found something in its way.
#[derive(State, Clone, Default)]
pub(crate) struct Pathfinder {
    /// The requests of this tick.
    asked: Vec<PathRequest>,
    queue: VecDeque<Search>,
    /// Those with no way to their goal, who sleep until the map opens up.
    stranded: BTreeSet<ObjectId>,
    retries: Retries,
    /// The map's edition when the last tick began.
    edition: u32,
    report: PathReport,
    /// One for each thread. The first release saved its searches, which units simply ask for again.
    #[state(formerly = "fields", formerly = "job")]
    searchers: Cache<Vec<Searcher>>,
}

#[derive(State, Clone)]
struct Search {
    request: PathRequest,
    /// Those who get the same answer.
    companions: Vec<ObjectId>,
    asked_at: Tick,
}

impl WorldModule<Simulation> for Pathfinder {
    fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
        setup.function("paths.retry", Phase::PreAsync, Self::retry);
        setup.function("paths.search", Phase::PreAsync, Self::search);
    }
}

/// What the pathfinder has done so far, and how many units are waiting for it.
pub fn path_report(simulation: &Simulation) -> PathReport {
    let Some(finder) = simulation.modules().get::<Pathfinder>() else {
        return PathReport::default();
    };
    let oldest = finder.queue.front().map_or(0, |it| simulation.tick().since(it.asked_at).0);
    let report = finder.report;
    PathReport {
        waiting: report.waiting.saturating_add(finder.asked.len() as u32),
        longest_wait: report.longest_wait.max(oldest),
        ..report
    }
}

fn budget(waited: Ticks, objects: usize) -> usize {
    let most = MOST_BUDGET.saturating_sub(OBJECT_WORK.saturating_mul(objects)).max(BUDGET);
    let urgent = BUDGET.saturating_add(URGENCY.saturating_mul(waited.0 as usize));
    urgent.min(most) + BUDGET_PER_OBJECT * objects
}

impl Pathfinder {
    fn retry(&mut self, simulation: &mut Simulation) {
        if simulation.tick().0.is_multiple_of(CLEANING_PERIOD) {
            self.stranded.retain(|&id| simulation.template_of(id).is_some());
        }
        Map::learn_owners(simulation);
        let Some(map) = simulation.modules().get::<Map>() else { return };
        let edition = std::mem::replace(&mut self.edition, map.edition());
        self.retries.is_wanted |= map.edits_since(edition).any(|edit| edit.frees);
        self.retries.send(&mut self.stranded, simulation);
    }

    /// The oldest go first.
    fn search(&mut self, simulation: &mut Simulation) {
        let now = simulation.tick();
        self.enqueue(Tick(now.0.wrapping_sub(1)));
        let Some(oldest) = self.queue.front() else { return };
        let budget = budget(now.since(oldest.asked_at), simulation.object_count());
        let (mut batch, mut done, mut work) = (FIRST_BATCH, 0, 0);
        while batch > 0 && !self.queue.is_empty() {
            let count = batch.min(self.queue.len());
            work += self.search_batch(count, simulation);
            done += count;
            batch = (budget.saturating_sub(work) / (work / done)).min(4 * batch);
        }
        self.report.most_waiting = self.report.most_waiting.max(self.report.waiting);
    }

    fn enqueue(&mut self, asked_at: Tick) {
        let asked = std::mem::take(&mut self.asked);
        // The low bits of a key have room for the request's number.
        let numbered = (0..).zip(&asked).map(|(index, it)| it.key() << 32 | index);
        let mut keys: Vec<u128> = numbered.collect();
        keys.sort_unstable();
        for alike in keys.chunk_by(|a, b| a >> 32 == b >> 32) {
            let request = |key: &u128| asked[*key as u32 as usize];
            let companions = alike[1..].iter().map(|key| request(key).unit).collect();
            self.queue.push_back(Search { request: request(&alike[0]), companions, asked_at });
        }
        self.report.waiting = self.report.waiting.saturating_add(asked.len() as u32);
    }

    /// Answers the first few in the queue, and returns the work done.
    fn search_batch(&mut self, count: usize, simulation: &mut Simulation) -> usize {
        let mut batch: Vec<(Search, Option<PathFound>, usize)> =
            self.queue.drain(..count).map(|search| (search, None, ANSWER_WORK)).collect();
        if let Some(map) = simulation.modules().get::<Map>() {
            let (teams, executor) = (simulation.teams(), simulation.executor());
            self.searchers.resize_with(executor.threads().max(1), Searcher::default);
            executor.share_mut(
                &mut self.searchers,
                &mut batch,
                |searcher, _, (search, found, work)| {
                    *found = Some(search.request.answer(map, teams, searcher, work));
                },
            );
        }
        let mut total = 0;
        for (Search { request, companions, asked_at }, found, work) in batch {
            let (units, wait) = (1 + companions.len(), simulation.tick().since(asked_at).0);
            self.report.count(units as u32, wait);
            total += work + companions.len() * ANSWER_WORK;
            if let Some(found) = found {
                // It fails only if the simulation has stopped.
                let _ = simulation.send([request.unit].into_iter().chain(companions), found);
            }
        }
        total
    }
}

/// Has a unit sent a [`PathFound`].
#[derive(State, Clone, Copy)]
pub(crate) struct AskForPath(pub(crate) PathRequest);

impl Effect for AskForPath {
    fn apply(&self, simulation: &mut Simulation) {
        if let Ok(finder) = simulation.modules_mut().request::<Pathfinder>() {
            finder.asked.push(self.0);
        }
    }
}

/// Has a unit sent [`RetryPath`](super::RetryPath) when a way may have opened.
#[derive(State, Clone, Copy)]
#[state(name = "Strand")]
pub(crate) struct WaitForPath(pub(crate) ObjectId);

impl Effect for WaitForPath {
    fn apply(&self, simulation: &mut Simulation) {
        if let Ok(finder) = simulation.modules_mut().request::<Pathfinder>() {
            finder.stranded.insert(self.0);
        }
    }
}
