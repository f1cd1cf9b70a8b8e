//! Lines of sight.

use phalanx_core::Terrain;
use phalanx_core::prelude::*;

use super::terrain::Map;
use crate::model::{kind, status};

/// The most places at which the ground under a line is measured.
const SAMPLES: f32 = 256.0;

/// What an object with ATTACK_NEEDS_LINE_OF_SIGHT sees with.
#[derive(Clone, Copy)]
pub(crate) struct LineOfSight {
    height: f32,
}

impl LineOfSight {
    pub(crate) fn of(setup: &Setup<'_>) -> Option<Self> {
        setup.is(kind::ATTACK_NEEDS_LINE_OF_SIGHT).then(|| Self::new(setup.geometry()))
    }

    pub(crate) fn new(geometry: &phalanx_core::Geometry) -> Self {
        Self { height: top(geometry) }
    }

    /// Whether no obstacle and no rise in the ground hides a target from the context's object.
    #[inline]
    pub(crate) fn is_clear_to(self, from: Vec3, target: &Seen<'_>, cx: &Context<'_>) -> bool {
        let terrain = cx.world().find::<dyn Terrain>();
        terrain.is_none_or(|terrain| self.is_clear_over(terrain, from, target, cx))
    }

    #[inline(never)]
    fn is_clear_over(
        self,
        land: &dyn Terrain,
        from: Vec3,
        target: &Seen<'_>,
        cx: &Context<'_>,
    ) -> bool {
        let (world, map) = (cx.world(), cx.world().module::<Map>());
        let from = from + Vec3::Z * self.height;
        let to = target.position() + Vec3::Z * top(target.template().geometry());
        let is_level = map.is_some_and(|map| !map.has_relief && std::ptr::addr_eq(map, land));
        let is_screened = |map: &Map| {
            let (from, to) = (from.truncate(), to.truncate());
            map.occupants_between(from, to).any(|each| {
                each.is_opaque
                    && each.id != target.id()
                    && each.footprint.is_entered(from, to)
                    && each.footprint.gap_to(to) > 0.0
            })
        };
        let is_hidden = (!target.has(status::AIRBORNE_TARGET) && map.is_some_and(is_screened))
            || (!is_level && rises_between(land, from, to, world.content().scale().cell));
        let is_raised =
            |own: Seen<'_>| own.has(status::CONTAINED) || own.has(status::AIRBORNE_TARGET);
        !is_hidden || world.object(cx.id()).is_some_and(is_raised)
    }
}

fn top(geometry: &phalanx_core::Geometry) -> f32 {
    geometry.center(Vec3::ZERO).z + geometry.half_height()
}

fn rises_between(terrain: &dyn Terrain, from: Vec3, to: Vec3, cell: f32) -> bool {
    let steps = (from.truncate().distance(to.truncate()) / cell).ceil().min(SAMPLES);
    let mut points = (1..steps as u32).map(|step| from + (to - from) * (step as f32 / steps));
    points.any(|point| terrain.height(point.truncate()) > point.z)
}
