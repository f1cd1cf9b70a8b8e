//! Units that are crates themselves: told to `Enter` a vehicle or a structure, they are used up on it.

use std::sync::Arc;

use phalanx_core::Veterancy;
use phalanx_core::prelude::*;

use crate::model::{
    Arsenal, EjectsPilot, Hijacked, Infiltrates, Infiltration, Ladder, NeedsRider, Promote,
    RidesAlong, Takeover, TakesOverVehicles, Traits, can_rise, kind, riders, serial, set_status,
    status, weapon_condition,
};

fn takeover(simulation: &mut Simulation, visitor: ObjectId, id: ObjectId) -> Option<Takeover> {
    let is_empty = riders(simulation, id).is_empty();
    let can_rise = can_rise(simulation, id);
    let world = simulation.view();
    let (visitor, vehicle) = (world.object(visitor)?, world.object(id).filter(Seen::is_alive)?);
    if !vehicle.is(kind::VEHICLE) || vehicle.has(status::AIRBORNE_TARGET) {
        return None;
    }
    if vehicle.has(status::UNMANNED) {
        let can_drive = visitor.is(kind::INFANTRY) && !visitor.is(kind::REJECT_UNMANNED);
        return (can_drive && vehicle.template().facet::<NeedsRider>().is_none())
            .then_some(Takeover::Recrew);
    }
    let TakesOverVehicles { pickup, takeover } = visitor.template().facet()?;
    let (template, relation) = (vehicle.template(), world.relation(visitor.team(), &vehicle));
    let fits = match takeover {
        Takeover::Pilot { .. } => {
            let trains = template.facet::<Traits>().is_some_and(|traits| traits.is_trainable);
            vehicle.team() == visitor.team() && trains && can_rise
        }
        Takeover::CarBomb => {
            let arsenal = template.facet::<std::sync::Arc<Arsenal>>();
            !vehicle.has(status::IS_CARBOMB)
                && arsenal.is_some_and(|all| all.has_set_for(weapon_condition::CARBOMB))
        }
        Takeover::Hijack | Takeover::Recrew => {
            relation == Relation::Enemy && is_empty && !vehicle.is(kind::IMMUNE_TO_CAPTURE)
        }
    };
    (fits && pickup.suits(&vehicle, visitor.team(), world)).then_some(*takeover)
}

/// Tells whether a visitor has business with a target. If it `is_there`, that is done.
pub(crate) fn take_over(
    simulation: &mut Simulation,
    visitor: ObjectId,
    target: ObjectId,
    is_there: bool,
) -> bool {
    let team = serial::living_owner(simulation, visitor);
    let Some((team, takeover)) = team.zip(takeover(simulation, visitor, target)) else {
        return false;
    };
    if !is_there {
        return true;
    }
    match takeover {
        Takeover::Pilot { passes_rank } => {
            let own = simulation
                .get::<Veterancy>(visitor)
                .map_or(0, |it| Ladder::of(simulation.content()).level(it.0) as u8);
            serial::send(simulation, target, Promote(if passes_rank { own } else { 1 }));
        }
        Takeover::CarBomb => {
            serial::set(simulation, target, status::IS_CARBOMB, true);
            serial::set(simulation, target, weapon_condition::CARBOMB, true);
        }
        Takeover::Hijack => serial::set(simulation, target, status::HIJACKED, true),
        Takeover::Recrew => set_status(simulation, target, status::UNMANNED, false),
    }
    simulation.change_team(target, team).ok();
    let stays = serial::facet::<RidesAlong>(simulation, visitor).is_some()
        && serial::facet::<EjectsPilot>(simulation, target).is_some();
    if stays && matches!(takeover, Takeover::Hijack) {
        serial::send(simulation, visitor, Hijacked(target));
    } else {
        simulation.remove(visitor).ok();
    }
    true
}

/// Like [`take_over`], for a structure.
pub(super) fn infiltrate(
    simulation: &mut Simulation,
    visitor: ObjectId,
    target: ObjectId,
    is_there: bool,
) -> bool {
    let mut find = || {
        let team = serial::living_owner(simulation, visitor)?;
        serial::facet::<Infiltrates>(simulation, visitor)?;
        let world = simulation.view();
        let structure =
            world.object(target).filter(|it| world.relation(team, it) == Relation::Enemy)?;
        let fits = |it: &&Infiltration| {
            structure.kinds().has_any(&it.kinds)
                && !it.spared.is_some_and(|kind| structure.is(kind))
                && it.pickup.suits(&structure, team, world)
        };
        Some(Arc::clone(
            &world.object(visitor)?.template().facet::<Infiltrates>()?.0.iter().find(fits)?.harm,
        ))
    };
    let Some(harm) = find() else { return false };
    if is_there {
        harm.inflict(simulation, visitor, target);
        simulation.remove(visitor).ok();
    }
    true
}
