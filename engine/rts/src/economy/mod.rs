//! Money.

mod auto_deposit;
mod boost;
mod hack_internet;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

pub(crate) use self::boost::Boost;
pub use self::hack_internet::Hack;

pub(crate) fn register(registry: &mut Registry) {
    registry.class(
        class!(hack_internet::HackInternetAIUpdate, hears hack_internet::Online; obeys Hack),
    );
    registry.class(class!(hack_internet::InternetHackContain, hears crate::Boarded));
    registry.class(class!(auto_deposit::AutoDepositUpdate, hears TeamChanged));
}
