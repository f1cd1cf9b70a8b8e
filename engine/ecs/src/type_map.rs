//! A map keyed by type.

use std::any::TypeId;
use std::hash::{Hash, Hasher};

/// Maps types to values. It cannot be iterated, since the order of types differs between builds.
///
/// Hooks ask for a type that is known as they are compiled, so a lookup is two loads and a test.
#[derive(Clone, Debug)]
pub struct TypeMap<V> {
    /// The position of each entry, by its hash. The length is a power of two, and most are vacant.
    places: Box<[u32]>,
    entries: Vec<(TypeId, V)>,
}

const VACANT: u32 = u32::MAX;

impl<V> Default for TypeMap<V> {
    fn default() -> Self {
        Self { places: Box::default(), entries: Vec::new() }
    }
}

impl<V> TypeMap<V> {
    /// The value for a type.
    #[inline(always)]
    pub fn get(&self, key: TypeId) -> Option<&V> {
        self.position(key).map(|position| &self.entries[position].1)
    }

    /// The value for a type, to change.
    #[inline]
    pub fn get_mut(&mut self, key: TypeId) -> Option<&mut V> {
        self.position(key).map(|position| &mut self.entries[position].1)
    }

    /// Sets the value for a type, and returns the previous one.
    pub fn insert(&mut self, key: TypeId, value: V) -> Option<V> {
        if let Some(old) = self.get_mut(key) {
            return Some(std::mem::replace(old, value));
        }
        self.entries.push((key, value));
        let (count, mut placed) = (self.entries.len(), self.entries.len() - 1);
        if self.places.len() < 4 * count {
            (self.places, placed) = (vec![VACANT; (8 * count).next_power_of_two()].into(), 0);
        }
        let mask = self.places.len() - 1;
        for position in placed..count {
            let mut place = hash(self.entries[position].0);
            while self.places[place & mask] != VACANT {
                place += 1;
            }
            self.places[place & mask] = position as u32;
        }
        None
    }

    #[inline(always)]
    fn position(&self, key: TypeId) -> Option<usize> {
        let (mask, mut place) = (self.places.len().wrapping_sub(1), hash(key));
        loop {
            let position = *self.places.get(place & mask)? as usize;
            if self.entries.get(position)?.0 == key {
                return Some(position);
            }
            place += 1;
        }
    }
}

#[inline(always)]
fn hash(key: TypeId) -> usize {
    let mut hasher = Prehashed(0);
    key.hash(&mut hasher);
    (hasher.finish() % (1 << 31)) as usize
}

/// A `TypeId` is a hash already.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_each_type_apart_as_it_grows() {
        macro_rules! arrays {
            ($($length:literal)*) => {
                [$(TypeId::of::<[u8; $length]>(), TypeId::of::<[i8; $length]>()),*]
            };
        }
        let keys = arrays!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23);
        let mut map = TypeMap::default();
        for (number, &key) in keys.iter().enumerate() {
            assert_eq!(map.insert(key, 0), None);
            assert_eq!(map.insert(key, number), Some(0));
            for (other, &key) in keys.iter().enumerate() {
                assert_eq!(map.get(key), Some(&other).filter(|&&it| it <= number));
            }
        }
    }
}
