//! Parts: the columns that an object's modules share.

use phalanx_ecs::State;

use super::math::{Vec2, Vec3};
use super::{Flags, Id, Name, Rank, Team, rank};

/// A handle to an object. It is stable across saves, and a removed object's looks up as `None`.
pub type ObjectId = phalanx_ecs::Entity;

/// State that belongs to an object rather than to one of its modules.
///
/// Every object has a [`Position`], a [`Heading`], a [`Team`], and its `Flags<Kind>` and
/// `Flags<Status>`. It has any other part if one of its modules needs it or sets it up.
pub trait Part: State + Default {
    /// Whether other objects can read it, as it was when the tick began. It is then copied after
    /// each tick in which a module could write it.
    const PUBLISHED: bool = false;

    /// Fits the value to a new template, which its object [has become](crate::Become). It is given
    /// what objects of the old template and of the new one start with. By default it stays as it is.
    fn carry_over(&mut self, old_start: &Self, new_start: &Self) {
        let _ = (old_start, new_start);
    }
}

impl<N: Name> Part for Flags<N> {
    const PUBLISHED: bool = N::PUBLISHED;

    /// The flags that came with the old template give way to those of the new one.
    fn carry_over(&mut self, old_start: &Self, new_start: &Self) {
        old_start.iter().filter(|&flag| !new_start.has(flag)).for_each(|flag| self.remove(flag));
        self.extend(new_start.iter().filter(|&flag| !old_start.has(flag)));
    }
}

/// A module can read its team, and changes it with [`ChangeTeam`](crate::ChangeTeam).
impl Part for Team {
    const PUBLISHED: bool = true;
}

/// Where an object is. z is up.
#[derive(State, Clone, Copy, Debug, Default, PartialEq)]
#[repr(transparent)]
pub struct Position(pub Vec3);

impl Position {
    /// The position seen from above.
    #[inline]
    pub fn xy(self) -> Vec2 {
        self.0.truncate()
    }
}

impl Part for Position {
    const PUBLISHED: bool = true;
}

/// The unit vector that an object faces along.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct Heading(pub Vec2);

impl Default for Heading {
    fn default() -> Self {
        Self(Vec2::X)
    }
}

impl Part for Heading {
    const PUBLISHED: bool = true;
}

/// How much more damage an object can take. Its body module keeps this up to date.
#[derive(State, Clone, Copy, Debug, Default, PartialEq)]
pub struct Health {
    /// The health that is left, from 0 to `max`.
    pub current: f32,
    /// The health of an unharmed object.
    pub max: f32,
}

impl Health {
    /// The health of an unharmed object with this maximum.
    pub const fn full(max: f32) -> Self {
        Self { current: max, max }
    }

    /// The same share of another maximum.
    #[must_use]
    pub fn with_max(self, max: f32) -> Self {
        let current = f64::from(self.current) * f64::from(max) / f64::from(self.max);
        Self { current: if self.current < self.max { current as f32 } else { max }, max }
    }

    /// The share that is left, from 0 to 1.
    #[inline]
    pub fn ratio(self) -> f32 {
        if self.max > 0.0 { self.current / self.max } else { 0.0 }
    }
}

impl Part for Health {
    const PUBLISHED: bool = true;

    fn carry_over(&mut self, _: &Self, new_start: &Self) {
        *self = if self.max > 0.0 { self.with_max(new_start.max) } else { *new_start };
    }
}

/// An object's rank, which [`DieFilter`](crate::DieFilter)s go by.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Veterancy(pub Id<Rank>);

impl Default for Veterancy {
    fn default() -> Self {
        Self(rank::REGULAR)
    }
}

impl Part for Veterancy {}

/// The object that spawned this one. The engine fills it in for templates that have the part.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Maker(pub Option<ObjectId>);

impl Part for Maker {}
