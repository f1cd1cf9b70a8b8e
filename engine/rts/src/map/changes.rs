//! How the map publishes its changes. It does not know who reads them.
//!
//! A world module reads the [`Edit`]s at its own pace, with `Map::edits_since`. A cache that must
//! miss no change is a [`Follower`].

use std::any::Any;
use std::sync::OnceLock;

use phalanx_core::prelude::*;
use phalanx_ecs::state::{ReadError, Shape, Sink, Source};

use super::area::Area;
use super::cells::Cells;

/// Data that is derived from the cells, and is told of each change to them as it is made.
pub(crate) trait Follower: Any + Send + Sync {
    /// Catches up with a change to the cells of an area.
    fn follow(&mut self, cells: &Cells, changed: Area);

    /// One for a copy of the map, so that restoring a checkpoint does not make it all again.
    fn duplicate(&self) -> Box<dyn Follower>;

    /// About how many bytes it holds.
    fn bytes(&self) -> usize {
        0
    }
}

/// A map's followers, one of each type. It is a linked list so that it can grow while the map is
/// shared between threads.
#[derive(Default)]
pub(super) struct Followers(OnceLock<(Box<dyn Follower>, Box<Self>)>);

impl Followers {
    #[inline]
    pub(super) fn get<F: Follower + Default>(&self) -> &F {
        let mut rest = self;
        loop {
            let (first, next) = rest.0.get_or_init(|| (Box::new(F::default()), Box::default()));
            match (&**first as &dyn Any).downcast_ref() {
                Some(follower) => return follower,
                None => rest = next,
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.get().map_or(0, |(first, next)| first.bytes() + next.bytes())
    }

    pub(super) fn notify(&mut self, cells: &Cells, changed: Area) {
        if let Some((first, next)) = self.0.get_mut() {
            first.follow(cells, changed);
            next.notify(cells, changed);
        }
    }
}

impl Clone for Followers {
    fn clone(&self) -> Self {
        let copy = self.0.get().map(|(first, next)| (first.duplicate(), next.clone()));
        Self(copy.map_or_else(OnceLock::new, OnceLock::from))
    }
}

/// Like a [`Cache`], they are left out of hashes and saves.
impl State for Followers {
    const NAME: &'static str = "Followers";

    fn shape() -> Shape {
        <()>::shape()
    }

    fn write(&self, _: &mut impl Sink) {}

    fn read(_: &mut Source<'_>) -> Result<Self, ReadError> {
        Ok(Self::default())
    }
}

/// A change to who can go where.
#[derive(State, Clone, Copy)]
pub(crate) struct Edit {
    pub(crate) area: Area,
    /// Whether it may have opened a way.
    pub(crate) frees: bool,
}
