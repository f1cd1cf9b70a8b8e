//! `TransportAIUpdate`.

use phalanx_core::prelude::*;

use super::carrier::relay;
use crate::model::{AiKeys, Attack, Hold, PASS_ON};

/// The plain AI, whose attack orders also go to the riders who may fire.
#[derive(Params)]
pub(super) struct TransportAIUpdate {
    #[param(flatten)]
    _ai: AiKeys,
}

impl Module for TransportAIUpdate {
    type State = ();
    type Own<'a> = Option<&'a Hold>;
}

impl Obey<Attack> for TransportAIUpdate {
    fn obey(&self, (): &mut (), hold: Option<&Hold>, order: &Attack, cx: &mut Context) -> Reply {
        if let Some(hold) = hold {
            relay(hold, order, cx);
        }
        PASS_ON
    }
}
