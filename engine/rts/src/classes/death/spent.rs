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

/// Sent to itself, to arrive once all of its DIE modules have run.
#[derive(State, Clone)]
pub(super) struct Burial;

impl On<Death> for SpentProjectile {
    fn on(&self, (): &mut (), _: Self::Own<'_>, _: &Death, cx: &mut Context<'_>) {
        cx.send(cx.id(), Burial);
    }
}

/// A slow death removes it in its own time.
impl On<Burial> for SpentProjectile {
    fn on(&self, (): &mut (), timers: Option<&DeathTimers>, _: &Burial, cx: &mut Context<'_>) {
        if !timers.is_some_and(|it| it.claimed) {
            cx.remove();
        }
    }
}
