//! The `GameData` block.

use phalanx_content::{Entry, Key, Problem, Reader, is_one_typo_from};
use phalanx_core::prelude::*;
use phalanx_core::units::Percent;
use phalanx_core::{Content, Scale, Surface, Veterancy};

use super::bonus_table::BonusTable;
use super::keywords::{bonus, condition, stat};
use super::priorities::PriorityTables;
use super::ranks::{Ladder, Promotion};

/// Rules that hold for all objects. What content leaves out has its value in retail Zero Hour.
#[derive(Debug)]
pub struct GameData(pub(crate) Tuning);

#[derive(Params, Debug)]
pub(crate) struct Tuning {
    /// The acceleration of falling objects, per second squared. Down is negative.
    /// The default is -6.4 cells.
    #[param(via = f32, range = -9e6..=9e6)]
    gravity: Option<f32>,
    /// The share of its falling speed that a bouncing object gets back.
    #[param(default = 0.8, range = 0.0..=0.99)]
    pub(crate) ground_stiffness: f32,
    /// At this share of its health or less, an object is DAMAGED.
    #[param(default = 0.7)]
    unit_damaged_threshold: f32,
    /// At this share or less, it is REALLYDAMAGED.
    #[param(default = 0.35)]
    unit_really_damaged_threshold: f32,
    /// From this state on, locomotors use their damaged rates.
    #[param(default = DamageState::ReallyDamaged)]
    pub(crate) movement_penalty_damage_state: DamageState,
    /// The share of its maximum health that a structure regains in a second.
    #[param(via = Percent, default = 0.003)]
    pub(crate) base_regen_health_percent_per_second: f32,
    /// How long a hit puts that off. The default is three seconds.
    pub(crate) base_regen_delay: Option<Ticks>,
    /// A veteran's maximum health.
    #[param(key = "HealthBonus_Veteran", via = Percent, default = 1.2, range = 0.01..=1e4)]
    veteran_health: f32,
    /// An elite unit's maximum health.
    #[param(key = "HealthBonus_Elite", via = Percent, default = 1.3, range = 0.01..=1e4)]
    elite_health: f32,
    /// A heroic unit's maximum health.
    #[param(key = "HealthBonus_Heroic", via = Percent, default = 1.5, range = 0.01..=1e4)]
    heroic_health: f32,
    /// What all building and production is sped up by.
    #[param(default = 1.0, range = 0.01..=1e4)]
    pub(crate) build_speed: f32,
    /// The least share of full speed that a player who is short of power builds at.
    #[param(default = 0.5)]
    pub(crate) min_low_energy_production_speed: f32,
    /// The greatest share of full speed that such a player builds at.
    #[param(default = 0.8)]
    pub(crate) max_low_energy_production_speed: f32,
    /// What the share of power that is lacking is multiplied by.
    #[param(default = 1.0)]
    pub(crate) low_energy_penalty_modifier: f32,
    /// By how much the ground under a site may rise. The default is one cell.
    pub(crate) allowed_height_variation_for_building: Option<f32>,
    /// The game's own kinds of ground that structures can stand on.
    pub(crate) buildable_surfaces: Flags<Surface>,
    /// A rank and its modifiers. The lines go from the lowest rank up, and replace VETERAN, ELITE and
    /// HEROIC.
    #[param(repeat)]
    pub(crate) promotion: Vec<Promotion>,
    /// The share of its cost that selling a structure pays.
    #[param(via = Percent, default = 0.5, range = 0.0..=1e3)]
    pub(crate) sell_percentage: f32,
    /// What a box of supplies pays.
    #[param(default = 75)]
    pub(crate) value_per_supply_box: u32,
    /// How many units a player's tunnels hold together.
    #[param(default = 10)]
    pub(crate) max_tunnel_capacity: u32,
    /// A modifier, a stat and a percentage, which act as a `Bonus` line of that modifier.
    #[param(default = BonusTable::standard())]
    pub(crate) weapon_bonus: BonusTable,
    /// A kind of attacker, and the kinds of enemy that it goes for first, in order.
    pub(crate) target_priority: PriorityTables,
}

impl GameData {
    /// The change in vertical speed in one tick.
    pub fn gravity(&self, scale: Scale) -> f32 {
        scale.per_second(scale.per_second(self.0.gravity.unwrap_or(-64.0 * (scale.cell / 10.0))))
    }

    #[inline]
    pub(crate) fn damage_state(&self, health: Health) -> DamageState {
        match health.ratio() {
            ratio if ratio > self.0.unit_damaged_threshold => DamageState::Pristine,
            ratio if ratio > self.0.unit_really_damaged_threshold => DamageState::Damaged,
            ratio if ratio > 0.0 => DamageState::ReallyDamaged,
            _ => DamageState::Rubble,
        }
    }

    /// Sets the one condition that goes with this health.
    #[inline]
    pub(crate) fn show_damage(&self, health: Health, looks: &mut Flags<Condition>) {
        let state = self.damage_state(health);
        looks.set(condition::DAMAGED, state == DamageState::Damaged);
        looks.set(condition::REALLYDAMAGED, state == DamageState::ReallyDamaged);
        looks.set(condition::RUBBLE, state == DamageState::Rubble);
    }

    pub(crate) fn ladder(&self) -> Ladder<'_> {
        Ladder::new(&self.0.promotion)
    }

    /// Adds what these rules say of a modifier to its definition.
    pub(super) fn amend(&self, id: Id<Modifier>, modifier: Modifier) -> Modifier {
        let Tuning { veteran_health, elite_health, heroic_health, ref weapon_bonus, .. } = self.0;
        let modifier = weapon_bonus.of(id).fold(modifier, |it, (stat, by)| it.bonus(stat, by));
        let health = [
            (bonus::VETERAN_HEALTH, veteran_health),
            (bonus::ELITE_HEALTH, elite_health),
            (bonus::HERO_HEALTH, heroic_health),
        ];
        let own = health.into_iter().filter(|&(each, _)| each == id);
        own.fold(modifier, |it, (_, factor)| it.times(stat::MAX_HEALTH, factor))
    }
}

impl<'a> Ladder<'a> {
    pub(crate) fn of(content: &'a Content) -> Self {
        content.globals().map_or(Self::new(&[]), GameData::ladder)
    }
}

/// Whether an object has a rank, and it is not the highest.
pub(crate) fn can_rise(simulation: &Simulation, object: ObjectId) -> bool {
    let ladder = Ladder::of(simulation.content());
    simulation.get(object).is_some_and(|&Veterancy(rank)| ladder.level(rank) < ladder.0.len())
}

impl Default for GameData {
    fn default() -> Self {
        Self::blank()
    }
}

/// The real block has hundreds of keys for cameras, menus and graphics, so only a key that is
/// nearly one of ours gives a warning.
impl Params for GameData {
    fn blank() -> Self {
        Self(Tuning::blank())
    }

    fn set(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        self.0.set(entry, reader).or_else(|| {
            let is_typo = Self::keys().iter().any(|key| is_one_typo_from(entry.key(), key.name));
            (!is_typo).then_some(Ok(()))
        })
    }

    fn keys() -> Vec<Key> {
        Tuning::keys()
    }
}

/// How badly an object is hurt.
#[derive(Field, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DamageState {
    Pristine,
    Damaged,
    #[param(key = "REALLYDAMAGED")]
    ReallyDamaged,
    Rubble,
}
