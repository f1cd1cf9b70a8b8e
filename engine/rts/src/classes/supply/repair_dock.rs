//! `RepairDockUpdate`.

use phalanx_core::Maker;
use phalanx_core::prelude::*;

use super::dock::{Departed, DockLine, DockQueue};
use crate::model::{RepairsVehicles, damage, kind, serial};

/// How many cells from their vehicle drones are repaired with it.
const DRONE_CELLS: f32 = 50.0;

/// Repairs its allies' ground vehicles and their drones, one vehicle at a time.
#[derive(Params)]
pub(super) struct RepairDockUpdate {
    #[param(flatten)]
    queue: DockQueue,
    /// How long a visit takes, however much is missing.
    time_for_full_heal: Ticks,
}

/// Who is being served, and what it gains in a tick.
#[derive(State, Clone, Default)]
pub(super) struct Service(Option<(ObjectId, f32)>);

impl Module for RepairDockUpdate {
    type State = Service;
    type Own<'a> = &'a DockLine;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(RepairsVehicles);
        self.queue.attach(setup);
        setup.wake_on::<DockLine>();
    }
}

impl Update for RepairDockUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        Service(service): &mut Service,
        line: &DockLine,
        cx: &mut Context<'_>,
    ) -> Sleep {
        service.take_if(|(served, _)| line.visitors.first() != Some(served));
        let Some(&visitor) = line.visitors.first() else { return Sleep::Forever };
        let missing = cx.world().get::<Health>(visitor).map_or(0.0, |it| it.max - it.current);
        if missing > 0.0 {
            let rate = missing / self.time_for_full_heal.0.max(1) as f32;
            cx.send(visitor, Hit::new(service.get_or_insert((visitor, rate)).1, damage::HEALING));
        } else {
            cx.defer(HealDrones(visitor));
            cx.send(cx.id(), Departed(visitor));
        }
        Sleep::NONE
    }
}

/// Makes whole the drones of a vehicle that has been served.
#[derive(State, Clone)]
#[state(name = "MendDrones")]
pub(super) struct HealDrones(ObjectId);

impl Effect for HealDrones {
    fn apply(&self, simulation: &mut Simulation) {
        let Some((at, _)) = serial::pose(simulation, self.0) else { return };
        let reach = DRONE_CELLS * simulation.content().scale().cell;
        let drones = simulation.view().near(at.truncate(), reach).kind(kind::DRONE, true).ids();
        let drones: Vec<_> = drones.collect();
        let is_its =
            |&id: &ObjectId| simulation.get::<Maker>(id).is_some_and(|it| it.0 == Some(self.0));
        for drone in drones.into_iter().filter(is_its).collect::<Vec<_>>() {
            let missing = simulation.get::<Health>(drone).map_or(0.0, |it| it.max - it.current);
            if missing > 0.0 {
                serial::send(simulation, drone, Hit::new(missing, damage::HEALING));
            }
        }
    }
}
