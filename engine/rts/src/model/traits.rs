//! The keys of `Object` that many classes go by.

use phalanx_core::prelude::*;
use phalanx_core::units::Degrees;

use super::ranks::PerRank;

/// Plain facts about a template.
#[derive(Params, Clone, Debug)]
#[non_exhaustive]
pub struct Traits {
    /// How far it looks for enemies while it guards or attack-moves.
    #[param(range = 0.0..)]
    pub vision_range: f32,
    /// The power that it gives, or draws if negative.
    pub energy_production: i32,
    /// What an upgrade or an overcharge adds to that.
    #[param(range = 0..)]
    pub energy_bonus: i32,
    /// How many slots it takes in a transport. With 0 it cannot ride in one.
    pub transport_slot_count: u32,
    /// It crushes what has a lower `CrushableLevel`.
    pub crusher_level: u8,
    /// What has a higher `CrusherLevel` crushes it.
    #[param(default = u8::MAX)]
    pub crushable_level: u8,
    /// Whether it gains experience.
    pub is_trainable: bool,
    /// The experience needed for each rank, from REGULAR up.
    pub experience_required: PerRank,
    /// What killing it earns, by its own rank.
    pub experience_value: PerRank,
    /// What killing it earns the killer's player, by its own rank. The default is the same.
    #[param(default = PerRank(vec![-1; 4]))]
    pub skill_point_value: PerRank,
    /// On guard, it enters what is nobody's instead of attacking.
    pub enter_guard: bool,
    /// With `EnterGuard`, it goes for the enemy vehicles that it can hijack instead.
    pub hijack_guard: bool,
    /// Its height once it is dead, if that is not `DefaultStructureRubbleHeight`.
    #[param(range = 0.0..=1e6)]
    pub structure_rubble_height: f32,
    /// The faction that it belongs to.
    pub side: Option<String>,
    /// How far the ground in front of it is kept free of structures.
    #[param(range = 0.0..=1e6)]
    pub factory_exit_width: f32,
    /// How far the ground all round it is.
    #[param(range = 0.0..=1e6)]
    pub factory_extra_bib_width: f32,
    /// Which way its site faces, unless the order says so.
    #[param(via = Degrees)]
    pub placement_view_angle: f32,
}

impl Traits {
    /// Those of a template being set up.
    pub(crate) fn of(setup: &Setup<'_>) -> Self {
        setup.facet().cloned().unwrap_or_else(Self::blank)
    }
}
