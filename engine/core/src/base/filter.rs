//! A set of names that starts full.

use phalanx_content::{Field, Problem, Reader, Words};

use super::{Flags, Id, Name};

/// Lets names pass or not, including names that were unknown when it was made.
///
/// In content it is `ALL`, `NONE`, `+X` and `-X`, applied from left to right to a full set.
#[derive(Debug)]
pub struct Filter<N: Name> {
    passes_others: bool,
    exceptions: Flags<N>,
}

impl<N: Name> Filter<N> {
    /// Passes every name.
    pub const fn all() -> Self {
        Self { passes_others: true, exceptions: Flags::new() }
    }

    /// Passes only these.
    pub fn only(names: impl Into<Flags<N>>) -> Self {
        Self { passes_others: false, exceptions: names.into() }
    }

    /// Whether the name passes.
    #[inline]
    pub fn passes(&self, id: Id<N>) -> bool {
        self.passes_others != self.exceptions.has(id)
    }
}

impl<N: Name> Default for Filter<N> {
    fn default() -> Self {
        Self::all()
    }
}

impl<N: Name> Clone for Filter<N> {
    fn clone(&self) -> Self {
        Self { passes_others: self.passes_others, exceptions: self.exceptions.clone() }
    }
}

impl<N: Name> Field for Filter<N> {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        *self = Self::all();
        for word in words.take_while(|word| !word.starts_with("//")) {
            if let Some(name) = word.strip_prefix(['+', '-']) {
                if let Some(id) = Id::resolve(name, reader) {
                    self.exceptions.set(id, word.starts_with('+') != self.passes_others);
                }
            } else if word.eq_ignore_ascii_case("ALL") {
                *self = Self::all();
            } else if word.eq_ignore_ascii_case("NONE") {
                *self = Self::only([]);
            } else {
                return Err(Problem::error(format!(
                    "expected `ALL`, `NONE`, `+{word}` or `-{word}`; for only this one, write `NONE +{word}`"
                )));
            }
        }
        Ok(())
    }
}
