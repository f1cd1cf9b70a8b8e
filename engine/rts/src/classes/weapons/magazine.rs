//! When each weapon can fire: clips, waits, wind-ups and runs of shots.

use phalanx_core::prelude::*;

use crate::model::{Clip, Gun, Loadout, Weapon, WeaponStats, WindUp, stat};

/// The timers of an object's current weapon set. The default is all weapons loaded.
#[derive(State, Clone, Default)]
pub(super) struct Magazine {
    clips: [Clip; 3],
    /// When the wind-up that has begun is over.
    wound_at: Option<Tick>,
    /// Whether it has fired at its current victim.
    committed: bool,
    /// Shots without a pause, and when they stop counting.
    run: u32,
    run_ends: Tick,
}

/// What a weapon is doing, for the view.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Activity {
    WindingUp,
    Firing,
    Waiting,
    Reloading,
}

impl Magazine {
    #[inline]
    pub(super) fn ready_at(&self, gun: &Gun) -> Tick {
        self.clips[gun.slot].ready_at
    }

    pub(super) fn clip(&mut self, gun: &Gun) -> &mut Clip {
        &mut self.clips[gun.slot]
    }

    /// Whether an attack is under way.
    #[inline]
    pub(super) fn has_begun(&self) -> bool {
        self.committed || self.wound_at.is_some()
    }

    pub(super) fn new_victim(&mut self) {
        (self.wound_at, self.committed) = (None, false);
    }

    pub(super) fn break_off(&mut self) {
        self.wound_at = None;
    }

    /// What a weapon that is not firing is doing.
    #[inline]
    pub(super) fn activity(&self, gun: &Gun, now: Tick) -> Activity {
        let clip = self.clips[gun.slot];
        match self.wound_at {
            Some(_) => Activity::WindingUp,
            None if clip.ready_at > now && clip.used == 0 && gun.weapon.clip_size > 0 => {
                Activity::Reloading
            }
            None => Activity::Waiting,
        }
    }

    /// Begins a wind-up if this shot needs one, and gives the tick at which it can be fired.
    #[inline]
    pub(super) fn wind_up(&mut self, gun: &Gun, stats: &WeaponStats<'_>, cx: &Context<'_>) -> Tick {
        let (now, adjustment) = (cx.tick(), stats.get(stat::PRE_ATTACK));
        let needed = match gun.weapon.pre_attack_type {
            WindUp::PerShot => true,
            WindUp::PerAttack => !self.committed,
            WindUp::PerClip => self.clips[gun.slot].used == 0,
        };
        if !needed || (gun.weapon.pre_attack_delay == Ticks(0) && adjustment.added() <= 0.0) {
            return now;
        }
        let added = adjustment.added() * cx.content().scale().ticks_per_second as f32 / 1000.0;
        let delay = (gun.weapon.pre_attack_delay.0 as f32 + added) * adjustment.factor();
        *self.wound_at.get_or_insert(now + Ticks(delay as u32))
    }

    /// Takes a round, and tells whether that was the weapon's last ever.
    #[inline]
    pub(super) fn discharge(
        &mut self,
        gun: &Gun,
        loadout: &Loadout,
        stats: &WeaponStats<'_>,
        cx: &mut Context<'_>,
    ) -> bool {
        let weapon = &*gun.weapon;
        let is_spent = self.clips[gun.slot].discharge(weapon, stats, cx);
        let ready_at = self.ready_at(gun);
        if loadout.shares_reload {
            self.clips.iter_mut().for_each(|clip| clip.ready_at = clip.ready_at.max(ready_at));
        }
        (self.wound_at, self.committed) = (None, true);
        if weapon.continuous_fire_one != u32::MAX || weapon.continuous_fire_two != u32::MAX {
            (self.run, self.run_ends) =
                (self.run.saturating_add(1), ready_at + weapon.continuous_fire_coast);
        }
        is_spent
    }

    /// Whether the run of shots has earned the first, or the second, continuous-fire bonus.
    #[inline]
    pub(super) fn continuous_fire(&self, weapon: &Weapon) -> [bool; 2] {
        let fast = self.run > weapon.continuous_fire_two;
        [self.run > weapon.continuous_fire_one && !fast, fast]
    }

    /// Ends a run of shots that has paused for too long, and tells whether it did.
    #[inline]
    pub(super) fn cool(&mut self, now: Tick) -> bool {
        now > self.run_ends && std::mem::take(&mut self.run) > 0
    }

    /// When [`cool`](Self::cool) will have something to do.
    pub(super) fn cools_at(&self) -> Tick {
        if self.run > 0 { self.run_ends + Ticks(1) } else { Tick::NEVER }
    }
}
