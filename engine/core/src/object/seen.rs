//! One object in the frozen view.

use std::any::{Any, TypeId};

use crate::base::math::Vec3;

use super::{FrozenChunk, Template};
use crate::base::{Flags, Id, Kind, Name, ObjectId, Part, Position, Status, Team, status};
use crate::grid::{Mark, Tag};

/// An object as it was when the tick began.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    id: ObjectId,
    template: &'a Template,
    mark: &'a Mark,
    chunk: &'a FrozenChunk,
    row: usize,
}

impl<'a> Seen<'a> {
    #[inline]
    pub(crate) fn new(
        id: ObjectId,
        template: &'a Template,
        chunk: &'a FrozenChunk,
        row: usize,
    ) -> Option<Self> {
        Some(Self { id, template, mark: chunk.marks.get(row)?, chunk, row })
    }

    /// Its id.
    #[inline]
    pub fn id(&self) -> ObjectId {
        self.id
    }

    /// Its template.
    #[inline]
    pub fn template(&self) -> &'a Template {
        self.template
    }

    /// Its position.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.mark.position.0
    }

    /// The centre of its bounding sphere.
    #[inline]
    pub fn center(&self) -> Vec3 {
        self.template.geometry().center(self.position())
    }

    /// The distance from a point to its bounding sphere, which is 0 inside.
    #[inline]
    pub fn gap_to(&self, point: Vec3) -> f32 {
        let gap = self.center().distance(point) - self.template.sphere_radius;
        if gap > 0.0 { gap } else { 0.0 }
    }

    /// Its team.
    #[inline]
    pub fn team(&self) -> Team {
        self.get().copied().unwrap_or_default()
    }

    /// Whether it has a `KindOf` flag.
    #[inline]
    pub fn is(&self, kind: Id<Kind>) -> bool {
        self.flag(kind, Tag::kind(kind))
    }

    /// Whether it has a status.
    #[inline]
    pub fn has(&self, status: Id<Status>) -> bool {
        self.flag(status, Tag::status(status))
    }

    /// Whether it has not died.
    #[inline]
    pub fn is_alive(&self) -> bool {
        !self.has(status::DEAD)
    }

    /// All its `KindOf` flags.
    #[inline]
    pub fn kinds(&self) -> &'a Flags<Kind> {
        self.get().expect("every object publishes its kinds")
    }

    /// A [published](Part::PUBLISHED) part. Asking for any other does not build:
    ///
    /// ```compile_fail,E0080
    /// # use phalanx_core::prelude::*;
    /// #[derive(State, Clone, Default)]
    /// struct Secret(u32);
    ///
    /// impl Part for Secret {}
    ///
    /// let peek: fn(Seen) -> bool = |other| other.get::<Secret>().is_some();
    /// # std::hint::black_box(peek);
    /// ```
    #[inline]
    pub fn get<P: Part>(&self) -> Option<&'a P> {
        const { require_published::<P>() };
        self.published()
    }

    #[inline]
    pub(crate) fn plain_part(&self, index: usize, size: usize) -> Option<&'a [u8]> {
        self.chunk.extra.get(index)?.get::<Vec<u8>>()?.get(self.row * size..(self.row + 1) * size)
    }

    #[inline]
    pub(crate) fn published<P: Part>(&self) -> Option<&'a P> {
        if TypeId::of::<P>() == TypeId::of::<Position>() {
            return (&self.mark.position as &dyn Any).downcast_ref();
        }
        let index = self.template.published.iter().position(|part| part.id == TypeId::of::<P>())?;
        self.chunk.part::<P>(index)?.get(self.row)
    }

    #[inline]
    pub(crate) fn tag(&self) -> Tag {
        self.mark.tag
    }

    #[inline]
    fn flag<N: Name>(&self, flag: Id<N>, bit: Option<u32>) -> bool {
        match bit {
            Some(bit) => self.mark.tag.0 & bit != 0,
            None => self.get::<Flags<N>>().is_some_and(|flags| flags.has(flag)),
        }
    }
}

/// Called at compile time, where the error names the part and the hook that reads it.
pub(crate) const fn require_published<P: Part>() {
    assert!(
        P::PUBLISHED,
        "other objects cannot read this part: set `const PUBLISHED: bool = true` in its `impl Part`"
    );
}
