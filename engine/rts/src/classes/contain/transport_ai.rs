//! `TransportAIUpdate`.

use phalanx_core::prelude::*;

use super::carrier::relay;
use crate::model::{AiKeys, Attack, PASS_ON, RiderList};

/// The plain AI, whose attack orders also go to the riders who may fire.
#[derive(Params)]
pub(super) struct TransportAIUpdate {
    #[param(flatten)]
    _ai: AiKeys,
}

impl Module for TransportAIUpdate {
    type State = ();
    type Own<'a> = Option<&'a RiderList>;
}

impl Obey<Attack> for TransportAIUpdate {
    fn obey(
        &self,
        (): &mut (),
        rider_list: Option<&RiderList>,
        order: &Attack,
        cx: &mut Context,
    ) -> Reply {
        if let Some(rider_list) = rider_list {
            relay(rider_list, order, cx);
        }
        PASS_ON
    }
}
