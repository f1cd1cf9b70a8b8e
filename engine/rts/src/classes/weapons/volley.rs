//! Firing the chosen weapon, and those that are linked to it.

use phalanx_core::prelude::*;

use super::armament::{Armament, FiringState};
use crate::model::{
    Fired, Gun, Loadout, Origin, Quarry, Shooter, Shot, TimedFlag, TimedFlags, Turrets,
    WeaponStats, bonus, status,
};

/// All that is settled once a weapon is about to fire.
pub(super) struct Volley<'a> {
    pub(super) gun: &'a Gun,
    pub(super) loadout: &'a Loadout,
    pub(super) shooter: Shooter<'a>,
    pub(super) quarry: Quarry<'a>,
    pub(super) origin: Origin,
    pub(super) turrets: Option<&'a Turrets>,
}

impl Armament {
    /// Returns the slots that are now spent.
    pub(super) fn fire(
        &self,
        volley: &Volley<'_>,
        state: &mut FiringState,
        cx: &mut Context<'_>,
    ) -> u8 {
        let Volley { gun: chosen, loadout, shooter, quarry, origin, turrets } = volley;
        let (victim, mut spent) = (quarry.object(), 0);
        let mark = TimedFlag::Status(status::FAERIE_FIRE);
        let is_marked = victim.is_some_and(|it| TimedFlags::has(cx.world(), it.id(), mark));
        let (own, for_shot) = (shooter.stats(), is_marked.then_some(bonus::TARGET_FAERIE_FIRE));
        for gun in &loadout.guns {
            let (mount, weapon) = (self.mounts.of_slot[gun.slot], &*gun.weapon);
            let joins_in = self.mounts.linked
                && mount.is_some()
                && state.magazine.ready_at(gun) <= cx.tick()
                && shooter.engagement.can_use(gun.slot)
                && victim.is_none_or(|it| weapon.targets.include(it));
            if gun.slot != chosen.slot && !joins_in {
                continue;
            }
            let stats = WeaponStats { for_shot, ..weapon.stats(own) };
            let pitching = mount.filter(|&index| self.mounts.turrets[index].pitches());
            let pitch = pitching.zip(*turrets).map(|(index, turrets)| turrets.0[index].pitch);
            if let Some(victim) = victim.filter(|_| weapon.request_assist_range > 0.0) {
                super::assist::request(origin.position, weapon.request_assist_range, victim, cx);
            }
            cx.report(Fired { weapon: gun.id, slot: gun.slot as u8, target: quarry.center() });
            let origin = origin.firing(weapon, *state.magazine.clip(gun), &mut state.shuffle, cx);
            Shot::new(gun.id, &stats, &origin, cx).fire(
                weapon,
                &origin,
                victim,
                quarry.position(),
                pitch,
                cx,
            );
            spent |= u8::from(state.magazine.discharge(gun, loadout, &stats, cx)) << gun.slot;
        }
        spent
    }
}
