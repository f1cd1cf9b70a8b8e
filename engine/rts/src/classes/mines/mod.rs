//! Mines, traps and planted charges.

mod demo_trap;
mod generate;
mod minefield;
mod sticky_bomb;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

use crate::model::{RemoveMine, StickTo, SwitchWeapon};

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(demo_trap::DemoTrapUpdate, hears Death; obeys SwitchWeapon));
    registry.class(class!(generate::GenerateMinefieldBehavior, hears Spawned, Death, TeamChanged));
    registry.class(class!(minefield::MinefieldBehavior, hears RemoveMine));
    registry.class(class!(sticky_bomb::StickyBombUpdate, hears StickTo, RemoveMine));
}
