//! What becomes of seats when a container or a rider changes template.

use phalanx_core::prelude::*;

use super::leaving::{disembark, eject_riders};
use super::riding::refresh;
use super::tunnel::is_tunnel;
use crate::model::{
    Boarding, ContainInterface, RiderList, RidersChanged, container_of, riders, serial,
};

/// Puts all riders out of a container that is about to be one no longer.
pub(super) fn clear_out(simulation: &mut Simulation, host: ObjectId, new: &Template) {
    if new.hooks::<ContainInterface>().next().is_none() || is_tunnel(simulation, host) {
        eject_riders(simulation, host);
    }
}

/// Whoever is concerned asks for its seat again, and is put out if it gets none.
pub(super) fn follow_change(simulation: &mut Simulation, object: ObjectId, _: &Template) {
    if let Some(host) = container_of(simulation, object) {
        let mut others = riders(simulation, host);
        others.retain(|&other| other != object);
        reseat(simulation, host, object, &others);
        refresh(simulation, host);
    }
    let mut kept = Vec::new();
    for rider in riders(simulation, object) {
        if reseat(simulation, object, rider, &kept) {
            kept.push(rider);
        }
    }
    if !kept.is_empty() {
        refresh(simulation, object);
        serial::send(simulation, object, RidersChanged);
    }
}

/// Tells whether the rider stays.
fn reseat(
    simulation: &mut Simulation,
    host: ObjectId,
    rider: ObjectId,
    others: &[ObjectId],
) -> bool {
    let seat = Boarding::new(simulation, host, rider, others).ask().ok();
    let Some((seat, template)) = seat.zip(simulation.template_of(rider).map(Template::id)) else {
        disembark(simulation, rider, None);
        return false;
    };
    let aboard = simulation.get_mut::<RiderList>(host).into_iter().flat_map(|it| &mut it.riders);
    aboard
        .filter(|each| each.id == rider)
        .for_each(|each| (each.seat, each.template) = (seat, template));
    true
}
