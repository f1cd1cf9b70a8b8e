//! A weapon in round figures, for those who plan.

use phalanx_core::prelude::*;

use phalanx_core::Scale;

use super::arsenal::{Arsenal, Gun};
use super::weapon::{Affects, Reloading, WindUp};
use crate::model::keywords::damage;

/// About how many milliseconds it takes to fly home, rearm and come back.
const SORTIE: u32 = 25_000;

/// What does something other than wound.
const HARMLESS: [Id<DamageType>; 13] = [
    damage::HEALING,
    damage::DISARM,
    damage::DEPLOY,
    damage::HAZARD_CLEANUP,
    damage::STATUS,
    damage::KILL_PILOT,
    damage::KILL_GARRISONED,
    damage::SURRENDER,
    damage::HACK,
    damage::SUBDUAL_MISSILE,
    damage::SUBDUAL_VEHICLE,
    damage::SUBDUAL_BUILDING,
    damage::SUBDUAL_UNRESISTABLE,
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Firepower {
    pub(crate) damage: f32,
    pub(crate) damage_type: Id<DamageType>,
    /// How many it fires in a tick, in the long run.
    pub(crate) shots: f32,
    pub(crate) range: f32,
    /// The radius of its full damage.
    pub(crate) blast: f32,
    /// The share of its shots that come near enough to a soldier.
    pub(crate) hits_on_infantry: f32,
    pub(crate) hits_ground: bool,
    pub(crate) hits_air: bool,
}

impl Arsenal {
    /// The weapons that a new object picks by itself, wounds with and survives.
    pub(crate) fn firepower(&self, scale: Scale) -> Vec<Firepower> {
        self.loadout(None).1.guns.iter().filter_map(|gun| Firepower::of(gun, scale)).collect()
    }
}

impl Firepower {
    fn of(Gun { weapon, unprompted, .. }: &Gun, scale: Scale) -> Option<Self> {
        let wind_up =
            if weapon.pre_attack_type == WindUp::PerShot { weapon.pre_attack_delay.0 } else { 0 };
        let delay = (weapon.delay_between_shots.min.0 as f32)
            .midpoint(weapon.delay_between_shots.max.0 as f32)
            + wind_up as f32;
        let reload = match weapon.auto_reloads_clip {
            Reloading::Yes => weapon.clip_reload_time.0 as f32,
            _ => weapon.clip_reload_time.0 as f32 + scale.milliseconds(SORTIE).0 as f32,
        };
        let clip = weapon.clip_size as f32;
        let period = if clip > 0.0 { (delay * (clip - 1.0) + reload) / clip } else { delay };
        let reach = weapon.primary_damage_radius.max(0.0) + scale.cell / 2.0;
        let firepower = Self {
            damage: weapon.primary_damage.max(weapon.secondary_damage),
            damage_type: weapon.damage_type,
            shots: 1.0 / period.max(1.0),
            range: weapon.attack_range,
            blast: weapon.primary_damage_radius.max(0.0),
            hits_on_infantry: reach / weapon.scatter_radius_vs_infantry.max(reach),
            hits_ground: weapon.targets.anti_ground,
            hits_air: weapon.targets.anti_airborne_vehicle,
        };
        let is_suicide = weapon.radius_damage_affects.has(Affects::Suicide)
            || (weapon.damage_dealt_at_self_position
                && weapon.radius_damage_affects.has(Affects::Source));
        let wounds = firepower.damage >= 1.0 && !HARMLESS.contains(&weapon.damage_type);
        (*unprompted && wounds && !is_suicide && (firepower.hits_ground || firepower.hits_air))
            .then_some(firepower)
    }
}
