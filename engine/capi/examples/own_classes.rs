//! A build of the C library that has a game's own Rust class in it.
//!
//! In a game this is a crate with `crate-type = ["cdylib"]` or `["staticlib"]`. It exports all of
//! `phalanx.h`, and C calls `game_add_classes` on a registry before it loads content.

#![allow(unsafe_code, reason = "it exports a function to C")]

use phalanx_capi::{PhxRegistry, PhxStatus};
use phalanx_core::prelude::*;

/// The order to rise. C can give it by name, like any other.
#[derive(State, Clone)]
struct Rise {
    by: f32,
}

impl Order for Rise {}

/// Rises when it is told to, up to a ceiling.
#[derive(Params)]
struct Balloon {
    ceiling: f32,
}

impl Module for Balloon {
    type State = ();
    type Own<'a> = &'a mut Position;
}

impl Obey<Rise> for Balloon {
    fn obey(&self, (): &mut (), at: &mut Position, rise: &Rise, _: &mut Context) -> Reply {
        at.0.z = (at.0.z + rise.by).min(self.ceiling);
        Reply::Done
    }
}

/// Adds the game's classes to a registry.
#[unsafe(no_mangle)]
pub extern "C" fn game_add_classes(registry: PhxRegistry) -> PhxStatus {
    phalanx_capi::extend(registry, |registry| {
        registry.class(class!(Balloon, obeys Rise));
    })
}
