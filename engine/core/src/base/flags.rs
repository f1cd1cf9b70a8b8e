//! A set of names, of any width.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use phalanx_content::{Field, Problem, Reader, Words};
use phalanx_ecs::State;
use phalanx_ecs::state::{ReadError, Shape, Sink, Source, set_bits};

use super::{Id, Name};

/// A set of names of the kind `N`.
///
/// The first 64 names are inline. The rest are shared between copies until one is changed, so
/// declare first the flags that change often.
pub struct Flags<N> {
    low: u64,
    /// Never empty, and never ends in a zero word, so that equal sets look alike.
    high: Option<Arc<Vec<u64>>>,
    marker: PhantomData<fn() -> N>,
}

impl<N> Flags<N> {
    /// The empty set.
    pub const fn new() -> Self {
        Self { low: 0, high: None, marker: PhantomData }
    }

    /// A constant set of names that are all among the first 64.
    ///
    /// # Panics
    /// If one is not, which for a constant is as it is compiled.
    pub const fn of_first(mut ids: &[Id<N>]) -> Self {
        let mut low = 0;
        while let [first, rest @ ..] = ids {
            assert!(first.index() < 64, "a constant set holds only the first 64 names");
            (low, ids) = (low | 1 << first.index(), rest);
        }
        Self { low, high: None, marker: PhantomData }
    }

    /// Whether the set has the name.
    #[inline]
    pub fn has(&self, id: Id<N>) -> bool {
        let word = if id.index() < 64 { self.low } else { self.high_word(id.index() / 64 - 1) };
        word >> (id.index() % 64) & 1 == 1
    }

    /// Adds or removes a name.
    #[inline]
    pub fn set(&mut self, id: Id<N>, on: bool) {
        if id.index() < 64 {
            self.low = self.low & !(1 << id.index()) | u64::from(on) << id.index();
        } else if self.has(id) != on {
            self.flip_high(id.index() - 64);
        }
    }

    /// Adds a name.
    #[inline]
    pub fn insert(&mut self, id: Id<N>) {
        self.set(id, true);
    }

    /// Removes a name.
    #[inline]
    pub fn remove(&mut self, id: Id<N>) {
        self.set(id, false);
    }

    /// Removes all of the other's names.
    #[inline]
    pub fn remove_all(&mut self, other: &Self) {
        self.low &= !other.low;
        if other.high.is_some() {
            other.iter().for_each(|id| self.remove(id));
        }
    }

    /// Whether it has no names.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.low == 0 && self.high.is_none()
    }

    /// How many names it has.
    pub fn len(&self) -> usize {
        self.shared_with(self)
    }

    /// How many names both sets have.
    #[inline]
    pub fn shared_with(&self, other: &Self) -> usize {
        (self.low & other.low).count_ones() as usize + self.shared_high(other)
    }

    /// Whether it has at least one of the other's names.
    #[inline]
    pub fn has_any(&self, other: &Self) -> bool {
        self.low & other.low != 0 || self.shared_high(other) > 0
    }

    /// Whether it has all of the other's names.
    #[inline]
    pub fn has_all(&self, other: &Self) -> bool {
        let mut high = other.high().iter().enumerate();
        other.low & !self.low == 0 && high.all(|(index, word)| word & !self.high_word(index) == 0)
    }

    /// The names, by number.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Id<N>> + Clone + '_ {
        set_bits(self.low, self.high()).map(Id::from_index)
    }

    /// Whether it is an unchanged copy of the other, which is quicker to tell than equality.
    #[inline]
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        (self.low == other.low)
            & (self.high.as_ref().map(Arc::as_ptr) == other.high.as_ref().map(Arc::as_ptr))
    }

    /// The first 64 names, as bits.
    #[inline]
    pub(crate) fn low(&self) -> u64 {
        self.low
    }

    /// The first 128 names, as bits.
    #[inline]
    pub(crate) fn first_words(&self) -> [u64; 2] {
        [self.low, self.high_word(0)]
    }

    #[inline]
    fn high(&self) -> &[u64] {
        self.high.as_deref().map_or(&[], Vec::as_slice)
    }

    #[inline]
    fn shared_high(&self, other: &Self) -> usize {
        #[inline(never)]
        fn count(ours: &[u64], theirs: &[u64]) -> usize {
            ours.iter().zip(theirs).map(|(a, b)| (a & b).count_ones() as usize).sum()
        }
        match (&self.high, &other.high) {
            (Some(ours), Some(theirs)) => count(ours, theirs),
            _ => 0,
        }
    }

    #[inline]
    fn high_word(&self, index: usize) -> u64 {
        self.high().get(index).copied().unwrap_or(0)
    }

    #[cold]
    fn flip_high(&mut self, bit: usize) {
        let words = Arc::make_mut(self.high.get_or_insert_default());
        words.resize(words.len().max(bit / 64 + 1), 0);
        words[bit / 64] ^= 1 << (bit % 64);
        while words.pop_if(|word| *word == 0).is_some() {}
        if words.is_empty() {
            self.high = None;
        }
    }
}

impl<N> Default for Flags<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N> Clone for Flags<N> {
    #[inline]
    fn clone(&self) -> Self {
        Self { low: self.low, high: self.high.clone(), marker: PhantomData }
    }

    /// Leaves a shared tail alone, since counting references is slow between threads.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.low = source.low;
        if self.high.as_ref().map(Arc::as_ptr) != source.high.as_ref().map(Arc::as_ptr) {
            self.high = source.high.clone();
        }
    }
}

impl<N> PartialEq for Flags<N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.low == other.low && self.high == other.high
    }
}

impl<N> Eq for Flags<N> {}

impl<N: Name> fmt::Debug for Flags<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl<N> Extend<Id<N>> for Flags<N> {
    fn extend<I: IntoIterator<Item = Id<N>>>(&mut self, ids: I) {
        ids.into_iter().for_each(|id| self.insert(id));
    }
}

impl<N> FromIterator<Id<N>> for Flags<N> {
    fn from_iter<I: IntoIterator<Item = Id<N>>>(ids: I) -> Self {
        let mut flags = Self::new();
        flags.extend(ids);
        flags
    }
}

impl<N, const COUNT: usize> From<[Id<N>; COUNT]> for Flags<N> {
    fn from(ids: [Id<N>; COUNT]) -> Self {
        ids.into_iter().collect()
    }
}

impl<N: Name> State for Flags<N> {
    const NAME: &'static str = N::DOMAIN.name();

    fn shape() -> Shape {
        Shape::Symbols(Self::NAME.into())
    }

    #[inline]
    fn write(&self, sink: &mut impl Sink) {
        sink.symbol_bits(N::DOMAIN, self.low, self.high());
    }

    #[inline]
    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        (0..source.count()?).map(|_| <Id<N> as State>::read(source)).collect()
    }
}

/// Bare names replace the set, `+X` and `-X` edit it, and `NONE` empties it.
impl<N: Name> Field for Flags<N> {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let mut editing = None;
        for word in words.take_while(|word| !word.starts_with("//")) {
            if word.eq_ignore_ascii_case("NONE") {
                *self = Self::new();
                continue;
            }
            let edited = word.strip_prefix(['+', '-']);
            if editing.is_none() && edited.is_none() {
                *self = Self::new();
            }
            if *editing.get_or_insert(edited.is_some()) != edited.is_some() {
                return Err(Problem::error("plain names cannot be mixed with `+` or `-` names"));
            }
            if let Some(id) = Id::resolve(edited.unwrap_or(word), reader) {
                self.set(id, !word.starts_with('-'));
            }
        }
        Ok(())
    }
}
