//! `ParkingPlaceBehavior`, and the serial work of sharing out spaces and runways.

use phalanx_core::prelude::*;
use phalanx_core::units::PerSecond;

use super::jet::{Parks, Pending};
use crate::production::{Departure, Exit};
use crate::{Item, kind, queue_of, serial};

/// The most spaces that an airfield may have each way.
const MOST: u32 = 64;

/// An airfield's exit. It has a space for each jet, which is taken as the jet is queued, and heals
/// what has landed. Jets that are not in the air die with it.
#[derive(Params, Clone)]
#[params(unused = "ParkInHangars LandingDeckHeightOffset")]
pub(super) struct ParkingPlaceBehavior {
    /// How many spaces share a runway.
    #[param(range = ..=MOST)]
    num_rows: u32,
    /// How many runways there are.
    #[param(range = ..=MOST)]
    num_cols: u32,
    /// Whether a runway takes one jet at a time.
    has_runways: bool,
    /// How high a jet is when it begins to land.
    #[param(range = ..=1e6)]
    pub(super) approach_height: f32,
    /// What landed aircraft regain.
    #[param(key = "HealAmountPerSecond", via = PerSecond)]
    pub(super) healing: f32,
    /// Half its length and half its width.
    #[param(skip)]
    half: Vec2,
    #[param(skip)]
    any_death: DieFilter,
}

/// Spaces are in a line along one side, and runways lie lengthwise on the other. All in the
/// airfield's own frame.
impl ParkingPlaceBehavior {
    fn spaces(&self) -> usize {
        (self.num_rows * self.num_cols) as usize
    }

    /// Whatever has no space uses the pad at the centre.
    pub(super) fn space(&self, space: Option<u32>) -> Vec2 {
        let along = |space| 2.0 * (space as f32 + 0.5) / self.spaces().max(1) as f32 - 1.0;
        space.map_or(Vec2::ZERO, |space| Vec2::new(along(space), 0.55) * self.half)
    }

    fn column(&self, space: u32) -> u32 {
        space % self.num_cols.max(1)
    }

    /// The start and the end of the runway that a space uses.
    pub(super) fn runway(&self, space: Option<u32>) -> [Vec2; 2] {
        let across = (self.column(space.unwrap_or(0)) as f32 + 0.5) / self.num_cols.max(1) as f32;
        [-0.9, 0.9].map(|end| Vec2::new(end, -0.9 * across) * self.half)
    }
}

/// Who has each space and each runway. One who has died or changed sides has it no longer.
#[derive(State, Clone, Default)]
pub(super) struct Apron {
    spaces: Vec<Option<ObjectId>>,
    runways: Vec<Option<ObjectId>>,
}

impl Part for Apron {
    const PUBLISHED: bool = true;
}

impl Apron {
    pub(super) fn space_of(&self, jet: ObjectId) -> Option<u32> {
        self.spaces.iter().position(|&holder| holder == Some(jet)).map(|space| space as u32)
    }

    pub(super) fn has_cleared(&self, jet: ObjectId) -> bool {
        self.runways.is_empty() || self.runways.contains(&Some(jet))
    }
}

impl Module for ParkingPlaceBehavior {
    type State = ();
    type Own<'a> = &'a Apron;

    fn install(&mut self, setup: &mut Setup<'_>) {
        let geometry = setup.geometry();
        self.half = match geometry.solid {
            phalanx_core::Solid::Box => Vec2::new(geometry.major_radius, geometry.minor_radius),
            _ => Vec2::splat(0.7 * geometry.major_radius),
        };
        let runways = if self.has_runways { self.num_cols as usize } else { 0 };
        setup.set_part(Apron { spaces: vec![None; self.spaces()], runways: vec![None; runways] });
        setup.set_facet(self.clone());
        Exit { departure: Departure::Park, ..Exit::default() }.install(setup);
    }
}

/// Tells a jet which airfield is now its own, and whether it is parked there.
#[derive(State, Clone)]
pub(super) struct Stationed {
    pub(super) airfield: ObjectId,
    pub(super) is_parked: bool,
}

/// Tells a jet that the airfield which it was told to enter has room.
#[derive(State, Clone)]
pub(super) struct Summoned;

/// Tells a jet that its airfield has died.
#[derive(State, Clone)]
pub(super) struct Razed;

impl Die for ParkingPlaceBehavior {
    fn filter(&self) -> &DieFilter {
        &self.any_death
    }

    fn die(&self, (): &mut (), apron: &Apron, _: &Hit, cx: &mut Context<'_>) {
        apron.spaces.iter().flatten().for_each(|&jet| cx.send(jet, Razed));
    }
}

fn needs_space(template: &Template) -> bool {
    template.facet::<Parks>().is_some()
        && !template.part::<Flags<Kind>>().is_some_and(|it| it.has(kind::PRODUCED_AT_HELIPAD))
}

fn are_allied(simulation: &Simulation, a: ObjectId, b: ObjectId) -> bool {
    let teams = serial::living_owner(simulation, a).zip(serial::living_owner(simulation, b));
    teams.is_some_and(|(a, b)| simulation.teams().relation(a, b) == Relation::Ally)
}

fn free_spaces(simulation: &Simulation, airfield: ObjectId) -> impl Iterator<Item = usize> {
    let spaces = simulation.get::<Apron>(airfield).into_iter().flat_map(|apron| &apron.spaces);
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
    simulation.get::<Apron>(airfield).is_none()
        || !needs_space(wanted)
        || free_spaces(simulation, airfield).count()
            > queue_of(simulation, airfield).into_iter().filter(is_jet).count()
}

fn assign(simulation: &mut Simulation, airfield: ObjectId, jet: ObjectId) -> Option<u32> {
    let space = free_spaces(simulation, airfield).next()?;
    simulation.get_mut::<Apron>(airfield)?.spaces[space] = Some(jet);
    Some(space as u32)
}

/// Puts a new jet in a space, and tells whether it is one that takes any.
pub(crate) fn park_new(simulation: &mut Simulation, airfield: ObjectId, jet: ObjectId) -> bool {
    let mut park = || {
        simulation.template_of(jet).filter(|template| needs_space(template))?;
        let (space, (at, heading)) =
            (assign(simulation, airfield, jet)?, serial::pose(simulation, airfield)?);
        let place = serial::facet::<ParkingPlaceBehavior>(simulation, airfield)?.space(Some(space));
        serial::put(simulation, jet, at + heading.rotate(place).extend(0.0));
        simulation.get_mut::<Heading>(jet)?.0 = -heading.perp();
        serial::tell(simulation, jet, Stationed { airfield, is_parked: true });
        Some(())
    };
    park().is_some()
}

/// What a jet asks of the airfields.
#[derive(State, Clone)]
pub(super) struct Tower {
    pub(super) jet: ObjectId,
    pub(super) home: Option<ObjectId>,
    pub(super) wish: Wish,
}

#[derive(State, Clone, Copy)]
pub(super) enum Wish {
    /// A space at this airfield, or else at the nearest that has one.
    Space(Option<ObjectId>),
    Runway,
    LeaveRunway,
    LeaveSpace,
    Resume(Pending),
}

impl Effect for Tower {
    fn apply(&self, simulation: &mut Simulation) {
        match self.wish {
            Wish::Space(None) => drop(self.station(simulation, None)),
            Wish::Space(chosen) => {
                let found = self.station(simulation, chosen).ok_or("the airfield has no room");
                if found.is_ok() && simulation.accept_order(self.jet) {
                    serial::tell(simulation, self.jet, Summoned);
                }
                serial::answer(simulation, self.jet, found);
            }
            Wish::Resume(Pending::Guard(order)) => serial::enjoin(simulation, self.jet, order),
            Wish::Resume(Pending::Attack(order)) => serial::enjoin(simulation, self.jet, order),
            Wish::Runway => drop(self.clear_for_runway(simulation)),
            Wish::LeaveRunway => self.vacate(simulation, false),
            Wish::LeaveSpace => self.vacate(simulation, true),
        }
    }
}

impl Tower {
    fn vacate(&self, simulation: &mut Simulation, space_too: bool) {
        let Some(apron) = self.home.and_then(|home| simulation.get_mut::<Apron>(home)) else {
            return;
        };
        let spaces = apron.spaces.iter_mut().filter(|_| space_too);
        for holder in apron.runways.iter_mut().chain(spaces) {
            holder.take_if(|holder| *holder == self.jet);
        }
    }

    fn clear_for_runway(&self, simulation: &mut Simulation) -> Option<()> {
        let home = self.home?;
        let apron = simulation.get::<Apron>(home)?;
        let layout = serial::facet::<ParkingPlaceBehavior>(simulation, home)?;
        let column = layout.column(apron.space_of(self.jet).unwrap_or(0)) as usize;
        if apron.runways.get(column)?.is_none_or(|holder| !are_allied(simulation, home, holder)) {
            simulation.get_mut::<Apron>(home)?.runways[column] = Some(self.jet);
        }
        Some(())
    }

    fn station(&self, simulation: &mut Simulation, chosen: Option<ObjectId>) -> Option<()> {
        let (jet, (at, _)) =
            (simulation.template_of(self.jet)?, serial::pose(simulation, self.jet)?);
        let has_space =
            |id| simulation.get::<Apron>(id).is_some_and(|it| it.space_of(self.jet).is_some());
        let suits = |&id: &ObjectId| {
            chosen.is_none_or(|chosen| chosen == id)
                && are_allied(simulation, id, self.jet)
                && simulation.get(id).is_some_and(serial::stands)
                && (has_space(id) || can_park(simulation, id, jet))
        };
        let distance =
            |&id: &ObjectId| serial::pose(simulation, id).map_or(0.0, |it| it.0.distance(at));
        let kinds = simulation.spawned_templates().filter(|each| each.part::<Apron>().is_some());
        let all = kinds.flat_map(|template| simulation.objects_of(template.id()));
        let airfield = all.filter(suits).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        if needs_space(jet) && !has_space(airfield) {
            self.vacate(simulation, true);
            assign(simulation, airfield, self.jet)?;
        }
        serial::tell(simulation, self.jet, Stationed { airfield, is_parked: false });
        Some(())
    }
}
