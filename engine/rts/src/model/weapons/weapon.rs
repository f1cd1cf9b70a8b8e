//! `Weapon` blocks.

use std::f32::consts::PI;

use phalanx_content::{Problem, Reader, Words};
use phalanx_core::prelude::*;
use phalanx_core::units::{Coordinates, Degrees, PerSecond};
use phalanx_core::{Definition, Name, Spelling, Stats};
use phalanx_ecs::state::Domain;

use super::lists::WeaponLists;
use super::targets::Targets;
use crate::model::bonus_table::{BonusTable, WeaponStats};
use crate::model::key_set::Keys;
use crate::model::keywords::{damage, death_type};

/// What a weapon does, how often, and to what.
#[derive(Params, Debug)]
#[params(unused = "VeterancyFireFX VeterancyProjectileDetonationFX ProjectileExhaust")]
#[params(unused = "VeterancyProjectileExhaust ProjectileStreamName")]
#[params(unused = "LaserBoneName FireSoundLoopTime WeaponRecoil ShotsPerBarrel ShowsAmmoPips")]
#[params(unused = "PlayFXWhenStealthed SuspendFXDelay")]
#[params(unused = "CapableOfFollowingWaypoints")]
pub struct Weapon {
    /// The damage to the victim, and within `PrimaryDamageRadius`.
    #[param(range = ..=1e15)]
    pub(crate) primary_damage: f32,
    /// How far from the impact that reaches, to an object's bounding sphere.
    pub(super) primary_damage_radius: f32,
    /// The damage beyond that, within `SecondaryDamageRadius`.
    #[param(range = ..=1e15)]
    pub(super) secondary_damage: f32,
    /// How far that reaches.
    pub(super) secondary_damage_radius: f32,
    /// What its hits are made of.
    #[param(default = damage::EXPLOSION)]
    pub(crate) damage_type: Id<DamageType>,
    /// How its victims die.
    #[param(default = death_type::NORMAL)]
    pub(crate) death_type: Id<DeathType>,
    /// Whom its splash hits.
    #[param(default = Keys::of(&[Affects::Allies, Affects::Enemies, Affects::Neutrals]))]
    pub(super) radius_damage_affects: Keys<Affects>,
    /// Its splash only hits what is within this angle of where the shooter faces.
    #[param(via = Degrees, default = PI)]
    pub(super) radius_damage_angle: f32,
    /// Whether it is used on a garrison whose armor it cannot get through, if nothing better is at hand.
    pub(super) allow_attack_garrisoned_bldgs: bool,
    /// After a kill it goes on to that player's next object, this near to where the first one stood.
    #[param(range = 0.0..=1e9)]
    pub(crate) continue_attack_range: f32,
    /// Whether the impact is where the shooter is. It means nothing with a projectile.
    pub(super) damage_dealt_at_self_position: bool,
    #[param(flatten)]
    pub(crate) side_effects: SideEffects,
    /// Objects of the shooter's template that are this near are asked to assist.
    pub(crate) request_assist_range: f32,

    /// Its range from edge to edge, less a quarter of a cell.
    pub(crate) attack_range: f32,
    /// Its least range, likewise.
    pub(crate) minimum_attack_range: f32,
    /// Whether any range will do once an attack has begun.
    pub(crate) leech_range_weapon: bool,
    /// How far off a hull may point. It is at least 2 degrees. Without it, a hull that cannot turn
    /// fires in any direction.
    #[param(via = Degrees)]
    pub(crate) acceptable_aim_delta: f32,
    /// The lowest that it can aim.
    #[param(via = Degrees, default = -PI)]
    pub(super) min_target_pitch: f32,
    /// The highest that it can aim.
    #[param(via = Degrees, default = PI)]
    pub(super) max_target_pitch: f32,
    #[param(flatten)]
    pub(crate) targets: Targets,

    /// The wait after a shot: one duration, or `Min:` and `Max:`.
    pub(crate) delay_between_shots: Interval,
    /// The shots in a clip. 0 is endless.
    pub(crate) clip_size: i32,
    /// The wait after a clip's last shot, instead.
    pub(crate) clip_reload_time: Ticks,
    /// Whether it reloads at all.
    pub(super) auto_reloads_clip: Reloading,
    /// A pause this long fills the clip.
    pub(super) auto_reload_when_idle: Ticks,
    /// The wind-up.
    pub(crate) pre_attack_delay: Ticks,
    /// When it winds up.
    pub(crate) pre_attack_type: WindUp,
    /// After more shots in a row than this, CONTINUOUS_FIRE_MEAN applies.
    #[param(default = u32::MAX)]
    pub(crate) continuous_fire_one: u32,
    /// After more than this, CONTINUOUS_FIRE_FAST applies instead.
    #[param(default = u32::MAX)]
    pub(crate) continuous_fire_two: u32,
    /// A pause this long, once it could fire again, ends the run of shots.
    pub(crate) continuous_fire_coast: Ticks,
    /// A modifier, a stat and a percentage, which that modifier gives this weapon besides.
    weapon_bonus: BonusTable,
    /// The modifiers that it gives to all whom it hits, unless their armor stops all of its damage.
    pub(super) on_hit: Vec<Option<Id<Modifier>>>,

    /// How fast its shots fly. Without it they arrive at once.
    #[param(via = PerSecond)]
    pub(crate) weapon_speed: f32,
    /// Whether a shell is slower at short range.
    pub(crate) scale_weapon_speed: bool,
    /// Its speed at the least range, if so.
    #[param(via = PerSecond)]
    pub(crate) min_weapon_speed: f32,
    /// A laser always lands at once.
    pub(super) laser_name: Option<String>,
    /// The object that carries the shot.
    pub(super) projectile_object: Option<TemplateId>,
    /// What sets that off on its way.
    #[param(default = Keys::of(&[Obstacle::Structures]))]
    pub(super) projectile_collides_with: Keys<Obstacle>,
    /// Whether a missile dies as it detonates.
    pub(crate) missile_calls_on_die: bool,
    /// How far a projectile may miss by.
    #[param(range = ..=1e6)]
    pub(super) scatter_radius: f32,
    /// How much farther against infantry.
    #[param(range = ..=1e6)]
    pub(super) scatter_radius_vs_infantry: f32,
    /// One of a pattern of points to aim at, around the victim. A clip uses each once.
    #[param(repeat)]
    pub(super) scatter_target: Vec<Coordinates>,
    /// The size of that pattern.
    pub(super) scatter_target_scalar: f32,

    /// Played with each shot.
    #[param(key = "FireFX")]
    pub(crate) fire_effect: Option<Id<Cue>>,
    /// Played with each shot.
    pub(crate) fire_sound: Option<Id<Cue>>,
    /// Played as a projectile detonates.
    #[param(key = "ProjectileDetonationFX")]
    pub(super) detonation_effect: Option<Id<Cue>>,
    #[param(flatten)]
    pub(super) lists: WeaponLists,
}

impl Name for Weapon {
    const DOMAIN: Domain = Domain::new("Weapon");
    const SPELLING: Spelling = Spelling::Defined;
}

impl Definition for Weapon {}

impl Weapon {
    /// Whether one of its own `WeaponBonus` lines changes a stat.
    #[inline]
    pub(super) fn has_bonus_for(&self, stat: Id<Stat>) -> bool {
        self.weapon_bonus.changes(stat)
    }

    /// What its owner's modifiers do to it.
    #[inline]
    pub(crate) fn stats<'a>(&'a self, stats: Stats<'a>) -> WeaponStats<'a> {
        WeaponStats { stats, table: &self.weapon_bonus, for_shot: None }
    }
}

#[derive(Field, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Reloading {
    #[default]
    Yes,
    No,
    ReturnToBase,
}

#[derive(Field, Clone, Copy, Debug, Default, PartialEq)]
#[expect(clippy::enum_variant_names, reason = "content spells them so")]
pub(crate) enum WindUp {
    #[default]
    PerShot,
    PerAttack,
    PerClip,
}

#[derive(Field, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Affects {
    #[param(key = "SELF")]
    Source,
    #[default]
    Allies,
    Enemies,
    Neutrals,
    Suicide,
    NotSimilar,
    NotAirborne,
}

#[derive(Field, Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Obstacle {
    Allies,
    Enemies,
    #[default]
    Structures,
    ControlledStructures,
    Shrubbery,
    Walls,
    Projectiles,
    SmallMissiles,
    BallisticMissiles,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Interval {
    pub(super) min: Ticks,
    pub(crate) max: Ticks,
}

impl Field for Interval {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let min = match words.labelled("Min") {
            Some(word) => Ticks::parse(word, reader)?,
            None => Ticks::parse(words.word("a duration")?.trim_start_matches(':'), reader)?,
        };
        let max = words.labelled("Max").map_or(Ok(min), |word| Ticks::parse(word, reader))?;
        *self = Self { min, max };
        Ok(())
    }
}

#[derive(Params, Debug)]
pub(crate) struct SideEffects {
    /// What STATUS damage sets, for as many milliseconds as its amount.
    pub(crate) damage_status_type: Option<Id<Status>>,
    /// The force that throws what it hits, outward and upward. The fall is never enough to hurt.
    pub(crate) shock_wave_amount: f32,
    /// How far that reaches.
    pub(crate) shock_wave_radius: f32,
    /// The share of the force that is left there.
    pub(crate) shock_wave_taper_off: f32,
    /// Set off where enough of its shots land together.
    pub(crate) historic_bonus_weapon: Option<Id<Weapon>>,
    /// How many are enough.
    pub(crate) historic_bonus_count: u32,
    /// How near each other those shots must land.
    pub(crate) historic_bonus_radius: f32,
    /// How soon after each other those shots must land.
    pub(crate) historic_bonus_time: Ticks,
}

impl SideEffects {
    #[inline]
    pub(crate) fn any(&self) -> bool {
        self.damage_status_type.is_some()
            || self.shock_wave_amount > 0.0
            || self.historic_bonus_weapon.is_some()
    }
}
