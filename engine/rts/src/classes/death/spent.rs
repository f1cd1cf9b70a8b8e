//! The implicit module that removes a dead projectile.

use phalanx_core::prelude::*;

use super::timers::DeathTimers;
use crate::model::Flies;

pub(super) struct SpentProjectile;

pub(crate) fn attach_projectile_removal(setup: &mut Setup<'_>) {
    if setup.facet::<Flies>().is_some() {
        setup.attach("Spent", SpentProjectile);
    }
}

impl Module for SpentProjectile {
    type State = ();
    type Own<'a> = Option<&'a DeathTimers>;
}

/// A slow death removes it in its own time.
impl On<Death> for SpentProjectile {
    fn on(&self, (): &mut (), timers: Option<&DeathTimers>, _: &Death, cx: &mut Context<'_>) {
        if !timers.is_some_and(|it| it.claimed) {
            cx.remove();
        }
    }
}
