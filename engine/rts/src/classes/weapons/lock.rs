//! Keeping to one weapon: the `SwitchWeapon` order and `LockWeaponCreate`.

use phalanx_core::prelude::*;

use super::armament::{Armament, ArmamentParts, FiringState};
use crate::model::{Arsenal, Engagement, RangeStatus, Slot, SwitchWeapon, refusal};

impl Obey<SwitchWeapon> for Armament {
    fn obey(
        &self,
        state: &mut FiringState,
        own: Self::Own<'_>,
        order: &SwitchWeapon,
        cx: &mut Context<'_>,
    ) -> Reply {
        let ArmamentParts { engagement, conditions, looks, .. } = own;
        self.follow_weapon_set(state, engagement, conditions, looks, cx);
        if order.slot.is_some_and(|slot| self.arsenal.weapon(conditions, slot).is_none()) {
            return Reply::Refused(refusal::EMPTY_WEAPON_SLOT);
        }
        engagement.lock = order.slot;
        engagement.range_status = RangeStatus::Unknown;
        cx.signal::<Engagement>();
        Reply::Done
    }
}

/// Starts the object with only one of its weapons in use, until a `SwitchWeapon` order.
#[derive(Params)]
pub(super) struct LockWeaponCreate {
    /// The slot of that weapon.
    slot_to_lock: Slot,
}

impl Module for LockWeaponCreate {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        let slot = self.slot_to_lock as u8;
        if Arsenal::of(setup).is_some_and(|all| all.weapon(None, slot).is_some()) {
            let mut engagement = Engagement::default();
            engagement.lock = Some(slot);
            setup.set_part(engagement);
        }
    }
}
