//! Amounts of several resources, such as a price.

use phalanx_content::{Field, Problem, Reader, Words};
use phalanx_ecs::State;

use super::{Id, Resource};

/// So much of each of some resources. Content writes it as `WOOD 30 GOLD 10`.
#[derive(State, Clone, Debug, Default, PartialEq, Eq)]
pub struct Amounts(Vec<(Id<Resource>, i64)>);

impl Amounts {
    /// Nothing of anything.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// The amount of one resource.
    pub fn get(&self, resource: Id<Resource>) -> i64 {
        self.iter().find(|(each, _)| *each == resource).map_or(0, |(_, amount)| amount)
    }

    /// Adds to the amount of one resource, or takes from it.
    pub fn add(&mut self, resource: Id<Resource>, amount: i64) {
        match self.0.iter_mut().find(|(each, _)| *each == resource) {
            Some((_, held)) => *held = held.saturating_add(amount),
            None => self.0.push((resource, amount)),
        }
    }

    /// The amounts that are not 0, in the order they were first added.
    pub fn iter(&self) -> impl Iterator<Item = (Id<Resource>, i64)> + '_ {
        self.0.iter().copied().filter(|&(_, amount)| amount != 0)
    }

    /// Whether every amount is 0.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// The same resources in other amounts.
    #[must_use]
    pub fn map(&self, change: impl Fn(i64) -> i64) -> Self {
        self.iter().map(|(resource, amount)| (resource, change(amount))).collect()
    }
}

impl FromIterator<(Id<Resource>, i64)> for Amounts {
    fn from_iter<I: IntoIterator<Item = (Id<Resource>, i64)>>(pairs: I) -> Self {
        let mut amounts = Self::new();
        pairs.into_iter().for_each(|(resource, amount)| amounts.add(resource, amount));
        amounts
    }
}

impl Field for Amounts {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        *self = Self::new();
        while let Some(name) = words.next().filter(|word| !word.starts_with("//")) {
            if name.eq_ignore_ascii_case("NONE") {
                continue;
            }
            if name.starts_with(|letter: char| letter.is_ascii_digit()) {
                let message = format!("expected a resource before `{name}`, as in `WOOD {name}`");
                return Err(Problem::error(message).about(name));
            }
            let (resource, amount) = (Id::resolve(name, reader), reader.value::<u32>(words)?);
            resource.into_iter().for_each(|resource| self.add(resource, amount.into()));
        }
        words.by_ref().for_each(drop);
        Ok(())
    }
}
