//! The classes that change their object's template, and what every object needs after that.

mod update;
mod upgrade;

use phalanx_core::prelude::*;

use crate::map::Map;
use crate::model::{Drive, GameData, cruise_height, kind, serial, set_status, status};

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(update::BecomeUpdate));
    registry.class(class!(upgrade::BecomeUpgrade));
}

pub(super) fn follow_template_changes(setup: &mut Setup<'_>) {
    setup.after_template_change(follow_change);
}

fn follow_change(simulation: &mut Simulation, object: ObjectId, old: &Template) {
    let content = simulation.content().clone();
    let is_powered = serial::has(simulation, object, kind::POWERED);
    let is_short = is_powered && serial::has(simulation, object, status::UNDERPOWERED);
    // This also ends DISABLED, if its last reason has gone with a module.
    set_status(simulation, object, status::UNDERPOWERED, is_short);
    let health = simulation.get::<Health>(object).copied();
    if let Some(((game, health), looks)) =
        content.globals::<GameData>().zip(health).zip(simulation.get_mut(object))
    {
        game.show_damage(health, looks);
    }
    let has_fallen =
        cruise_height(old) > 0.0 && serial::facet::<Drive>(simulation, object).is_none();
    if let Some((at, _)) = serial::pose(simulation, object).filter(|_| has_fallen) {
        let ground = simulation.view().height(at.truncate());
        serial::set_position(simulation, object, at.with_z(ground));
    }
    Map::settle(simulation, object);
}
