//! Values by name.

use phalanx_content::{Field, Problem, Reader, Words};
use phalanx_ecs::State;

use super::{Text, Value};
use crate::base::Part;

/// What an object was instanced with, or what a [`Signal`](super::Signal) carries.
///
/// As a part it starts with the template's `Parameters`, and has the spawner's values on top of
/// those by the time CREATE runs.
#[derive(State, Clone, Debug, Default, PartialEq)]
pub struct Arguments(Vec<(Text, Value)>);

impl Part for Arguments {}

impl Arguments {
    /// The names that spells fill in, which a template may use without declaring them: who cast
    /// it, the object and the place that it is aimed at, and all the objects that it has selected.
    pub const STANDARD: [&str; 4] = ["caster", "target", "point", "targets"];

    /// The value of a name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.find(name).ok().map(|index| &self.0[index].1)
    }

    /// Sets the value of a name.
    pub fn set(&mut self, name: impl AsRef<str> + Into<Text>, value: impl Into<Value>) {
        match self.find(name.as_ref()) {
            Ok(index) => self.0[index].1 = value.into(),
            Err(index) => self.0.insert(index, (name.into(), value.into())),
        }
    }

    /// Like [`set`](Self::set), for a chain of calls.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.set(name, value);
        self
    }

    /// Takes all the values of another, in place of its own for those names.
    pub fn overlay(&mut self, other: &Self) {
        other.iter().for_each(|(name, value)| self.set(name.clone(), value.clone()));
    }

    /// The names and their values, by name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Text, &Value)> {
        self.0.iter().map(|(name, value)| (name, value))
    }

    fn find(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(each, _)| (**each).cmp(name))
    }
}

impl AsRef<str> for Text {
    fn as_ref(&self) -> &str {
        self
    }
}

/// Each line is a name and then its value.
impl Field for Arguments {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let name = words.word("a name")?;
        self.set(name, reader.value::<Value>(words)?);
        Ok(())
    }
}
