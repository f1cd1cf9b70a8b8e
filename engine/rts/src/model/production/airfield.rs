//! An airfield's spaces and runways, which factories and jets both use.

use phalanx_core::prelude::*;
use phalanx_core::units::PerSecond;

use super::item::Item;
use super::queue::queue_of;
use crate::model::keywords::kind;
use crate::model::serial;

/// The most spaces that an airfield may have each way.
const MOST: u32 = 64;

/// The facet of a template that has parking spaces.
#[derive(Params, Clone)]
#[params(unused = "ParkInHangars LandingDeckHeightOffset")]
pub(crate) struct Airfield {
    /// How many spaces share a runway.
    #[param(range = ..=MOST)]
    num_rows: u32,
    /// How many runways there are.
    #[param(range = ..=MOST)]
    pub(crate) num_cols: u32,
    /// Whether a runway takes one jet at a time.
    pub(crate) has_runways: bool,
    /// How high a jet is when it begins to land.
    #[param(range = ..=1e6)]
    pub(crate) approach_height: f32,
    /// What landed aircraft regain.
    #[param(key = "HealAmountPerSecond", via = PerSecond)]
    pub(crate) healing: f32,
    /// Half its length and half its width.
    #[param(skip)]
    pub(crate) half: Vec2,
}

/// Spaces are in a line along one side, and runways lie lengthwise on the other. All in the
/// airfield's own frame.
impl Airfield {
    pub(crate) fn spaces(&self) -> usize {
        (self.num_rows * self.num_cols) as usize
    }

    /// Whatever has no space uses the pad at the centre.
    pub(crate) fn space(&self, space: Option<u32>) -> Vec2 {
        let along = |space| 2.0 * (space as f32 + 0.5) / self.spaces().max(1) as f32 - 1.0;
        space.map_or(Vec2::ZERO, |space| Vec2::new(along(space), 0.55) * self.half)
    }

    pub(crate) fn column(&self, space: u32) -> u32 {
        space % self.num_cols.max(1)
    }

    /// The start and the end of the runway that a space uses.
    pub(crate) fn runway(&self, space: Option<u32>) -> [Vec2; 2] {
        let across = (self.column(space.unwrap_or(0)) as f32 + 0.5) / self.num_cols.max(1) as f32;
        [-0.9, 0.9].map(|end| Vec2::new(end, -0.9 * across) * self.half)
    }
}

/// Who has each space and each runway. One who has died or changed sides has it no longer.
#[derive(State, Clone, Default)]
#[state(name = "Apron")]
pub(crate) struct ParkingSpaces {
    pub(crate) spaces: Vec<Option<ObjectId>>,
    pub(crate) runways: Vec<Option<ObjectId>>,
}

impl Part for ParkingSpaces {
    const PUBLISHED: bool = true;

    fn carry_over(&mut self, _: &Self, new_start: &Self) {
        self.spaces.resize(new_start.spaces.len(), None);
        self.runways.resize(new_start.runways.len(), None);
    }
}

impl ParkingSpaces {
    pub(crate) fn space_of(&self, jet: ObjectId) -> Option<u32> {
        self.spaces.iter().position(|&holder| holder == Some(jet)).map(|space| space as u32)
    }

    pub(crate) fn has_cleared(&self, jet: ObjectId) -> bool {
        self.runways.is_empty() || self.runways.contains(&Some(jet))
    }
}

/// Tells a jet which airfield is now its own, and whether it is parked there.
#[derive(State, Clone)]
#[state(name = "Stationed")]
pub(crate) struct AirfieldAssigned {
    pub(crate) airfield: ObjectId,
    pub(crate) is_parked: bool,
}

/// Tells a jet that its airfield has died.
#[derive(State, Clone)]
#[state(name = "Razed")]
pub(crate) struct AirfieldDestroyed;

pub(crate) fn needs_space(template: &Template) -> bool {
    template.facet::<UsesAirfield>().is_some()
        && !template.part::<Flags<Kind>>().is_some_and(|it| it.has(kind::PRODUCED_AT_HELIPAD))
}

pub(crate) fn are_allied(simulation: &Simulation, a: ObjectId, b: ObjectId) -> bool {
    let teams = serial::living_owner(simulation, a).zip(serial::living_owner(simulation, b));
    teams.is_some_and(|(a, b)| simulation.teams().relation(a, b) == Relation::Ally)
}

fn free_spaces(simulation: &Simulation, airfield: ObjectId) -> impl Iterator<Item = usize> {
    let spaces =
        simulation.get::<ParkingSpaces>(airfield).into_iter().flat_map(|parking| &parking.spaces);
    let is_free =
        move |holder: &Option<_>| holder.is_none_or(|it| !are_allied(simulation, airfield, it));
    spaces.enumerate().filter(move |(_, holder)| is_free(holder)).map(|(space, _)| space)
}

/// Whether a factory has room for one more of a template, beside what it has queued.
pub(crate) fn can_park(simulation: &Simulation, airfield: ObjectId, wanted: &Template) -> bool {
    let is_jet = |(item, _): &(Item, f32)| match *item {
        Item::Unit(id) => simulation.content().template(id).is_some_and(needs_space),
        _ => false,
    };
    simulation.get::<ParkingSpaces>(airfield).is_none()
        || !needs_space(wanted)
        || free_spaces(simulation, airfield).count()
            > queue_of(simulation, airfield).into_iter().filter(is_jet).count()
}

pub(crate) fn assign(
    simulation: &mut Simulation,
    airfield: ObjectId,
    jet: ObjectId,
) -> Option<u32> {
    let space = free_spaces(simulation, airfield).next()?;
    simulation.get_mut::<ParkingSpaces>(airfield)?.spaces[space] = Some(jet);
    Some(space as u32)
}

/// Puts a new jet in a space, and tells whether it is one that takes any.
pub(crate) fn park_new(simulation: &mut Simulation, airfield: ObjectId, jet: ObjectId) -> bool {
    let mut park = || {
        simulation.template_of(jet).filter(|template| needs_space(template))?;
        let (space, (at, heading)) =
            (assign(simulation, airfield, jet)?, serial::pose(simulation, airfield)?);
        let place = serial::facet::<Airfield>(simulation, airfield)?.space(Some(space));
        serial::set_position(simulation, jet, at + heading.rotate(place).extend(0.0));
        simulation.get_mut::<Heading>(jet)?.0 = -heading.perp();
        serial::send(simulation, jet, AirfieldAssigned { airfield, is_parked: true });
        Some(())
    };
    park().is_some()
}

/// The facet of a template that lands at airfields.
pub(crate) struct UsesAirfield;
