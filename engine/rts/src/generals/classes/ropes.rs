//! Rappelling. Whoever is on a rope is still a rider, exposed and further down with each tick.

use phalanx_core::math;
use phalanx_core::prelude::*;

use crate::classes::{disembark, embark, refresh};
use crate::model::{RiderList, Seat, condition, riders, serial};
use crate::paths::{free_place, nearest_open};

/// A rider who lands on a roof kills up to so many of the enemies inside, and dies if it does.
const MOST_KILLED: usize = 2;

/// One tick of a combat drop.
#[derive(State, Clone)]
#[state(name = "Lower")]
pub(super) struct RappelStep {
    pub(super) host: ObjectId,
    pub(super) building: Option<ObjectId>,
    /// The riders who start down now, each with the number of its rope.
    pub(super) starting: Vec<(u32, ObjectId)>,
    pub(crate) speed: f32,
}

impl Effect for RappelStep {
    fn apply(&self, simulation: &mut Simulation) {
        self.carry_out(simulation);
    }
}

impl RappelStep {
    fn carry_out(&self, simulation: &mut Simulation) -> Option<()> {
        let (at, heading) = serial::pose(simulation, self.host)?;
        let spread = simulation.template_of(self.host)?.radius() / 2.0;
        let building = self.building.filter(|&id| serial::living_owner(simulation, id).is_some());
        let roof = building.and_then(|id| {
            Some(serial::pose(simulation, id)?.0.z + simulation.template_of(id)?.geometry().height)
        });
        let floor = roof.unwrap_or(simulation.view().height(at.truncate()));

        let mut down = Vec::new();
        for rider in &mut simulation.get_mut::<RiderList>(self.host)?.riders {
            if let Some(&(rope, _)) = self.starting.iter().find(|(_, id)| *id == rider.id) {
                let side = heading.rotate(math::direction(0.8 + 1.6 * rope as f32));
                (rider.is_on_rope, rider.offset) = (true, (side * spread).extend(0.0));
                rider.seat = Seat { exposed: true, armed: false };
            } else if rider.is_on_rope {
                rider.offset.z -= self.speed;
                if at.z + rider.offset.z <= floor {
                    down.push((rider.id, (at + rider.offset).truncate()));
                }
            }
        }
        refresh(simulation, self.host);
        for &(_, rider) in &self.starting {
            serial::set(simulation, rider, condition::RAPPELLING, true);
        }
        for (rider, place) in down {
            touch_down(simulation, rider, [place, at.truncate()], building);
        }
        Some(())
    }
}

fn touch_down(
    simulation: &mut Simulation,
    rider: ObjectId,
    [place, below_host]: [Vec2; 2],
    building: Option<ObjectId>,
) -> Option<()> {
    let (template, team) = (simulation.template_of(rider)?.id(), *simulation.get(rider)?);
    let world = simulation.view();
    let template = world.content().template(template)?;
    let free = free_place(world, template, team, place, below_host);
    let place = free.or_else(|| nearest_open(world, template, place)).unwrap_or(place);
    let place = place.extend(world.height(place));
    disembark(simulation, rider, Some(place));

    let (building, team) = (building?, serial::living_owner(simulation, rider)?);
    let mut enemies = riders(simulation, building);
    enemies.retain(|&id| {
        simulation
            .get(id)
            .is_some_and(|&it| simulation.teams().relation(team, it) == Relation::Enemy)
    });
    enemies.truncate(MOST_KILLED);
    for &enemy in &enemies {
        disembark(simulation, enemy, None);
        serial::send(simulation, enemy, Hit::kill().by(Some(rider), team));
    }
    if enemies.len() == MOST_KILLED {
        serial::send(simulation, rider, Hit::kill());
        return Some(());
    }
    embark(simulation, building, rider).ok()
}
