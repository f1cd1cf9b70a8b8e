//! What each power can be cast on, by its `Enum`.

use phalanx_core::prelude::*;
use phalanx_core::{Ground, Sight, Terrain, Visibility};

use crate::model::{Casting, kind, refusal};

type Verdict = Result<(), &'static str>;

/// The powers that have no target.
const UNAIMED: [&str; 4] =
    ["CIA_INTELLIGENCE", "COMMUNICATIONS_DOWNLOAD", "CHANGE_BATTLE_PLANS", "DETONATE_DIRTY_NUKE"];
/// Those that take any point on the map.
const SCOUTING: [&str; 4] = ["SPY_SATELLITE", "SPY_DRONE", "RADAR_VAN_SCAN", "HELIX_NAPALM_BOMB"];
/// Those that take an explored point on land.
const DROPS: [&str; 3] = ["PARADROP_AMERICA", "TANK_PARADROP", "CRATE_DROP"];
/// Those that take an explored point.
const STRIKES: &str =
    "A10_THUNDERBOLT_STRIKE AMBUSH ANTHRAX_BOMB ARTILLERY_BARRAGE BATTLESHIP_BOMBARDMENT
    BLACK_MARKET_NUKE CARPET_BOMB CLEANUP_AREA CLUSTER_MINES CRUISE_MISSILE DAISY_CUTTER EMP_PULSE
    FRENZY GPS_SCRAMBLER LEAFLET_DROP NAPALM_STRIKE NEUTRON_MISSILE PARTICLE_UPLINK_CANNON
    REPAIR_VEHICLES SCUD_STORM SNEAK_ATTACK SPECTRE_GUNSHIP TERROR_CELL";

/// A name is matched by its end, since each general has a prefix for its copy.
pub(super) fn check_target(behavior: &str, casting: &Casting, cx: &Context<'_>) -> Verdict {
    let (name, world) = (behavior.to_ascii_uppercase(), cx.world());
    let is = |ending: &str| name.ends_with(ending);
    let (at, is_on_itself) = (casting.at.truncate(), casting.target == Some(cx.id()));
    if UNAIMED.into_iter().any(is) {
        return require(is_on_itself, refusal::WRONG_KIND_OF_TARGET);
    }
    let is_drop = DROPS.into_iter().any(is);
    let needs_exploring = is_drop || STRIKES.split_whitespace().any(is);
    if needs_exploring || SCOUTING.into_iter().any(is) {
        require(at.clamp(Vec2::ZERO, world.map_size()) == at, refusal::NO_SUCH_PLACE)?;
        let is_unexplored = world
            .find::<dyn Visibility>()
            .is_some_and(|fog| fog.sight(cx.team(), at) == Sight::Unexplored);
        require(!(needs_exploring && is_unexplored), refusal::TARGET_UNEXPLORED)?;
        let is_water =
            world.find::<dyn Terrain>().is_some_and(|land| land.ground(at) == Ground::Water);
        return require(!(is_drop && is_water), refusal::TARGET_UNDER_WATER);
    }
    let target = casting.target.filter(|_| !is_on_itself).and_then(|id| world.object(id));
    let judged = target.or_else(|| world.object(cx.id())).and_then(|it| takes(is, &it, cx));
    match (judged, target) {
        (Some(fits), Some(_)) => require(fits, refusal::WRONG_KIND_OF_TARGET),
        (Some(_), None) => {
            require(is_on_itself && is("REMOTE_CHARGES"), refusal::POWER_NEEDS_TARGET)
        }
        (None, _) => Ok(()),
    }
}

/// Whether a power takes an object, if it is one that needs an object.
fn takes(is: impl Fn(&str) -> bool, target: &Seen<'_>, cx: &Context<'_>) -> Option<bool> {
    let has = |name| cx.content().find(name).is_some_and(|kind| target.is(kind));
    let is_enemy = cx.world().relation(cx.team(), target) == Relation::Enemy;
    let (is_structure, is_vehicle) = (target.is(kind::STRUCTURE), target.is(kind::VEHICLE));
    let is_ground_vehicle = is_vehicle && !target.is(kind::AIRCRAFT);
    let is_hackable = is_structure && target.is(kind::CAPTURABLE) && !target.is(kind::REBUILD_HOLE);
    Some(match () {
        () if is("LASER_GUIDED_MISSILES") => is_enemy && is_vehicle,
        () if is("TNT_ATTACK") => is_structure || is_ground_vehicle,
        () if is("TIMED_CHARGES") || is("REMOTE_CHARGES") => {
            (is_structure || is_vehicle)
                && !target.is(kind::BRIDGE)
                && !target.is(kind::BRIDGE_TOWER)
        }
        () if is("BOOBY_TRAP") => is_structure && !is_enemy,
        () if is("HACKER_DISABLE_BUILDING") => is_enemy && is_hackable,
        () if is("CASH_HACK") => is_enemy && is_hackable && has("CASH_GENERATOR"),
        () if is("DISABLE_VEHICLE_HACK") => is_enemy && is_ground_vehicle,
        () if is("DISGUISE_AS_VEHICLE") => {
            is_ground_vehicle && !has("BOAT") && !has("CLIFF_JUMPER")
        }
        () if is("DEFECTOR") => is_enemy && !is_structure,
        () => return None,
    })
}

fn require(holds: bool, otherwise: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}
