//! A jet that nobody can fire at until they have aimed at it for a while.

use phalanx_core::prelude::*;

use crate::model::status;

#[derive(State, Clone, Default)]
pub(crate) struct LockOn {
    /// When it can be fired at.
    pub(crate) ready_at: Tick,
    /// When that lapses, unless someone goes on aiming.
    pub(crate) lapses_at: Tick,
}

impl Part for LockOn {
    const PUBLISHED: bool = true;
}

/// Tells such a jet that someone is aiming at it.
#[derive(State, Clone)]
pub(crate) struct AimedAt;

/// Aims at a victim, and tells whether it cannot be fired at yet.
#[inline]
pub(crate) fn is_locking_on(victim: &Seen<'_>, is_in_range: bool, cx: &mut Context<'_>) -> bool {
    let Some(lock) = victim.has(status::AIRBORNE_TARGET).then(|| victim.get::<LockOn>()).flatten()
    else {
        return false;
    };
    if is_in_range {
        cx.send(victim.id(), AimedAt);
    }
    !(lock.ready_at..lock.lapses_at).contains(&cx.tick())
}
