//! The serial work of sharing out spaces and runways.

use phalanx_core::prelude::*;

use crate::model::{
    Airfield, AirfieldAssigned, Attack, Escort, Guard, ParkingSpaces, Patrol, are_allied, assign,
    can_park, needs_space, refusal, serial,
};

/// Tells a jet that the airfield which it was told to enter has room.
#[derive(State, Clone)]
#[state(name = "Summoned")]
pub(super) struct LandingAccepted;

/// What a jet asks of the airfields.
#[derive(State, Clone)]
#[state(name = "Tower")]
pub(super) struct AirfieldRequest {
    pub(super) jet: ObjectId,
    pub(super) home: Option<ObjectId>,
    #[state(name = "wish")]
    pub(super) action: AirfieldAction,
}

#[derive(State, Clone, Copy)]
#[state(name = "Wish")]
pub(super) enum AirfieldAction {
    /// A space at this airfield, or else at the nearest that has one.
    Space(Option<ObjectId>),
    Runway,
    LeaveRunway,
    LeaveSpace,
    Resume(Pending),
}

impl Effect for AirfieldRequest {
    fn apply(&self, simulation: &mut Simulation) {
        match self.action {
            AirfieldAction::Space(None) => drop(self.find_airfield(simulation, None)),
            AirfieldAction::Space(chosen) => {
                let found = self.find_airfield(simulation, chosen).ok_or(refusal::AIRFIELD_FULL);
                if found.is_ok() && simulation.accept_order(self.jet) {
                    serial::send(simulation, self.jet, LandingAccepted);
                }
                serial::refuse_if_failed(simulation, self.jet, found);
            }
            AirfieldAction::Resume(Pending::Guard(order)) => {
                serial::queue_order(simulation, self.jet, order)
            }
            AirfieldAction::Resume(Pending::Attack(order)) => {
                serial::queue_order(simulation, self.jet, order)
            }
            AirfieldAction::Resume(Pending::Patrol(order)) => {
                serial::queue_order(simulation, self.jet, order)
            }
            AirfieldAction::Resume(Pending::Escort(order)) => {
                serial::queue_order(simulation, self.jet, order)
            }
            AirfieldAction::Runway => drop(self.clear_for_runway(simulation)),
            AirfieldAction::LeaveRunway => self.vacate(simulation, false),
            AirfieldAction::LeaveSpace => self.vacate(simulation, true),
        }
    }
}

impl AirfieldRequest {
    fn vacate(&self, simulation: &mut Simulation, space_too: bool) {
        let Some(parking) = self.home.and_then(|home| simulation.get_mut::<ParkingSpaces>(home))
        else {
            return;
        };
        let spaces = parking.spaces.iter_mut().filter(|_| space_too);
        for holder in parking.runways.iter_mut().chain(spaces) {
            holder.take_if(|holder| *holder == self.jet);
        }
    }

    fn clear_for_runway(&self, simulation: &mut Simulation) -> Option<()> {
        let home = self.home?;
        let parking = simulation.get::<ParkingSpaces>(home)?;
        let layout = serial::facet::<Airfield>(simulation, home)?;
        let column = layout.column(parking.space_of(self.jet).unwrap_or(0)) as usize;
        if parking.runways.get(column)?.is_none_or(|holder| !are_allied(simulation, home, holder)) {
            simulation.get_mut::<ParkingSpaces>(home)?.runways[column] = Some(self.jet);
        }
        Some(())
    }

    fn find_airfield(&self, simulation: &mut Simulation, chosen: Option<ObjectId>) -> Option<()> {
        let (jet, (at, _)) =
            (simulation.template_of(self.jet)?, serial::pose(simulation, self.jet)?);
        let has_space = |id| {
            simulation.get::<ParkingSpaces>(id).is_some_and(|it| it.space_of(self.jet).is_some())
        };
        let suits = |&id: &ObjectId| {
            chosen.is_none_or(|chosen| chosen == id)
                && are_allied(simulation, id, self.jet)
                && simulation.get(id).is_some_and(serial::is_finished)
                && (has_space(id) || can_park(simulation, id, jet))
        };
        let distance =
            |&id: &ObjectId| serial::pose(simulation, id).map_or(0.0, |it| it.0.distance(at));
        let kinds =
            simulation.spawned_templates().filter(|each| each.part::<ParkingSpaces>().is_some());
        let all = kinds.flat_map(|template| simulation.objects_of(template.id()));
        let airfield = all.filter(suits).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        if needs_space(jet) && !has_space(airfield) {
            self.vacate(simulation, true);
            assign(simulation, airfield, self.jet)?;
        }
        serial::send(simulation, self.jet, AirfieldAssigned { airfield, is_parked: false });
        Some(())
    }
}

/// An order that it takes up again once it is rearmed.
#[derive(State, Clone, Copy)]
pub(super) enum Pending {
    Guard(Guard),
    Attack(Attack),
    Patrol(Patrol),
    Escort(Escort),
}
