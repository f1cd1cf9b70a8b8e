//! Turning turrets and hulls to a victim, and back to rest.

use phalanx_core::math::relative_to;
use phalanx_core::prelude::*;

use super::armament::{AimingParts, Armament, FiringState};
use crate::model::{Gun, Motion, RangeStatus, Turrets, condition};

/// One look at a target.
pub(super) struct Sighting<'a> {
    pub(super) gun: &'a Gun,
    /// From the middle of the object to that of the target.
    pub(super) offset: Vec3,
    /// How much turning there is to catch up on.
    pub(super) ticks: u32,
    pub(super) range_status: RangeStatus,
    /// The present tick, if it has opened fire.
    pub(super) sweeps_at: Option<Tick>,
}

impl Armament {
    /// Turns the turret or the hull, and tells whether the weapon points at the target.
    #[inline]
    pub(super) fn aim(
        &self,
        Sighting { gun, offset, ticks, range_status, sweeps_at }: Sighting<'_>,
        aiming: &mut AimingParts<'_>,
        looks: &mut Flags<Condition>,
    ) -> bool {
        let AimingParts { heading, turrets, motion, health } = aiming;
        let mut aimed = true;
        let own_mount = self.mounts.of_slot[gun.slot];
        if let Some(turrets) = turrets.as_deref_mut().filter(|_| own_mount.is_some()) {
            let target = relative_to(offset.truncate(), heading.0).extend(offset.z);
            let share = (offset.truncate().length() / gun.weapon.attack_range.max(1.0)).min(1.0);
            let mut turning = false;
            for (index, (mount, aim)) in self.mounts.turrets.iter().zip(&mut turrets.0).enumerate()
            {
                if own_mount == Some(index) || self.mounts.linked {
                    let wanted = mount.wanted(*aim, target, share);
                    turning |= !match sweeps_at.filter(|_| mount.is_aimed(*aim, wanted, gun.slot)) {
                        Some(now) => mount.sweep(aim, wanted, gun.slot, ticks, now),
                        None => mount.swing(aim, wanted, ticks),
                    };
                    aimed &= mount.is_aimed(*aim, wanted, gun.slot);
                }
            }
            looks.set(condition::TURRET_ROTATE, turning);
        }
        let needs_hull = own_mount.is_none_or(|index| !self.mounts.turrets[index].turns());
        let has_arc = self.drive.is_some() || gun.weapon.acceptable_aim_delta > 0.0;
        if !(needs_hull && has_arc && range_status == RangeStatus::InRange) {
            return aimed;
        }
        let Some(direction) = offset.truncate().try_normalize() else { return aimed };
        let stands = !motion.is_some_and(Motion::is_under_way);
        if let Some(drive) = &self.drive
            && stands
            && !gun.aim_tolerance.spans(heading.0, direction)
        {
            let turn = drive.rates(*health).turn;
            heading.0 = (0..ticks).fold(heading.0, |heading, _| turn.towards(heading, direction));
        }
        aimed && gun.aim_tolerance.spans(heading.0, direction)
    }

    /// With no victim, turrets return to rest after a while.
    pub(super) fn stand_down(
        &self,
        state: &FiringState,
        turrets: Option<&mut Turrets>,
        looks: &mut Flags<Condition>,
        now: Tick,
    ) -> Sleep {
        let (mut next, mut turning) = (state.magazine.cools_at(), false);
        let aims = turrets.into_iter().flat_map(|turrets| &mut turrets.0);
        for (mount, aim) in
            self.mounts.turrets.iter().zip(aims).filter(|(mount, aim)| **aim != mount.rest)
        {
            let due = state.looked_at + mount.recenter_time;
            if due > now {
                next = next.min(due);
            } else if !mount.swing(aim, mount.rest, 1) {
                (next, turning) = (now, true);
            }
        }
        looks.set(condition::TURRET_ROTATE, turning);
        Sleep::Until(next)
    }
}
