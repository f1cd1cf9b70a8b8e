//! What a guest and a member tell each other.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::step::Step;
use crate::turn::{PublicKey, SignedOrder};

/// Each end says that it is there so many times in a timeout.
const SIGNS_OF_LIFE: u32 = 8;

pub(super) fn sign_of_life_period(timeout: Duration) -> Duration {
    (timeout / SIGNS_OF_LIFE).min(Duration::from_secs(1))
}

#[derive(Serialize, Deserialize)]
pub(super) enum ToHost {
    /// An observer has no key.
    Hello {
        greeting: Vec<u8>,
        key: Option<PublicKey>,
    },
    SendState,
    Order(SignedOrder),
    Alive,
}

#[derive(Serialize, Deserialize)]
pub(super) enum ToGuest {
    /// With the latency of an order, in ticks.
    Welcome(u32),
    StatePiece(Vec<u8>),
    /// With the hash of that state.
    StateEnd(u64),
    Step(Step),
    Alive,
    /// The member is leaving, and waits for the guest to hang up.
    End,
}
