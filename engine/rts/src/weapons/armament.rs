//! The implicit module that aims and fires at the victim that the AI has picked.

use std::sync::Arc;

use phalanx_core::Maker;
use phalanx_core::math::relative_to;
use phalanx_core::prelude::*;

use super::arsenal::{Choice, Gun, Loadout};
use super::magazine::{Activity, Magazine};
use super::{Arsenal, Engagement, Fired, Mounts, Shooter, Shot, Standing, Turrets};
use crate::movement::Drive;
use crate::{Motion, Origin, WeaponBonus, WeaponCondition, bonus, condition};

/// While it waits with its victim in its sights, it looks again this often.
const GLANCE: u32 = 6;

/// The conditions of the three slots: USING_WEAPON, and then one for each [`Activity`].
const SLOT_CONDITIONS: [[Id<Condition>; 5]; 3] = {
    use condition::*;
    [
        [USING_WEAPON_A, PREATTACK_A, FIRING_A, BETWEEN_FIRING_SHOTS_A, RELOADING_A],
        [USING_WEAPON_B, PREATTACK_B, FIRING_B, BETWEEN_FIRING_SHOTS_B, RELOADING_B],
        [USING_WEAPON_C, PREATTACK_C, FIRING_C, BETWEEN_FIRING_SHOTS_C, RELOADING_C],
    ]
};

pub(super) struct Armament {
    arsenal: Arc<Arsenal>,
    mounts: Mounts,
    drive: Option<Drive>,
}

#[derive(State, Clone, Default)]
pub(super) struct Gunnery {
    loadout: u16,
    magazine: Magazine,
    /// When it last had its victim in sight. Turning is caught up from there.
    looked_at: Tick,
}

/// Only an object with an AI can be told whom to shoot.
pub(super) fn attach(setup: &mut Setup<'_>) {
    if let Some((mounts, arsenal)) = setup.facet::<Mounts>().cloned().zip(Arsenal::of(setup)) {
        setup.attach("Armament", Armament { arsenal, mounts, drive: Drive::of(setup) });
    }
}

/// What aiming may move.
type Carriage<'a> =
    (&'a mut Heading, Option<&'a mut Turrets>, Option<&'a Motion>, Option<&'a Health>);

impl Module for Armament {
    type State = Gunnery;
    type Own<'a> = (
        (&'a mut Engagement, &'a Position, &'a Maker),
        (&'a mut Flags<Condition>, &'a mut Flags<WeaponBonus>, Option<&'a Flags<WeaponCondition>>),
        Carriage<'a>,
    );

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.wake_on::<Engagement>();
        setup.set_facet(Arc::clone(&self.arsenal));
        if self.arsenal.has_choice_of_sets() {
            setup.set_part(Flags::<WeaponCondition>::new());
        }
        if !self.mounts.turrets.is_empty() {
            let rest = |index: usize| {
                self.mounts.turrets.get(index).map(|mount| mount.rest).unwrap_or_default()
            };
            setup.set_part(Turrets([0, 1].map(rest)));
        }
    }
}

impl Update for Armament {
    const STAGE: Stage = Stage::Weapons;
    const STARTS_ASLEEP: bool = true;

    #[inline]
    fn update(&self, state: &mut Gunnery, own: Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let ((engagement, at, maker), (looks, bonuses, conditions), mut carriage) = own;
        let (world, now) = (cx.world(), cx.tick());
        let (index, loadout) = self.arsenal.loadout(conditions);
        if usize::from(state.loadout) != index {
            (state.loadout, state.magazine, engagement.spent) =
                (index as u16, Magazine::default(), 0);
            set_tempo([false; 2], bonuses, looks);
        }
        if state.magazine.cool(now) {
            set_tempo([false; 2], bonuses, looks);
        }
        let is_new = engagement.standing == Standing::Unknown;
        if is_new {
            state.magazine.new_victim();
        }

        let victim = engagement
            .victim
            .and_then(|id| world.object(id))
            .filter(|victim| world.sees(cx.team(), victim));
        let shooter = Shooter { position: at.0, conditions, bonuses: Some(bonuses), engagement };
        let choice = victim.and_then(|victim| {
            let is_ready = |gun: &Gun| state.magazine.ready_at(gun) <= now;
            self.arsenal.choose(
                loadout,
                &shooter,
                &victim,
                engagement.ordered,
                engagement.pursues,
                is_ready,
            )
        });
        let Some((victim, Choice { gun, standing })) = victim.zip(choice) else {
            if engagement.victim.is_some() {
                engagement.disengage();
                cx.signal::<Engagement>();
            }
            show(looks, None);
            return self.stand_down(state, carriage.1, looks, now);
        };

        let clings = gun.weapon.leech_range_weapon && state.magazine.has_begun();
        let standing = if clings { Standing::InRange } else { standing };
        if std::mem::replace(&mut engagement.standing, standing) != standing {
            cx.signal::<Engagement>();
        }
        let ticks = if is_new { 1 } else { now.since(state.looked_at).0.clamp(1, GLANCE) };
        state.looked_at = now;
        let offset = victim.center() - cx.template().geometry().center(at.0);
        let aimed = self.aim(gun, offset, ticks, standing, &mut carriage, looks);
        if standing != Standing::InRange || !aimed {
            state.magazine.break_off();
            show(looks, Some((gun.slot, state.magazine.activity(gun, now))));
            return Sleep::NONE;
        }

        let mut fire_at = state.magazine.ready_at(gun);
        if fire_at <= now {
            fire_at =
                state.magazine.wind_up(gun, &self.arsenal.multipliers(gun, Some(bonuses)), now);
        }
        if fire_at > now {
            show(looks, Some((gun.slot, state.magazine.activity(gun, now))));
            let others = loadout
                .guns
                .iter()
                .map(|gun| state.magazine.ready_at(gun))
                .filter(|&ready| ready > now);
            return Sleep::Until(others.fold(fire_at, Tick::min).min(now + Ticks(GLANCE)));
        }

        let origin =
            Origin { maker: maker.0, bonuses: Some(bonuses), ..Origin::at(at.0, carriage.0.0) };
        let shooter = Shooter { position: at.0, conditions, bonuses: Some(bonuses), engagement };
        let spent = self.volley(
            gun,
            loadout,
            &shooter,
            &victim,
            &origin,
            carriage.1.as_deref(),
            &mut state.magazine,
            cx,
        );
        engagement.spent |= spent;
        set_tempo(state.magazine.tempo(&gun.weapon), bonuses, looks);
        show(looks, Some((gun.slot, Activity::Firing)));
        Sleep::NONE
    }
}

impl On<Death> for Armament {
    fn on(&self, _: &mut Gunnery, own: Self::Own<'_>, _: &Death, _: &mut Context<'_>) {
        let ((engagement, ..), (looks, bonuses, _), _) = own;
        engagement.disengage();
        show(looks, None);
        looks.remove(condition::TURRET_ROTATE);
        set_tempo([false; 2], bonuses, looks);
    }
}

impl Armament {
    /// Turns the turret or the hull, and tells whether the weapon points at the target.
    #[inline]
    fn aim(
        &self,
        gun: &Gun,
        offset: Vec3,
        ticks: u32,
        standing: Standing,
        carriage: &mut Carriage<'_>,
        looks: &mut Flags<Condition>,
    ) -> bool {
        let (heading, turrets, motion, health) = carriage;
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
                    turning |= !mount.swing(aim, wanted, ticks);
                    aimed &= mount.is_aimed(*aim, wanted, gun.slot);
                }
            }
            looks.set(condition::TURRET_ROTATE, turning);
        }
        // What has no way to turn fires in any direction.
        let needs_hull = own_mount.is_none_or(|index| !self.mounts.turrets[index].turns());
        let Some(drive) =
            self.drive.as_ref().filter(|_| needs_hull && standing == Standing::InRange)
        else {
            return aimed;
        };
        let Some(direction) = offset.truncate().try_normalize() else { return aimed };
        let stands = motion.is_none_or(|motion| motion.goal.is_none());
        if stands && !gun.aim_tolerance.spans(heading.0, direction) {
            let turn = drive.rates(*health).turn;
            heading.0 = (0..ticks).fold(heading.0, |heading, _| turn.towards(heading, direction));
        }
        aimed && gun.aim_tolerance.spans(heading.0, direction)
    }

    /// Fires the chosen weapon and those linked to it, and returns the slots that are now spent.
    #[expect(clippy::too_many_arguments, reason = "they are all borrowed from different places")]
    fn volley(
        &self,
        chosen: &Gun,
        loadout: &Loadout,
        shooter: &Shooter<'_>,
        victim: &Seen<'_>,
        origin: &Origin<'_>,
        turrets: Option<&Turrets>,
        magazine: &mut Magazine,
        cx: &mut Context<'_>,
    ) -> u8 {
        let mut spent = 0;
        for gun in &loadout.guns {
            let mount = self.mounts.of_slot[gun.slot];
            let joins_in = self.mounts.linked
                && mount.is_some()
                && magazine.ready_at(gun) <= cx.tick()
                && shooter.engagement.spent >> gun.slot & 1 == 0
                && gun.weapon.targets.include(victim);
            if gun.slot != chosen.slot && !joins_in {
                continue;
            }
            let multipliers = self.arsenal.multipliers(gun, shooter.bonuses);
            let pitching = mount.filter(|&index| self.mounts.turrets[index].pitches());
            let pitch = pitching.zip(turrets).map(|(index, turrets)| turrets.0[index].pitch);
            cx.report(Fired { weapon: gun.id });
            Shot::new(gun.id, &multipliers, origin, cx).fire(
                &gun.weapon,
                origin,
                Some(victim),
                victim.position(),
                pitch,
                cx,
            );
            spent |= u8::from(magazine.discharge(gun, loadout, &multipliers, cx)) << gun.slot;
        }
        spent
    }

    /// With no victim, turrets return to rest after a while.
    fn stand_down(
        &self,
        state: &Gunnery,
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

#[inline]
fn set_tempo(
    [mean, fast]: [bool; 2],
    bonuses: &mut Flags<WeaponBonus>,
    looks: &mut Flags<Condition>,
) {
    bonuses.set(bonus::CONTINUOUS_FIRE_MEAN, mean);
    bonuses.set(bonus::CONTINUOUS_FIRE_FAST, fast);
    looks.set(condition::CONTINUOUS_FIRE_MEAN, mean);
    looks.set(condition::CONTINUOUS_FIRE_FAST, fast);
}

/// Shows what one slot is doing, and that the others do nothing.
#[inline]
fn show(looks: &mut Flags<Condition>, doing: Option<(usize, Activity)>) {
    SLOT_CONDITIONS.as_flattened().iter().for_each(|&flag| looks.remove(flag));
    looks.set(condition::ATTACKING, doing.is_some());
    if let Some((slot, activity)) = doing {
        looks.extend([0, 1 + activity as usize].map(|index| SLOT_CONDITIONS[slot][index]));
    }
}
