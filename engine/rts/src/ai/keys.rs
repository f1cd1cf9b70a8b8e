//! The keys that all AI classes share.

use phalanx_content::{Entry, Key, Problem, Reader};
use phalanx_core::prelude::*;

use super::AIUpdateInterface;

/// Flattened into an AI class, this accepts the keys of `AIUpdateInterface`. They are read by the
/// plain AI that is attached beside it.
#[derive(Clone, Copy)]
pub(crate) struct AiKeys;

impl Params for AiKeys {
    fn blank() -> Self {
        Self
    }

    fn set(&mut self, entry: &Entry, _: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        Self::keys().iter().any(|key| key.name == entry.key()).then_some(Ok(()))
    }

    fn keys() -> Vec<Key> {
        AIUpdateInterface::keys()
    }
}
