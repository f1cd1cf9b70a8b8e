//! The serial work of sharing out spaces and runways.

use phalanx_core::prelude::*;

use crate::model::{
    Airfield, Apron, Attack, Guard, Stationed, are_allied, assign, can_park, needs_space, refusal,
    serial,
};

/// Tells a jet that the airfield which it was told to enter has room.
#[derive(State, Clone)]
pub(super) struct Summoned;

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
                let found = self.station(simulation, chosen).ok_or(refusal::AIRFIELD_FULL);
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
        let layout = serial::facet::<Airfield>(simulation, home)?;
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

/// An order that it takes up again once it is rearmed.
#[derive(State, Clone, Copy)]
pub(super) enum Pending {
    Guard(Guard),
    Attack(Attack),
}
