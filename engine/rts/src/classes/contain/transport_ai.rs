//! `TransportAIUpdate`.

use phalanx_core::prelude::*;

use crate::model::AiKeys;

/// The plain AI. Any container passes attacks on to the riders who may fire.
#[derive(Params)]
pub(super) struct TransportAIUpdate {
    #[param(flatten)]
    _ai: AiKeys,
}

impl Module for TransportAIUpdate {
    type State = ();
    type Own<'a> = ();
}
