//! What a search asks of the grid.

use super::Tag;
use crate::base::math::Vec2;

// Masks with the values that the bits under them are compared to.
const EVERY_TAG: (u32, u32) = (0, 0);
const IN_THE_OPEN: (u32, u32) = (Tag::ENCLOSED, 0);
const NO_TAG: (u32, u32) = (0, 1);

/// A circle, and what the tags of the entries in it must be.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    pub(super) center: Vec2,
    pub(super) radius: f32,
    pub(crate) to_edges: bool,
    /// Whether it must also match what only reaches it with its bounding sphere.
    pub(crate) to_spheres: bool,
    /// The slot of an object that it never matches.
    pub(crate) spared: u32,
    /// The bits under the mask must equal the value.
    pub(super) required: (u32, u32),
    /// The bits under the mask must differ from the value.
    pub(super) excluded: (u32, u32),
}

impl Probe {
    #[inline]
    pub(crate) fn new(center: Vec2, radius: f32) -> Self {
        let radius = if radius > 0.0 { radius } else { 0.0 };
        Self {
            center,
            radius,
            to_edges: false,
            to_spheres: false,
            spared: u32::MAX,
            required: IN_THE_OPEN,
            excluded: NO_TAG,
        }
    }

    /// It matches only those whose centres are within a radius that is less than its own.
    #[inline]
    pub(super) fn narrowed(self, radius: f32) -> Self {
        Self { radius, to_edges: false, to_spheres: false, ..self }
    }

    #[inline]
    pub(crate) fn require(&mut self, mask: u32, value: u32) {
        if (self.required.1 ^ value) & self.required.0 & mask != 0 {
            self.match_nothing();
        }
        self.required = (self.required.0 | mask, self.required.1 | value);
    }

    /// Excludes a side, and tells whether it could: a probe has room for only one.
    #[inline]
    pub(crate) fn exclude_side(&mut self, side: u8) -> bool {
        let vacant = self.excluded == NO_TAG;
        if vacant {
            self.excluded = (Tag::SIDE, side.into());
        }
        vacant
    }

    #[inline(always)]
    pub(super) fn excluded_side(&self) -> Option<u32> {
        (self.excluded.0 == Tag::SIDE).then_some(self.excluded.1)
    }

    #[inline]
    pub(crate) fn match_nothing(&mut self) {
        self.excluded = EVERY_TAG;
    }

    /// Whether entries whose tags have only these bits can match.
    #[inline]
    pub(super) fn may_match(&self, tags: u32) -> bool {
        self.required.1 & !tags == 0
    }
}
