//! The names in Generals' content that its engine gives a meaning to.

use phalanx_core::prelude::*;
use phalanx_core::{Scope, Upgrade};

use super::power_targets::check_target;
use crate::model::{Ability, ContentRoles, Earns, PowerUse};

/// The player upgrade with which a worker earns its `UpgradedSupplyBoost`.
pub(super) const WORKER_SUPPLY_UPGRADE: &str = "Upgrade_GLAWorkerShoes";
/// The player upgrade with which a Chinook earns its `UpgradedSupplyBoost`.
pub(super) const CHINOOK_SUPPLY_UPGRADE: &str = "Upgrade_AmericaSupplyLines";

/// Content uses these upgrades without defining them.
const RANK_UPGRADES: [&str; 3] =
    ["Upgrade_Veterancy_VETERAN", "Upgrade_Veterancy_ELITE", "Upgrade_Veterancy_HEROIC"];
const HORDE_UPGRADES: [&str; 2] = ["Upgrade_Nationalism", "Upgrade_Fanaticism"];
const MINEFIELD_UPGRADE: &str = "Upgrade_ChinaEMPMines";

const ABILITIES: &[(&str, Ability)] = &[
    ("TIMED_CHARGES", Ability::PlantTimed),
    ("REMOTE_CHARGES", Ability::PlantRemote),
    ("INFANTRY_CAPTURE_BUILDING", Ability::Capture),
    ("BLACKLOTUS_CAPTURE_BUILDING", Ability::Capture),
    ("HACKER_DISABLE_BUILDING", Ability::DisableStructure),
    ("BLACKLOTUS_DISABLE_VEHICLE_HACK", Ability::DisableVehicle),
    ("BLACKLOTUS_STEAL_CASH_HACK", Ability::Steal),
    ("MISSILE_DEFENDER_LASER_GUIDED_MISSILES", Ability::FireSecondary),
    ("DISGUISE_AS_VEHICLE", Ability::Disguise),
];

const PURPOSES: &[(&str, PowerUse)] = &[
    ("CAPTURE_BUILDING", PowerUse::Capture),
    ("SPY_SATELLITE", PowerUse::Scout),
    ("SPY_DRONE", PowerUse::Scout),
    ("RADAR_VAN_SCAN", PowerUse::Scout),
    ("FRENZY", PowerUse::Support),
    ("REPAIR_VEHICLES", PowerUse::Support),
    ("GPS_SCRAMBLER", PowerUse::Support),
    ("CRATE_DROP", PowerUse::Support),
    ("BOOBY_TRAP", PowerUse::Never),
    ("CHARGES", PowerUse::Never),
    ("CLEANUP_AREA", PowerUse::Never),
    ("DETONATE_DIRTY_NUKE", PowerUse::Never),
    ("DISGUISE_AS_VEHICLE", PowerUse::Never),
    ("SNEAK_ATTACK", PowerUse::Never),
    ("TNT_ATTACK", PowerUse::Never),
    ("HACKER_DISABLE_BUILDING", PowerUse::Never),
];

fn set_roles(setup: &mut Setup<'_>) {
    // Its money comes in crates, by air.
    if setup.find("FS_SUPPLY_DROPZONE").is_some_and(|it| setup.is(it)) {
        setup.set_facet(Earns);
    }
    setup.set_facet(ContentRoles {
        rank_upgrades: RANK_UPGRADES.map(|name| setup.find(name)),
        horde_upgrades: HORDE_UPGRADES.map(|name| setup.find(name)),
        minefield_upgrade: setup.find(MINEFIELD_UPGRADE),
        abilities: ABILITIES,
        purposes: PURPOSES,
        check_target: Some(check_target),
    });
}

pub(super) fn register(registry: &mut Registry) {
    for name in RANK_UPGRADES {
        registry.define(name, Upgrade::new(Scope::Object));
    }
    // Facets are searched in the order they were set, and this one is seldom wanted.
    registry.template_rule("generals.roles", set_roles).after("rts.weapons.barrage");
}
