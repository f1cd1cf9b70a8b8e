//! The serial work of sharing out spaces and runways.

use phalanx_core::prelude::*;

use super::airfields::Airfields;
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
            AirfieldAction::Space(None) => Homeless::join(self.clone(), simulation),
            AirfieldAction::Space(Some(chosen)) => {
                let found = self
                    .can_land_at(chosen, simulation)
                    .then(|| self.station(chosen, simulation))
                    .flatten()
                    .ok_or(refusal::AIRFIELD_FULL);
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

    fn has_space_at(&self, airfield: ObjectId, simulation: &Simulation) -> bool {
        simulation.get::<ParkingSpaces>(airfield).is_some_and(|it| it.space_of(self.jet).is_some())
    }

    fn can_land_at(&self, airfield: ObjectId, simulation: &Simulation) -> bool {
        let has_room = || {
            simulation.template_of(self.jet).is_some_and(|jet| can_park(simulation, airfield, jet))
        };
        simulation.get::<ParkingSpaces>(airfield).is_some()
            && are_allied(simulation, airfield, self.jet)
            && simulation.get(airfield).is_some_and(serial::is_finished)
            && (self.has_space_at(airfield, simulation) || has_room())
    }

    fn station(&self, airfield: ObjectId, simulation: &mut Simulation) -> Option<()> {
        if needs_space(simulation.template_of(self.jet)?)
            && !self.has_space_at(airfield, simulation)
        {
            self.vacate(simulation, true);
            assign(simulation, airfield, self.jet)?;
        }
        serial::send(simulation, self.jet, AirfieldAssigned { airfield, is_parked: false });
        Some(())
    }
}

/// The jets that will take any airfield. They are served together, so that the airfields are gone
/// through once.
#[derive(State, Clone, Default)]
pub(super) struct Homeless(Vec<AirfieldRequest>);

impl WorldModule<Simulation> for Homeless {}

impl Homeless {
    fn join(request: AirfieldRequest, simulation: &mut Simulation) {
        let Ok(Self(waiting)) = simulation.modules_mut().request() else { return };
        waiting.push(request);
        if waiting.len() == 1 {
            simulation.defer(Ticks(0), HouseJets).ok();
        }
    }
}

/// Gives each of the [`Homeless`] the nearest airfield that has room.
#[derive(State, Clone)]
pub(super) struct HouseJets;

impl Effect for HouseJets {
    fn apply(&self, simulation: &mut Simulation) {
        let Some(Homeless(waiting)) = simulation.modules_mut().get_mut() else { return };
        let waiting = std::mem::take(waiting);
        // Those who need a space have lists of their own, from which the full ones are dropped.
        let all = Airfields::all(simulation);
        let mut lists = [all.clone(), all];
        for request in waiting {
            let Some(jet) = simulation.template_of(request.jet) else { continue };
            let own = request.home.filter(|&home| {
                request.has_space_at(home, simulation) && request.can_land_at(home, simulation)
            });
            let list = &mut lists[usize::from(needs_space(jet))];
            let has_room = |airfield| can_park(simulation, airfield, jet);
            if let Some(airfield) =
                own.or_else(|| list.nearest_to(request.jet, simulation, has_room))
            {
                request.station(airfield, simulation);
            }
        }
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
