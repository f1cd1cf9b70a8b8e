//! The world module that keeps the fields, and searches in the background.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use phalanx_core::prelude::*;
use phalanx_jobs::Job;

use super::field::Field;
use super::layer::Layer;
use super::search::touched_tiles;
use super::sector::Sector;
use crate::map::Map;
use crate::model::{MovementClass, Spot};

/// The work of all searches in one tick. Each object in the world adds 1.
const BUDGET: usize = 16_000;
/// With many searches, each gets this much and they take turns.
const LEAST_SHARE: usize = 2_000;
/// The most searches that can finish within the budget, since none is free.
const MOST_AT_ONCE: usize = 128;
/// A field is dropped when nobody has asked for it for this long.
const LIFETIME: Ticks = Ticks(256);

type Key = (MovementClass, Spot);

/// It exists once a unit has found something in its way.
#[derive(State, Clone, Default)]
pub(crate) struct Pathfinder {
    fields: BTreeMap<Key, CachedField>,
    /// Those with no way to their goal, who sleep until the map opens up.
    stranded: BTreeSet<ObjectId>,
    /// The map's edition when the last tick began.
    edition: u32,
    /// It never outlives a tick.
    job: Cache<Option<Job<Vec<SearchTask>>>>,
}

/// A field, and what is yet to be done for it.
#[derive(State, Clone)]
#[state(name = "Kept")]
pub(crate) struct CachedField {
    pub(crate) field: Arc<Field>,
    askers: BTreeMap<Sector, Spot>,
    /// Its tiles that the map has changed in or near.
    outdated: BTreeSet<Spot>,
    asked_at: Tick,
    served_at: Tick,
}

impl CachedField {
    /// Whether someone who still needs it must say so.
    #[inline]
    pub(crate) fn expires_soon(&self, now: Tick) -> bool {
        now.since(self.asked_at).0 > LIFETIME.0 / 2
    }
}

/// One field's turn in the background.
struct SearchTask {
    key: Key,
    layer: Arc<Layer>,
    field: Arc<Field>,
    askers: Vec<Spot>,
    outdated: BTreeSet<Spot>,
    was_served: bool,
}

impl WorldModule<Simulation> for Pathfinder {
    fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
        setup.function("paths.start", Phase::PreAsync, Self::start);
        setup.function("paths.fetch", Phase::PostAsync, Self::fetch);
    }
}

impl Pathfinder {
    #[inline]
    pub(crate) fn cached(
        &self,
        movement_class: MovementClass,
        anchor: Spot,
    ) -> Option<&CachedField> {
        self.fields.get(&(movement_class, anchor))
    }

    /// The nearest anchor that sees a cell from at most `slack` cells away. Its field will do for
    /// that cell too.
    pub(crate) fn stand_in(
        &self,
        layer: &Layer,
        (movement_class, end): Key,
        slack: f32,
    ) -> Option<Spot> {
        let reach = IVec2::splat((slack as i32).clamp(0, 1024));
        let corner = |cell: IVec2| {
            (movement_class, Spot::new(cell.clamp(IVec2::ZERO, IVec2::splat(0xffff))))
        };
        let rows = self.fields.range(corner(end.cell() - reach)..=corner(end.cell() + reach));
        let anchors = rows.map(|(&(_, anchor), _)| anchor);
        let usable = anchors.filter(|&it| it.distance(end) <= slack && layer.sees(it, end));
        usable.min_by_key(|anchor| anchor.distance(end).to_bits())
    }

    fn start(&mut self, simulation: &mut Simulation) {
        let now = simulation.tick();
        self.fields.retain(|_, cached| now.since(cached.asked_at) <= LIFETIME);
        if now.0.is_multiple_of(LIFETIME.0) {
            self.stranded.retain(|&id| simulation.template_of(id).is_some());
        }
        let Some(map) = simulation.modules().get::<Map>() else { return };
        let has_opened = self.catch_up(map);
        let tasks = self.assign(map);
        if !tasks.is_empty() {
            let budget = BUDGET + simulation.object_count();
            *self.job = Some(simulation.executor().start(move || work(tasks, budget)));
        }
        if has_opened {
            // It fails only if the simulation has stopped.
            let _ = simulation.send(std::mem::take(&mut self.stranded), RetryPath);
        }
    }

    /// Notes which fields the map's edits bear on, and tells whether any may have opened a way.
    fn catch_up(&mut self, map: &Map) -> bool {
        let mut has_opened = false;
        for edit in map.edits_since(std::mem::replace(&mut self.edition, map.edition())) {
            has_opened |= edit.frees;
            for (&(movement_class, _), cached) in &mut self.fields {
                let tiles = touched_tiles(movement_class, edit.area);
                let charted = cached.field.labels_by_tile.keys();
                cached.outdated.extend(charted.filter(|tile| tiles.contains(tile.cell())));
            }
        }
        has_opened
    }

    /// Those that have waited longest go first.
    fn assign(&mut self, map: &Map) -> Vec<SearchTask> {
        let is_due =
            |cached: &CachedField| !cached.askers.is_empty() || !cached.outdated.is_empty();
        let mut due: Vec<_> = self.fields.iter_mut().filter(|(_, cached)| is_due(cached)).collect();
        due.sort_by_key(|(_, cached)| cached.served_at);
        let task = |(&key, cached): (&Key, &mut CachedField)| {
            Some(SearchTask {
                key,
                layer: Arc::clone(map.layer(key.0)?),
                field: Arc::clone(&cached.field),
                askers: std::mem::take(&mut cached.askers).into_values().collect(),
                outdated: std::mem::take(&mut cached.outdated),
                was_served: false,
            })
        };
        due.into_iter().take(MOST_AT_ONCE).filter_map(task).collect()
    }

    fn fetch(&mut self, simulation: &mut Simulation) {
        for done in self.job.take().map(Job::fetch).unwrap_or_default() {
            let Some(cached) = self.fields.get_mut(&done.key) else { continue };
            (cached.field, cached.outdated) = (done.field, done.outdated);
            cached.askers.extend(done.askers.into_iter().map(|asker| (asker.sector(), asker)));
            if done.was_served {
                cached.served_at = simulation.tick();
            }
        }
    }
}

fn work(mut tasks: Vec<SearchTask>, mut budget: usize) -> Vec<SearchTask> {
    for (left, each) in (1..=tasks.len()).rev().zip(&mut tasks) {
        if budget == 0 {
            break;
        }
        let (field, share) = (Arc::make_mut(&mut each.field), (budget / left).max(LEAST_SHARE));
        let outdated = std::mem::take(&mut each.outdated);
        let repairs = if outdated.is_empty() { 0 } else { field.repair(&each.layer, &outdated) };
        budget = budget.saturating_sub(repairs + field.serve(&each.layer, &mut each.askers, share));
        each.was_served = true;
    }
    tasks
}

/// Asks for the way from one cell to another, or to any within `slack` cells that sees it.
#[derive(State, Clone, Copy)]
#[state(name = "Ask")]
pub(crate) struct PathRequest {
    #[state(name = "gait")]
    pub(crate) movement_class: MovementClass,
    pub(crate) from: Spot,
    pub(crate) to: Spot,
    pub(crate) slack: f32,
}

impl Effect for PathRequest {
    fn apply(&self, simulation: &mut Simulation) {
        let Self { movement_class, from, to, slack } = *self;
        let (now, modules) = (simulation.tick(), simulation.modules());
        let known = modules
            .get::<Pathfinder>()
            .filter(|finder| finder.cached(movement_class, to).is_none());
        let stand_in = known.and_then(|finder| {
            finder.stand_in(
                modules.get::<Map>()?.layer(movement_class)?,
                (movement_class, to),
                slack,
            )
        });
        let anchor = stand_in.unwrap_or(to);
        let Ok(finder) = simulation.modules_mut().request::<Pathfinder>() else { return };
        let cached = finder.fields.entry((movement_class, anchor)).or_insert_with(|| CachedField {
            field: Arc::new(Field::new(anchor, from)),
            askers: BTreeMap::new(),
            outdated: BTreeSet::new(),
            asked_at: now,
            served_at: now,
        });
        cached.askers.insert(from.sector(), from);
        cached.asked_at = now;
    }
}

/// Has a unit sent [`RetryPath`] when a way may have opened.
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

/// Tells a stranded unit that the map has opened up somewhere.
#[derive(State, Clone, Copy)]
#[state(name = "Retry")]
pub(crate) struct RetryPath;
