//! How the map publishes its changes. It does not know who reads them.
//!
//! A world module reads the [`Edit`]s at its own pace, with `Map::edits_since`. A cache that must
//! agree with the cells at every moment is a [`Follower`].

use std::any::Any;
use std::sync::OnceLock;

use phalanx_core::prelude::*;

use super::area::Area;
use super::cells::Cells;

/// Data that is derived from the cells, and is told of each change to them as it is made.
pub(crate) trait Follower: Any + Send + Sync {
    /// Catches up with a change to the cells of an area.
    fn follow(&mut self, cells: &Cells, changed: Area);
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

    pub(super) fn notify(&mut self, cells: &Cells, changed: Area) {
        if let Some((first, next)) = self.0.get_mut() {
            first.follow(cells, changed);
            next.notify(cells, changed);
        }
    }
}

/// A change to who can go where.
#[derive(State, Clone, Copy)]
pub(crate) struct Edit {
    pub(crate) area: Area,
    /// Whether it may have opened a way.
    pub(crate) frees: bool,
}
