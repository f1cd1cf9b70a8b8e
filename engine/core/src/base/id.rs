//! The number that stands for one name.

use std::cmp::Ordering;
use std::fmt;
use std::marker::PhantomData;

use phalanx_content::{Field, OptionalField, Problem, Reader, Words};
use phalanx_ecs::State;
use phalanx_ecs::state::{ReadError, Shape, Sink, Source};

use super::{Name, Spelling, resolve_name};

/// A name of the kind `N`, as its number in one [`Content`](crate::Content).
///
/// As a parameter, a template or another definition is an `Option<Id<_>>`, since content may name
/// none, or one that does not exist.
pub struct Id<N>(u32, PhantomData<fn() -> N>);

impl<N> Id<N> {
    /// The name with this number.
    #[inline]
    pub const fn from_index(index: u32) -> Self {
        Self(index, PhantomData)
    }

    /// The number. It can index a table, but is not the same in other content.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl<N> Clone for Id<N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<N> Copy for Id<N> {}

impl<N> PartialEq for Id<N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<N> Eq for Id<N> {}

impl<N> PartialOrd for Id<N> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<N> Ord for Id<N> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<N: Name> fmt::Debug for Id<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", N::DOMAIN.name(), self.0)
    }
}

impl<N: Name> State for Id<N> {
    const NAME: &'static str = N::DOMAIN.name();

    fn shape() -> Shape {
        Shape::Symbol(Self::NAME.into())
    }

    #[inline]
    fn write(&self, sink: &mut impl Sink) {
        sink.symbol(N::DOMAIN, self.0);
    }

    #[inline]
    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        source.symbol(N::DOMAIN).map(Self::from_index)
    }
}

impl<N: Name> Id<N> {
    /// Looks a word up while content is read, as [`Name::SPELLING`] says.
    pub fn resolve(word: &str, reader: &mut Reader<'_>) -> Option<Self> {
        resolve_name(N::DOMAIN, N::SPELLING, N::WARNS_ONCE_DEFINED, word, reader)
            .map(Self::from_index)
    }
}

impl<N: Name> Field for Id<N> {
    const ART: bool = N::ART;

    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        *self = Self::resolve(words.word(N::DOMAIN.name())?, reader).unwrap_or(*self);
        Ok(())
    }
}

impl<N: Name> OptionalField for Id<N> {
    const ART: bool = N::ART;

    fn read_optional(
        words: &mut Words<'_>,
        reader: &mut Reader<'_>,
    ) -> Result<Option<Self>, Problem> {
        let word = words.next();
        // Real files often leave the names of effects and sounds blank.
        if word.is_none() && !matches!(N::SPELLING, Spelling::Free) {
            reader.report(Problem::warning(format!("no {} is named", N::DOMAIN.name())));
        }
        let word = word.filter(|word| !word.eq_ignore_ascii_case("None"));
        Ok(word.and_then(|word| Self::resolve(word, reader)))
    }
}
