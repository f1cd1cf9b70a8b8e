//! A factory's queue.

use std::collections::{BTreeSet, VecDeque};

use phalanx_core::prelude::*;
use phalanx_core::{Amounts, Content};

use super::item::Item;
use super::price::{Completion, Price};
use crate::model::power_grid::{PowerGrid, build_speed};
use crate::model::{GameData, are_equivalent, serial};

/// Most objects that have a queue never use it, so an empty one is a null pointer.
#[derive(State, Clone, Default)]
pub(crate) struct Queue(pub(crate) Option<Box<QueueContents>>);

impl Part for Queue {}

impl Queue {
    pub(crate) fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |line| line.jobs.len())
    }
}

#[derive(State, Clone, Default)]
#[state(name = "Line")]
pub(crate) struct QueueContents {
    pub(crate) jobs: VecDeque<Job>,
    pub(crate) door: Door,
}

#[derive(State, Clone)]
pub(crate) struct Job {
    pub(crate) item: Item,
    pub(crate) elapsed: u32,
    /// Whether its next unit, or its upgrade, is to be delivered in this tick.
    pub(crate) is_due: bool,
    pub(crate) payer: Team,
    /// The money and the other resources that were paid for the units that are still to come.
    pub(crate) paid: i64,
    pub(crate) materials: Amounts,
    pub(crate) left: u32,
    pub(crate) label: Option<String>,
    /// What the other factories of its payer make of the time.
    pub(crate) time_factor: Option<f32>,
}

impl Job {
    /// How many ticks it takes at its payer's present speed. Research is never slowed.
    pub(crate) fn duration(&self, content: &Content, grid: Option<&PowerGrid>) -> u32 {
        match self.item {
            Item::Upgrade(id) => content.definition(id).map_or(0, |upgrade| upgrade.build_time.0),
            Item::Unit(id) | Item::Structure(id) => {
                let price = content.template(id).and_then(Template::facet::<Price>);
                let time = price.map_or(0, |price| price.build_time.0);
                (time as f32 * self.time_factor.unwrap_or(1.0)
                    / build_speed(content, grid, self.payer))
                .round() as u32
            }
        }
    }
}

/// The factories that have something queued.
#[derive(State, Clone, Default)]
#[state(name = "Backlog")]
pub(crate) struct BusyFactories(pub(crate) BTreeSet<ObjectId>);

impl WorldModule<Simulation> for BusyFactories {}

pub(crate) fn jobs(simulation: &Simulation, factory: ObjectId) -> impl Iterator<Item = &Job> {
    let line = simulation.get::<Queue>(factory).and_then(|queue| queue.0.as_deref());
    line.into_iter().flat_map(|line| &line.jobs)
}

pub(super) fn items(simulation: &Simulation, factory: ObjectId) -> impl Iterator<Item = Item> {
    jobs(simulation, factory).map(|job| job.item)
}

/// What a player has queued anywhere.
pub(super) fn all_items(simulation: &Simulation, team: Team) -> impl Iterator<Item = Item> {
    let factories =
        simulation.modules().get::<BusyFactories>().into_iter().flat_map(|busy| &busy.0);
    let all = factories.flat_map(|&factory| jobs(simulation, factory));
    all.filter(move |job| job.payer == team).map(|job| job.item)
}

/// What a factory has queued, oldest first, each with the share of it that is done.
pub fn queue_of(simulation: &Simulation, factory: ObjectId) -> Vec<(Item, f32)> {
    let progress = |job: &Job| {
        let duration = job.duration(simulation.content(), simulation.modules().get());
        (job.item, (job.elapsed as f32 / duration.max(1) as f32).min(1.0))
    };
    jobs(simulation, factory).map(progress).collect()
}

/// What the door is doing, and until when.
#[derive(State, Clone, Copy, Default, PartialEq)]
pub(crate) enum Door {
    #[default]
    Closed,
    Opening(Tick),
    Open(Tick),
    Closing(Tick),
}

/// The facet that says how long a template's queue may be.
pub(crate) struct MaxQueueLength(pub(crate) u32);

/// What `MultipleFactory` makes of the time that a factory takes for an item.
pub(crate) fn time_factor(simulation: &Simulation, factory: ObjectId, item: Item) -> Option<f32> {
    let (content, Item::Unit(unit)) = (simulation.content(), item) else { return None };
    let factor =
        Some(GameData::of(content).multiple_factory).filter(|&it| it != 0.0 && it != 1.0)?;
    content
        .template(unit)?
        .facet::<Price>()
        .filter(|it| it.build_completion != Completion::PlacedByPlayer)?;
    let (own, &team) = (simulation.template_of(factory)?.id(), simulation.get(factory)?);
    let alike = simulation
        .spawned_templates()
        .map(Template::id)
        .filter(|&it| are_equivalent(content, it, own));
    let count: i64 = alike.map(|it| serial::count(simulation, team, it, serial::is_finished)).sum();
    Some((1..count).fold(1.0, |product, _| (product * factor).min(1e6)))
}
