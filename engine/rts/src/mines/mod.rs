//! Mines, traps and planted charges.

mod demo_trap;
mod generate;
mod minefield;
mod sticky_bomb;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

pub(crate) use self::sticky_bomb::Stick;
use crate::SwitchWeapon;

/// A message that removes a mine or a charge.
#[derive(State, Clone)]
pub(crate) struct Lift;

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(demo_trap::DemoTrapUpdate, hears Death; obeys SwitchWeapon));
    registry.class(class!(generate::GenerateMinefieldBehavior, hears Spawned, Death, TeamChanged));
    registry.class(class!(minefield::MinefieldBehavior, hears Lift));
    registry.class(class!(sticky_bomb::StickyBombUpdate, hears Stick, Lift));
}
