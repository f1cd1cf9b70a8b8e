//! State: data that can be hashed, stored, compared and inspected by field name.
//!
//! A type gives its [`Shape`], and writes and reads its fields in that order. Everything else
//! follows. Writing to a [`Hasher`] hashes it. Writing to a `Vec<u8>` stores it. Bytes and a shape
//! make a [`Value`], which needs no Rust type and has the names. An [`Adapter`] turns the bytes
//! of an earlier version of a type into those of today's.

mod adapter;
mod bytes;
mod hasher;
mod impls;
mod shape;
mod symbols;
mod tagged;
mod value;

use std::ops::{Deref, DerefMut};

pub use phalanx_derive::State;

pub use self::adapter::{Adaptation, Adapter};
pub use self::bytes::{ReadError, Source};
pub(crate) use self::hasher::CellHasher;
pub use self::hasher::{Hasher, hash_name, mix};
pub use self::shape::{Member, Shape};
pub use self::symbols::{Domain, Symbols};
pub use self::value::{Difference, Value};

/// Data that affects later ticks. Derive it on a struct or an enum whose fields are all `State`.
///
/// `#[state(name = "..")]` on the type, a field or a variant sets the stored name, and
/// `#[state(formerly = "..")]` on a field or a variant accepts an earlier one. A type must not
/// contain itself. What can be rebuilt from state goes in a [`Cache`].
///
/// ```
/// use phalanx_ecs::state::{State, Symbols, Value};
///
/// #[derive(State, Clone)]
/// struct Meal {
///     bites: u32,
///     host: Option<u8>,
/// }
///
/// let view = |meal| Value::of(&meal, &Symbols::default());
/// let differences = view(Meal { bites: 1, host: None }).diff(&view(Meal { bites: 2, host: None }));
/// assert_eq!(differences[0].to_string(), "bites: 1 against 2");
/// ```
pub trait State: Clone + Send + Sync + 'static {
    /// The name in hashes, saves and reports.
    const NAME: &'static str;

    /// The names and types of what [`write`](Self::write) writes.
    fn shape() -> Shape;

    /// Writes the value.
    fn write(&self, sink: &mut impl Sink);

    /// Reads back what was written.
    fn read(source: &mut Source<'_>) -> Result<Self, ReadError>;
}

/// Where state is written.
pub trait Sink: Sized {
    /// The low `bytes` bytes of a number, whose other bytes are zero.
    fn number(&mut self, bits: u64, bytes: usize);

    /// Text of any length.
    fn text(&mut self, text: &str);

    /// A name, by its index in a domain of [`Symbols`].
    fn symbol(&mut self, domain: Domain, index: u32);

    /// A set of names, whose order means nothing.
    fn symbols(&mut self, domain: Domain, indices: impl Iterator<Item = u32> + Clone);

    /// A set of names as bits, the first 64 and then the others.
    #[inline]
    fn symbol_bits(&mut self, domain: Domain, first: u64, rest: &[u64]) {
        self.symbols(domain, set_bits(first, rest));
    }

    /// One item of a list.
    #[inline]
    fn item(&mut self, write: impl FnOnce(&mut Self)) {
        write(self);
    }

    /// A count, and that many items.
    #[inline]
    fn list<T>(
        &mut self,
        items: impl ExactSizeIterator<Item = T>,
        mut write: impl FnMut(T, &mut Self),
    ) {
        (items.len() as u32).write(self);
        for item in items {
            self.item(|sink| write(item, sink));
        }
    }
}

/// A field that is left out of state. It must never change a result, since copies start empty.
#[derive(Debug, Default)]
pub struct Cache<T>(pub T);

impl<T: Default> Clone for Cache<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> Deref for Cache<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Cache<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Default + Send + Sync + 'static> State for Cache<T> {
    const NAME: &'static str = "Cache";

    fn shape() -> Shape {
        <()>::shape()
    }

    fn write(&self, _: &mut impl Sink) {}

    fn read(_: &mut Source<'_>) -> Result<Self, ReadError> {
        Ok(Self::default())
    }
}

/// The numbers of the bits that are set in some words.
#[doc(hidden)]
#[inline]
pub fn set_bits(first: u64, rest: &[u64]) -> impl Iterator<Item = u32> + Clone {
    let (mut word, mut base, mut rest) = (first, 0, rest.iter());
    std::iter::from_fn(move || {
        while word == 0 {
            (word, base) = (*rest.next()?, base + 64);
        }
        let bit = word.trailing_zeros();
        word &= word - 1;
        Some(base + bit)
    })
}
