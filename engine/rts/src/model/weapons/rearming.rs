//! Weapons that are only reloaded at an airfield.

use phalanx_core::prelude::*;

use super::arsenal::{Arsenal, Gun};
use super::engagement::Engagement;
use super::weapon::Reloading;
use crate::model::keywords::WeaponCondition;

/// Has an object refill its RETURN_TO_BASE weapons. If it has any, it answers with [`Rearmed`].
#[derive(State, Clone)]
pub(crate) struct Rearm;

/// When the weapons are full again.
#[derive(State, Clone)]
pub(crate) struct Rearmed(pub(crate) Tick);

impl Arsenal {
    pub(crate) fn refilled_at_base(
        &self,
        conditions: Option<&Flags<WeaponCondition>>,
    ) -> impl Iterator<Item = &Gun> {
        let guns = self.loadout(conditions).1.guns.iter();
        guns.filter(|gun| gun.weapon.auto_reloads_clip == Reloading::ReturnToBase)
    }

    /// Whether it has RETURN_TO_BASE weapons, and they are all empty.
    pub(crate) fn needs_rearming(
        &self,
        conditions: Option<&Flags<WeaponCondition>>,
        engagement: &Engagement,
    ) -> bool {
        let mut guns = self.refilled_at_base(conditions).peekable();
        guns.peek().is_some() && guns.all(|gun| engagement.spent >> gun.slot & 1 == 1)
    }
}
