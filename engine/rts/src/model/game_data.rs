//! The `GameData` block.

use phalanx_content::{Entry, Key, Problem, Reader};
use phalanx_core::prelude::*;
use phalanx_core::units::Percent;
use phalanx_core::{Content, Scale, Surface, Veterancy};

use super::bonus_table::BonusTable;
use super::keywords::{bonus, condition, stat};
use super::lenient::set_or_pass_over;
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
    /// How near to the map's edge a site may be. The default is three cells.
    pub(crate) min_dist_from_edge_of_map_for_build: Option<f32>,
    /// How near to a SUPPLY_SOURCE a site may be, if it is CANNOT_BUILD_NEAR_SUPPLIES. The default is two
    /// cells.
    pub(crate) supply_build_border: Option<f32>,
    /// The most pieces that one `BuildLine` places.
    #[param(default = 50, range = ..=10_000)]
    pub(crate) max_line_build_objects: u32,
    /// What a unit's build time is multiplied by for each further factory of the same kind.
    #[param(range = 0.0..=100.0)]
    pub(crate) multiple_factory: f32,
    /// The money of a scenario's players who are given none. Left out, it is 0.
    pub(crate) default_starting_cash: u32,
    /// How long ground stays in sight once nobody looks at it. Left out, it is 0.
    pub(crate) unlook_persist_duration: Ticks,
    /// The side of a cell of the fog. The default is four cells of the map.
    pub(crate) partition_cell_size: Option<f32>,
    /// With `None`, powers reveal nothing. The object itself is not needed.
    #[param(default = Some(String::new()))]
    pub(crate) special_power_view_object: Option<String>,
    /// A group on the ground stands closer if it is sent to a point within its own bounds, scaled by
    /// this.
    #[param(default = 0.5, range = 0.0..=1e3)]
    pub(crate) group_move_click_to_gather_area_factor: f32,
    /// The share of its speed with which a loose body comes back off an obstacle.
    #[param(default = 0.3, range = 0.0..=1.0)]
    pub(crate) structure_stiffness: f32,
    /// The height of a dead structure. The default is one cell.
    pub(crate) default_structure_rubble_height: Option<f32>,
    /// After this long a hit counts for no `HistoricBonusWeapon`. The default is five seconds.
    pub(crate) historic_damage_limit: Option<Ticks>,
    /// The default `DistanceAroundObject` of a minefield.
    #[param(default = 40.0)]
    pub(crate) standard_minefield_distance: f32,
    /// The default `MinesPerSquareFoot`.
    #[param(default = 0.004)]
    pub(crate) standard_minefield_density: f32,
    /// How long it takes to sell a structure. The default is six seconds.
    pub(crate) sell_time: Option<Ticks>,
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
    /// The rules of some content.
    pub(crate) fn of(content: &Content) -> &Tuning {
        static STANDARD: std::sync::LazyLock<Tuning> = std::sync::LazyLock::new(Tuning::blank);
        content.globals::<Self>().map_or(&STANDARD, |it| &it.0)
    }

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

/// The real block has hundreds of keys for cameras, menus and graphics.
impl Params for GameData {
    fn blank() -> Self {
        Self(Tuning::blank())
    }

    fn set(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        set_or_pass_over(&mut self.0, entry, reader)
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
