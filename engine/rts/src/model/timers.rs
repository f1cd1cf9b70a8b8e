//! When things end for each object, in a form that takes no search.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;
use phalanx_ecs::EntityMap;
use phalanx_ecs::state::{ReadError, Shape, Sink, Source};
use smallvec::SmallVec;

/// A map from an object and a key to a tick. It is stored as the plain map would be.
#[derive(Clone)]
pub(super) struct Timers<K>(EntityMap<SmallVec<[(K, Tick); 1]>>);

impl<K> Default for Timers<K> {
    fn default() -> Self {
        Self(EntityMap::default())
    }
}

impl<K: Copy + Ord> Timers<K> {
    #[inline]
    pub(super) fn get(&self, object: ObjectId, key: K) -> Option<Tick> {
        self.0.get(object)?.iter().find(|it| it.0 == key).map(|it| it.1)
    }

    #[inline]
    pub(super) fn get_mut(&mut self, object: ObjectId, key: K) -> Option<&mut Tick> {
        self.0.get_mut(object)?.iter_mut().find(|it| it.0 == key).map(|it| &mut it.1)
    }

    /// Adds one that it does not have.
    pub(super) fn insert(&mut self, object: ObjectId, key: K, ends: Tick) {
        let own = self.0.get_or_insert_with(object, SmallVec::new);
        own.insert(own.partition_point(|it| it.0 < key), (key, ends));
    }

    /// Tells whether it had one.
    pub(super) fn remove(&mut self, object: ObjectId, key: K) -> bool {
        let Some(own) = self.0.get_mut(object) else { return false };
        let had = own.iter().position(|it| it.0 == key).map(|position| own.remove(position));
        if own.is_empty() {
            self.0.remove(object);
        }
        had.is_some()
    }
}

type Plain<K> = BTreeMap<(ObjectId, K), Tick>;

impl<K: State + Copy + Ord> State for Timers<K> {
    const NAME: &'static str = Plain::<K>::NAME;

    fn shape() -> Shape {
        Plain::<K>::shape()
    }

    fn write(&self, sink: &mut impl Sink) {
        let all = self.0.iter().flat_map(|(id, own)| own.iter().map(move |it| ((id, it.0), it.1)));
        all.collect::<Plain<K>>().write(sink);
    }

    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        let mut timers = Self::default();
        Plain::read(source)?.into_iter().for_each(|((id, key), ends)| timers.insert(id, key, ends));
        Ok(timers)
    }
}
