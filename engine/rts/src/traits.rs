//! The keys of `Object` that many classes go by, and the rule for what takes part in searches.

use phalanx_content::Diagnostic;
use phalanx_core::prelude::*;

use crate::{kind, status};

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
    /// The experience needed for each of the four ranks.
    pub experience_required: [i32; 4],
    /// What killing it earns, by its own rank.
    pub experience_value: [i32; 4],
    /// What killing it earns the killer's player, by its own rank. The default is the same.
    #[param(default = [-1; 4])]
    pub skill_point_value: [i32; 4],
}

impl Traits {
    /// Those of a template being set up.
    pub(crate) fn of(setup: &Setup<'_>) -> Self {
        setup.facet().cloned().unwrap_or_else(Self::blank)
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.facet::<Traits>().template_rule("rts.presence", presence);
    registry.template_rule("rts.traps", warn_of_traps);
}

/// Debris and hulks can be neither hit nor touched, so searches need not know of them.
fn presence(setup: &mut Setup<'_>) {
    let is_obstacle = setup.is(kind::IMMOBILE) || setup.is(kind::STRUCTURE);
    let is_unit = [kind::INFANTRY, kind::VEHICLE, kind::AIRCRAFT, kind::SELECTABLE]
        .iter()
        .any(|&kind| setup.is(kind));
    let is_solid = (is_obstacle || is_unit) && !setup.is(kind::NO_COLLIDE);
    if setup.part::<Health>().is_none() && !is_solid && !setup.collides() {
        setup.leave_grid();
    }
    if setup.is(kind::PROJECTILE) {
        setup.add_flag(status::NO_COLLISIONS);
    }
}

fn warn_of_traps(setup: &mut Setup<'_>) {
    let matters = [kind::SELECTABLE, kind::INFANTRY, kind::VEHICLE, kind::AIRCRAFT];
    let mut sources =
        setup.modules().iter().filter(|each| !each.is_simulated()).filter_map(|each| each.source());
    let has_inert_body = sources.any(|source| source.category() == phalanx_content::Category::Body);
    if setup.part::<Health>().is_none()
        && !has_inert_body
        && matters.iter().any(|&kind| setup.is(kind))
    {
        let warning =
            Diagnostic::warning(format!("`{}` has no body, so it cannot be damaged", setup.name()));
        setup.diagnose(warning.help("give it a `Body = ActiveBody` with a `MaxHealth`"));
    }
}
