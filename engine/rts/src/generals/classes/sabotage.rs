//! The classes of a saboteur. Told to `Enter` an enemy structure that one of them takes, it is used up.

use std::sync::Arc;

use phalanx_core::prelude::*;

use super::spy_vision::JamSpying;
use crate::model::{
    Blackout, Harm, Infiltrates, Infiltration, Pickup, RestartInterval, SetTimedFlag, Steal,
    damage, death_type, reload_powers, serial,
};

macro_rules! saboteur {
    ($class:ty, $kinds:literal) => {
        impl Module for $class {
            type State = ();
            type Own<'a> = ();

            fn install(&mut self, setup: &mut Setup<'_>) {
                enlist(self.pickup.clone(), $kinds, Arc::new(self.clone()), setup);
            }
        }
    };
}

fn enlist(pickup: Pickup, kinds: &str, harm: Arc<dyn Harm>, setup: &mut Setup<'_>) {
    let mut all = setup.facet::<Infiltrates>().cloned().unwrap_or_default();
    let kinds = kinds.split_whitespace().filter_map(|name| setup.find(name)).collect();
    all.0.push(Infiltration { pickup, kinds, spared: setup.find("AIRCRAFT_CARRIER"), harm });
    setup.set_facet(all);
}

fn owner(simulation: &Simulation, object: ObjectId) -> Team {
    simulation.get(object).copied().unwrap_or_default()
}

fn steal(simulation: &mut Simulation, thief: ObjectId, victim: ObjectId, amount: u32) {
    Steal { from: owner(simulation, victim), to: owner(simulation, thief), amount }
        .apply(simulation);
}

/// Leaves the owner of an FS_POWER structure without any power.
#[derive(Params, Clone)]
pub(super) struct SabotagePowerPlantCrateCollide {
    #[param(flatten)]
    pickup: Pickup,
    /// How long that lasts.
    sabotage_power_duration: Ticks,
}

saboteur!(SabotagePowerPlantCrateCollide, "FS_POWER");

impl Harm for SabotagePowerPlantCrateCollide {
    fn inflict(&self, simulation: &mut Simulation, _: ObjectId, structure: ObjectId) {
        Blackout(owner(simulation, structure), self.sabotage_power_duration).apply(simulation);
    }
}

/// Disables an FS_BARRACKS, an FS_WARFACTORY or an FS_AIRFIELD.
#[derive(Params, Clone)]
pub(super) struct SabotageMilitaryFactoryCrateCollide {
    #[param(flatten)]
    pickup: Pickup,
    /// How long that lasts.
    sabotage_duration: Ticks,
}

saboteur!(SabotageMilitaryFactoryCrateCollide, "FS_BARRACKS FS_WARFACTORY FS_AIRFIELD");

impl Harm for SabotageMilitaryFactoryCrateCollide {
    fn inflict(&self, simulation: &mut Simulation, _: ObjectId, structure: ObjectId) {
        SetTimedFlag::jam(structure, self.sabotage_duration).apply(simulation);
    }
}

/// Steals money from the owner of an FS_SUPPLY_CENTER.
#[derive(Params, Clone)]
pub(super) struct SabotageSupplyCenterCrateCollide {
    #[param(flatten)]
    pickup: Pickup,
    /// How much it steals, if there is so much.
    steal_cash_amount: u32,
}

saboteur!(SabotageSupplyCenterCrateCollide, "FS_SUPPLY_CENTER");

impl Harm for SabotageSupplyCenterCrateCollide {
    fn inflict(&self, simulation: &mut Simulation, visitor: ObjectId, structure: ObjectId) {
        steal(simulation, visitor, structure, self.steal_cash_amount);
    }
}

/// Steals money from the owner of an FS_SUPPLY_DROPZONE, which starts its interval afresh.
#[derive(Params, Clone)]
pub(super) struct SabotageSupplyDropzoneCrateCollide {
    #[param(flatten)]
    pickup: Pickup,
    /// How much it steals, if there is so much.
    steal_cash_amount: u32,
}

saboteur!(SabotageSupplyDropzoneCrateCollide, "FS_SUPPLY_DROPZONE");

impl Harm for SabotageSupplyDropzoneCrateCollide {
    fn inflict(&self, simulation: &mut Simulation, visitor: ObjectId, structure: ObjectId) {
        steal(simulation, visitor, structure, self.steal_cash_amount);
        serial::send(simulation, structure, RestartInterval);
    }
}

/// Has the powers of a COMMANDCENTER start their reload afresh.
#[derive(Params, Clone)]
pub(super) struct SabotageCommandCenterCrateCollide {
    #[param(flatten)]
    pickup: Pickup,
}

saboteur!(SabotageCommandCenterCrateCollide, "COMMANDCENTER");

impl Harm for SabotageCommandCenterCrateCollide {
    fn inflict(&self, simulation: &mut Simulation, _: ObjectId, structure: ObjectId) {
        reload_powers(simulation, structure);
    }
}

/// Has the powers of an FS_SUPERWEAPON or an FS_STRATEGY_CENTER start their reload afresh.
#[derive(Params, Clone)]
pub(super) struct SabotageSuperweaponCrateCollide {
    #[param(flatten)]
    pickup: Pickup,
}

saboteur!(SabotageSuperweaponCrateCollide, "FS_SUPERWEAPON FS_STRATEGY_CENTER");

impl Harm for SabotageSuperweaponCrateCollide {
    fn inflict(&self, simulation: &mut Simulation, _: ObjectId, structure: ObjectId) {
        reload_powers(simulation, structure);
    }
}

/// Disables an FS_INTERNET_CENTER and its riders, and stops all of its owner's from spying.
#[derive(Params, Clone)]
pub(super) struct SabotageInternetCenterCrateCollide {
    #[param(flatten)]
    pickup: Pickup,
    /// How long that lasts.
    sabotage_duration: Ticks,
}

saboteur!(SabotageInternetCenterCrateCollide, "FS_INTERNET_CENTER");

impl Harm for SabotageInternetCenterCrateCollide {
    fn inflict(&self, simulation: &mut Simulation, _: ObjectId, structure: ObjectId) {
        SetTimedFlag::jam(structure, self.sabotage_duration).apply(simulation);
        let kind = simulation.content().find("FS_INTERNET_CENTER");
        let all = serial::owned(simulation, owner(simulation, structure), |it| {
            kind.is_some_and(|kind| serial::is_kind(it, kind))
        });
        simulation.send(all, JamSpying(self.sabotage_duration)).ok();
    }
}

/// Blows up an FS_FAKE structure.
#[derive(Params, Clone)]
pub(super) struct SabotageFakeBuildingCrateCollide {
    #[param(flatten)]
    pickup: Pickup,
}

saboteur!(SabotageFakeBuildingCrateCollide, "FS_FAKE");

impl Harm for SabotageFakeBuildingCrateCollide {
    fn inflict(&self, simulation: &mut Simulation, visitor: ObjectId, structure: ObjectId) {
        let most = simulation.get::<Health>(structure).map_or(0.0, |it| it.max);
        let hit = Hit::new(most, damage::UNRESISTABLE).dying(death_type::DETONATED);
        serial::send(simulation, structure, hit.by(Some(visitor), owner(simulation, visitor)));
    }
}

pub(super) fn register(registry: &mut Registry) {
    registry.class(class!(SabotagePowerPlantCrateCollide));
    registry.class(class!(SabotageMilitaryFactoryCrateCollide));
    registry.class(class!(SabotageSupplyCenterCrateCollide));
    registry.class(class!(SabotageSupplyDropzoneCrateCollide));
    registry.class(class!(SabotageCommandCenterCrateCollide));
    registry.class(class!(SabotageSuperweaponCrateCollide));
    registry.class(class!(SabotageInternetCenterCrateCollide));
    registry.class(class!(SabotageFakeBuildingCrateCollide));
}
