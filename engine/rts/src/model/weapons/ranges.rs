//! How far an object shoots and looks, and at what, for a developer to look at.

use std::sync::Arc;

use phalanx_core::prelude::*;

use super::arsenal::{Arsenal, Gun};
use super::engagement::Engagement;
use super::weapon::Weapon;
use crate::model::Traits;
use crate::model::keywords::stat;

/// How far from an object's centre the edge of a target can be, for one of its weapons.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WeaponRange {
    /// The weapon.
    pub weapon: Id<Weapon>,
    /// The least distance, if the weapon has a minimum range.
    pub least: Option<f32>,
    /// The greatest distance.
    pub most: f32,
}

/// An object's ranges as they are now, with its modifiers and its present set of weapons.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ranges {
    /// Those of its weapons, by slot.
    pub weapons: Vec<WeaponRange>,
    /// How far it looks for enemies while it guards or attack-moves.
    pub vision: f32,
    /// Where its [victim](Engagement::victim) is, or the point that it fires at.
    pub target: Option<Vec3>,
}

impl Ranges {
    /// Those of an object, unless it is gone. Both arguments come from [`Simulation::with_view`].
    pub fn of(simulation: &Simulation, world: View<'_>, id: ObjectId) -> Option<Self> {
        let (template, stats) = (simulation.template_of(id)?, simulation.stats(id));
        let weapons = template.facet::<Arc<Arsenal>>().into_iter().flat_map(|arsenal| {
            arsenal.loadout(simulation.get(id)).1.guns.iter().map(|gun: &Gun| {
                let (near, far) = arsenal.range(gun, gun.weapon.stats(stats).get(stat::RANGE));
                let least = (near > 0.0).then_some(arsenal.radius + near);
                WeaponRange { weapon: gun.id, least, most: arsenal.radius + far }
            })
        });
        let vision = template.facet::<Traits>().map_or(0.0, |traits| traits.vision_range);
        let at = simulation.get::<Position>(id)?.0;
        let quarry = simulation.get::<Engagement>(id).and_then(|it| it.quarry(at, world));
        Some(Self {
            weapons: weapons.collect(),
            vision: stats.get(stat::VISION, vision).clamp(0.0, 1e9),
            target: quarry.map(|quarry| quarry.position()),
        })
    }
}
