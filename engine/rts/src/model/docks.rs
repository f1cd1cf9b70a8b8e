//! Docks and harvesters, as other classes see them.

use phalanx_core::Resource;
use phalanx_core::prelude::*;

use super::keywords::kind;
use super::serial;

/// How many boxes a warehouse has left.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stock(pub u32);

impl Part for Stock {
    const PUBLISHED: bool = true;
}

/// The facet of a template that takes boxes, with the resources that they may hold.
pub(crate) struct IsSupplyCenter(pub(crate) Filter<Resource>);

/// What each of a warehouse's boxes holds. It is a facet of the warehouse.
#[derive(State, Clone, Copy, PartialEq)]
pub(crate) struct Cargo {
    pub(crate) resource: Id<Resource>,
    pub(crate) amount: u32,
}

/// The facet of a template that takes [`Gather`](crate::Gather), with the resources that it gathers.
pub(crate) struct IsHarvester(pub(crate) Filter<Resource>);

/// The facet of a template that brings in resources with no supplies.
pub(crate) struct Earns;

pub(crate) fn is_harvester(simulation: &Simulation, object: ObjectId) -> bool {
    serial::facet::<IsHarvester>(simulation, object).is_some()
}

/// Tells a harvester that it has lost its boxes.
#[derive(State, Clone)]
#[state(name = "Jettison")]
pub(crate) struct DropBoxes;

/// Heard by a dock when a visitor has come up to it.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrived {
    /// The object that has come.
    pub visitor: ObjectId,
}

impl Arrived {
    pub(crate) const fn new(visitor: ObjectId) -> Self {
        Self { visitor }
    }
}

/// The facet of a template that has the dock.
pub(crate) struct RepairsVehicles;

pub(crate) fn would_repair(simulation: &Simulation, dock: ObjectId, visitor: ObjectId) -> bool {
    let teams =
        serial::living_owner(simulation, dock).zip(serial::living_owner(simulation, visitor));
    serial::facet::<RepairsVehicles>(simulation, dock).is_some()
        && simulation.get(dock).is_some_and(serial::is_finished)
        && teams.is_some_and(|(a, b)| simulation.teams().relation(a, b) == Relation::Ally)
        && serial::has(simulation, visitor, kind::VEHICLE)
        && !serial::has(simulation, visitor, kind::AIRCRAFT)
}
