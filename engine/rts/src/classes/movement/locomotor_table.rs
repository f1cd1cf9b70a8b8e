//! A template's sets of locomotors, ready for use.

use phalanx_core::prelude::*;
use phalanx_core::{Ground, Surface, Terrain};

use crate::model::{
    Drive, LocomotorSet, LocomotorSets, Motion, MovementClass, kind, surface, surface_of,
};

/// One set.
pub(super) struct LocomotorGroup {
    /// The locomotor for clear ground.
    pub(super) usual: Drive,
    others: Vec<Drive>,
    /// What flies has none.
    pub(super) movement_class: Option<MovementClass>,
}

impl LocomotorGroup {
    fn new(setup: &Setup<'_>, set: LocomotorSet) -> Option<Self> {
        let mut others = Drive::all_of(setup, set);
        let surfaces: Flags<Surface> =
            others.iter().flat_map(|drive| drive.locomotor.surfaces.iter()).collect();
        let flies = surfaces.has(surface::AIR) || setup.is(kind::AIRCRAFT);
        let movement_class =
            (!flies).then(|| MovementClass::new(&surfaces, setup.geometry(), setup.scale().cell));
        (!others.is_empty()).then(|| Self { usual: others.remove(0), others, movement_class })
    }

    /// The height that it moves on or above at a place. What can cross water stays on top of it.
    #[inline]
    pub(super) fn surface(&self, terrain: &dyn Terrain, at: Vec2) -> f32 {
        let floats = self.movement_class.is_none_or(|class| class.crosses(Ground::Water));
        let ground = terrain.height(at);
        floats.then(|| terrain.water_level(at)).flatten().map_or(ground, |level| level.max(ground))
    }

    /// The locomotor for the ground at a place.
    #[inline]
    pub(super) fn drive(&self, terrain: Option<&dyn Terrain>, at: Vec2) -> &Drive {
        let Some(terrain) = terrain.filter(|_| !self.others.is_empty()) else { return &self.usual };
        let needed = [surface_of(terrain.ground(at)), surface::AIR].into();
        let mut all = [&self.usual].into_iter().chain(&self.others);
        all.find(|drive| drive.locomotor.surfaces.has_any(&needed)).unwrap_or(&self.usual)
    }
}

pub(super) struct LocomotorTable {
    pub(super) normal: LocomotorGroup,
    others: Vec<(LocomotorSet, LocomotorGroup)>,
}

impl LocomotorTable {
    pub(super) fn of(setup: &Setup<'_>) -> Option<Self> {
        let sets = setup.facet::<LocomotorSets>()?;
        let normal = sets.normal()?;
        let others = sets.all().filter(|&set| set != normal);
        Some(Self {
            normal: LocomotorGroup::new(setup, normal)?,
            others: others
                .filter_map(|set| Some((set, LocomotorGroup::new(setup, set)?)))
                .collect(),
        })
    }

    /// What all of its locomotors cross.
    pub(super) fn surfaces(&self) -> impl Iterator<Item = Id<Surface>> {
        let groups = self.others.iter().map(|(_, group)| group).chain([&self.normal]);
        let drives = groups.flat_map(|group| group.others.iter().chain([&group.usual]));
        drives.flat_map(|drive| drive.locomotor.surfaces.iter())
    }

    #[inline]
    pub(super) fn current(&self, motion: &Motion) -> &LocomotorGroup {
        if motion.set == LocomotorSet::Normal && !motion.is_upgraded {
            return &self.normal;
        }
        let find = |set| self.others.iter().find(|(each, _)| *each == set).map(|(_, group)| group);
        let upgraded = || find(LocomotorSet::NormalUpgraded).filter(|_| motion.is_upgraded);
        find(motion.set).or_else(upgraded).unwrap_or(&self.normal)
    }
}
