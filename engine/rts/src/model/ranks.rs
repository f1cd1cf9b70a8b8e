//! The ranks that objects rise through.

use std::sync::LazyLock;

use phalanx_content::{Problem, Reader, Words};
use phalanx_core::Rank;
use phalanx_core::prelude::*;

use super::keywords::{bonus, rank};

/// A `Promotion` line: a rank, and the modifiers that go with it.
#[derive(Clone, Debug)]
pub(crate) struct Promotion {
    pub(crate) rank: Id<Rank>,
    pub(crate) modifiers: Vec<Id<Modifier>>,
}

impl Default for Promotion {
    fn default() -> Self {
        Self { rank: rank::REGULAR, modifiers: Vec::new() }
    }
}

impl Field for Promotion {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        self.rank.read(words, reader)?;
        if self.rank == rank::REGULAR {
            return Err(Problem::error("every object starts as REGULAR, so that is no promotion"));
        }
        self.modifiers = reader.value::<Vec<Option<_>>>(words)?.into_iter().flatten().collect();
        Ok(())
    }
}

static STANDARD: LazyLock<[Promotion; 3]> = LazyLock::new(|| {
    [
        (rank::VETERAN, [bonus::VETERAN, bonus::VETERAN_HEALTH]),
        (rank::ELITE, [bonus::ELITE, bonus::ELITE_HEALTH]),
        (rank::HEROIC, [bonus::HERO, bonus::HERO_HEALTH]),
    ]
    .map(|(rank, modifiers)| Promotion { rank, modifiers: modifiers.into() })
});

/// The ranks above REGULAR, lowest first. A level counts promotions, so that of REGULAR is 0.
#[derive(Clone, Copy)]
pub(crate) struct Ladder<'a>(pub(crate) &'a [Promotion]);

impl<'a> Ladder<'a> {
    /// The ladder of some lines, or without any the standard one.
    pub(super) fn new(lines: &'a [Promotion]) -> Self {
        Self(if lines.is_empty() { &*STANDARD } else { lines })
    }

    /// A rank that is not on the ladder has level 0.
    pub(crate) fn level(self, rank: Id<Rank>) -> usize {
        self.0.iter().position(|each| each.rank == rank).map_or(0, |index| index + 1)
    }

    /// The rank of a level, or else the highest.
    pub(crate) fn rank_at(self, level: usize) -> Id<Rank> {
        self.0.iter().take(level).next_back().map_or(rank::REGULAR, |each| each.rank)
    }

    pub(crate) fn modifiers_of(self, rank: Id<Rank>) -> &'a [Id<Modifier>] {
        self.0.iter().find(|each| each.rank == rank).map_or(&[], |each| &each.modifiers)
    }
}

/// A number for each level of rank, from REGULAR up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PerRank(pub(crate) Vec<i32>);

impl PerRank {
    /// The number for a level. Beyond the last that is given, there is none.
    pub fn get(&self, level: usize) -> Option<i32> {
        self.0.get(level).copied()
    }

    pub(crate) fn or_last(&self, level: usize) -> i32 {
        self.get(level).or(self.0.last().copied()).unwrap_or(0)
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.0.iter().all(|&each| each == 0)
    }
}

impl Default for PerRank {
    fn default() -> Self {
        Self(vec![0; 4])
    }
}

/// A short line leaves the higher ranks as they were.
impl Field for PerRank {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let given: Vec<i32> = reader.value(words)?;
        self.0.splice(..given.len().min(self.0.len()), given);
        Ok(())
    }
}
