//! Units that are crates themselves: told to `Enter` a vehicle, they are used up on it.

use phalanx_core::Veterancy;
use phalanx_core::prelude::*;

use crate::model::{
    Arsenal, Intruder, Promote, Purpose, Traits, disable, kind, rank, riders, serial, status,
    weapon_condition,
};

fn purpose(simulation: &mut Simulation, visitor: ObjectId, id: ObjectId) -> Option<Purpose> {
    let is_empty = riders(simulation, id).is_empty();
    let can_rise = simulation.get::<Veterancy>(id).is_some_and(|it| it.0 < rank::HEROIC);
    let world = simulation.view();
    let (visitor, vehicle) = (world.object(visitor)?, world.object(id).filter(Seen::is_alive)?);
    if !vehicle.is(kind::VEHICLE) || vehicle.has(status::AIRBORNE_TARGET) {
        return None;
    }
    if vehicle.has(status::UNMANNED) {
        return visitor.is(kind::INFANTRY).then_some(Purpose::Recrew);
    }
    let Intruder { pickup, purpose } = visitor.template().facet()?;
    let (template, relation) = (vehicle.template(), world.relation(visitor.team(), &vehicle));
    let fits = match purpose {
        Purpose::Pilot { .. } => {
            let trains = template.facet::<Traits>().is_some_and(|traits| traits.is_trainable);
            vehicle.team() == visitor.team() && trains && can_rise
        }
        Purpose::CarBomb => {
            let arsenal = template.facet::<std::sync::Arc<Arsenal>>();
            !vehicle.has(status::IS_CARBOMB)
                && arsenal.is_some_and(|all| all.has_set_for(weapon_condition::CARBOMB))
        }
        Purpose::Hijack | Purpose::Recrew => {
            relation == Relation::Enemy && is_empty && !vehicle.is(kind::IMMUNE_TO_CAPTURE)
        }
    };
    (fits && pickup.suits(&vehicle, visitor.team(), world)).then_some(*purpose)
}

/// Tells whether a visitor has business with a target. If it `is_there`, that is done.
pub(crate) fn intrude(
    simulation: &mut Simulation,
    visitor: ObjectId,
    target: ObjectId,
    is_there: bool,
) -> bool {
    let team = serial::living_owner(simulation, visitor);
    let Some((team, purpose)) = team.zip(purpose(simulation, visitor, target)) else {
        return false;
    };
    if !is_there {
        return true;
    }
    match purpose {
        Purpose::Pilot { passes_rank } => {
            let own = simulation.get::<Veterancy>(visitor).map_or(0, |it| it.0.index() as u8);
            serial::tell(simulation, target, Promote(if passes_rank { own } else { 1 }));
        }
        Purpose::CarBomb => {
            serial::set(simulation, target, status::IS_CARBOMB, true);
            serial::set(simulation, target, weapon_condition::CARBOMB, true);
        }
        Purpose::Hijack => serial::set(simulation, target, status::HIJACKED, true),
        Purpose::Recrew => {
            simulation
                .get_mut(target)
                .into_iter()
                .for_each(|it| disable(it, status::UNMANNED, false));
        }
    }
    simulation.change_team(target, team).ok();
    simulation.remove(visitor).is_ok()
}
