//! The rounds and the timer of one weapon.

use phalanx_core::prelude::*;

use super::weapon::{Reloading, Weapon};
use crate::model::bonus_table::WeaponStats;
use crate::model::keywords::stat;

#[derive(State, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Clip {
    pub(crate) ready_at: Tick,
    /// Shots since it was last full.
    pub(crate) used: u32,
}

impl Clip {
    /// Takes a round and starts the wait, and tells whether that was the weapon's last ever.
    #[inline]
    pub(crate) fn discharge(
        &mut self,
        weapon: &Weapon,
        stats: &WeaponStats<'_>,
        cx: &mut Context<'_>,
    ) -> bool {
        let now = cx.tick();
        if weapon.auto_reload_when_idle > Ticks(0)
            && now.since(self.ready_at) >= weapon.auto_reload_when_idle
        {
            self.used = 0;
        }
        self.used = self.used.saturating_add(1);
        let emptied = weapon.clip_size > 0 && self.used >= weapon.clip_size as u32;
        let delay = weapon.delay_between_shots;
        let wait = match emptied {
            true => weapon.clip_reload_time,
            false if delay.max > delay.min => cx.random().ticks(delay.min, delay.max),
            false => delay.min,
        };
        if emptied {
            self.used = 0;
        }
        // The nudge keeps 120% of 36 ticks from coming out as 29.99.
        let wait = wait.0 as f32 / stats.get(stat::RATE_OF_FIRE).apply(1.0).max(1e-3) + 1e-3;
        self.ready_at = now + Ticks((wait as u32).max(1));
        emptied && weapon.auto_reloads_clip != Reloading::Yes
    }
}
