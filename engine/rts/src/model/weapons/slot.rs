//! The three slots of a weapon set.

use phalanx_content::{Problem, Reader, Words};
use phalanx_core::prelude::*;

#[derive(Field, State, Clone, Copy, Default, PartialEq)]
pub(crate) enum Slot {
    #[default]
    Primary,
    Secondary,
    Tertiary,
}

/// A value for each slot, given on lines that start with the slot's name.
#[derive(Clone, Default)]
pub(super) struct BySlot<T>(pub(super) [T; 3]);

impl<T: Field> Field for BySlot<T> {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let slot: Slot = reader.value(words)?;
        self.0[slot as usize].read(words, reader)
    }
}
