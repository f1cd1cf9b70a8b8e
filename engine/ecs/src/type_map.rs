//! A map keyed by type.

use std::any::TypeId;
use std::hash::{BuildHasherDefault, Hasher};

/// Maps types to values. It cannot be iterated, since the order of types differs between builds.
#[derive(Clone, Debug)]
pub struct TypeMap<V>(
    #[expect(clippy::disallowed_types, reason = "never iterated")]
    std::collections::HashMap<TypeId, V, BuildHasherDefault<Prehashed>>,
);

impl<V> Default for TypeMap<V> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<V> TypeMap<V> {
    /// The value for a type.
    #[inline]
    pub fn get(&self, key: TypeId) -> Option<&V> {
        self.0.get(&key)
    }

    /// The value for a type, to change.
    #[inline]
    pub fn get_mut(&mut self, key: TypeId) -> Option<&mut V> {
        self.0.get_mut(&key)
    }

    /// Sets the value for a type, and returns the previous one.
    pub fn insert(&mut self, key: TypeId, value: V) -> Option<V> {
        self.0.insert(key, value)
    }
}

/// A `TypeId` is a hash already.
#[derive(Default)]
struct Prehashed(u64);

impl Hasher for Prehashed {
    #[inline]
    fn write_u64(&mut self, bits: u64) {
        self.0 ^= bits;
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
