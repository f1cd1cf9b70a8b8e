//! Mines, traps and planted charges.

mod demo_trap;
mod generate;
mod minefield;
mod pattern;
mod sticky_bomb;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

use crate::model::{RemoveMine, SaleBegun, SpringTrap, StickTo, SwitchWeapon, Traps};

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(demo_trap::DemoTrapUpdate, hears Death; obeys SwitchWeapon));
    registry.class(
        class!(generate::GenerateMinefieldBehavior, hears Spawned, Death, TeamChanged, SaleBegun),
    );
    registry.class(class!(minefield::MinefieldBehavior, hears RemoveMine, minefield::LaidFrom));
    registry.class(class!(sticky_bomb::StickyBombUpdate, hears StickTo, RemoveMine, SpringTrap));
    registry.effect::<sticky_bomb::SetTrap>().world_module::<Traps>();
}
