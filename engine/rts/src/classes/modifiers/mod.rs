//! The classes that give modifiers. Weapons do too, with `OnHit`.

mod aura;
mod power;
mod recipients;
mod upgrade;

use phalanx_core::prelude::*;

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(aura::ModifierAura));
    registry.class(class!(power::ModifierPower));
    registry.class(class!(upgrade::ModifierUpgrade));
}
