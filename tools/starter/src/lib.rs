//! The game's own classes, orders and rules.

use phalanx::prelude::*;

/// The standard classes, without the preset for Generals, and the game's own.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    phalanx::rts::register_standard(&mut registry);
    // Register your own here.
    registry
}
