//! Money.

mod auto_deposit;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(auto_deposit::AutoDepositUpdate, hears TeamChanged));
}
