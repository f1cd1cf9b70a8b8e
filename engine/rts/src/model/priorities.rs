//! Which kinds of enemy an object goes for first.

use phalanx_content::{Problem, Reader, Words};
use phalanx_core::prelude::*;

use super::keywords::kind;

/// The `TargetPriority` lines of `GameData`: a kind of attacker, and then what it prefers.
#[derive(Debug)]
pub(crate) struct PriorityTables(pub(crate) Vec<(Id<Kind>, Vec<Id<Kind>>)>);

impl Default for PriorityTables {
    /// Aircraft keep their few shots for what is worth them.
    fn default() -> Self {
        Self(vec![(kind::AIRCRAFT, vec![kind::AIRCRAFT, kind::VEHICLE])])
    }
}

/// A line replaces only the table of its own kind.
impl Field for PriorityTables {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let (attacker, Priorities(prey)) = (reader.value(words)?, reader.value(words)?);
        match self.0.iter_mut().find(|(kind, _)| Some(*kind) == attacker) {
            Some((_, table)) => *table = prey,
            None => self.0.extend(attacker.map(|attacker| (attacker, prey))),
        }
        Ok(())
    }
}

/// Kinds, the most wanted first.
#[derive(Clone, Default)]
pub(crate) struct Priorities(pub(crate) Vec<Id<Kind>>);

impl Field for Priorities {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let kinds: Vec<Option<Id<Kind>>> = reader.value(words)?;
        self.0.clear();
        for kind in kinds.into_iter().flatten() {
            if !self.0.contains(&kind) {
                self.0.push(kind);
            }
        }
        Ok(())
    }
}
