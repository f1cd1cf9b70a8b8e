//! A template and a count, as one value.

use phalanx_content::{Problem, Reader, Words};
use phalanx_core::prelude::*;

/// A count that is left out is 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counted(pub(crate) Option<TemplateId>, pub(crate) u32);

impl Field for Counted {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let (template, mut count) = (reader.value(words)?, [1]);
        count.read(words, reader)?;
        *self = Self(template, count[0]);
        Ok(())
    }
}
