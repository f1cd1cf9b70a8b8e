//! When the weapons let go of what they fire at, and what they turn to then.

use phalanx_core::prelude::*;

use super::armament::{Armament, FiringState};
use super::volley::Volley;
use crate::model::{Engagement, FireOrder, Quarry, RangeStatus, Shooter};

/// How an object stood to its victim when it took that on.
#[derive(State, Clone, Copy, Default, PartialEq)]
pub(super) enum Stance {
    #[default]
    Unknown,
    Enemy,
    Neutral,
    Ally,
}

impl Stance {
    /// A victim must live and be in sight. One that changes sides is spared, unless it is an enemy then.
    #[inline]
    pub(super) fn keeps(
        &mut self,
        quarry: &Quarry<'_>,
        engagement: &Engagement,
        cx: &Context<'_>,
    ) -> bool {
        let Some(victim) = quarry.object() else { return true };
        let now = match cx.world().relation(cx.team(), victim) {
            Relation::Enemy => Self::Enemy,
            Relation::Neutral => Self::Neutral,
            Relation::Ally => Self::Ally,
        };
        if *self == Self::Unknown || now == Self::Enemy {
            *self = now;
        }
        let sweeps = || engagement.order.as_ref().is_some_and(|order| order.sweep.is_some());
        *self == now && victim.is_alive() && (cx.world().sees(cx.team(), victim) || sweeps())
    }
}

impl Armament {
    /// The next victim of a weapon that has a `ContinueAttackRange`, once the last is dead.
    #[inline]
    pub(super) fn next_in_sweep(
        &self,
        shooter: &Shooter<'_>,
        cx: &Context<'_>,
    ) -> Option<ObjectId> {
        let (center, owner) = shooter.engagement.order.as_ref()?.sweep?;
        let last = shooter.engagement.victim.and_then(|id| cx.world().object(id));
        if last.is_some_and(|last| last.is_alive()) {
            return None;
        }
        self.arsenal.nearest_to_sweep(shooter, center, Some(owner), cx).map(|next| next.id())
    }

    /// What is left of a special attack after a volley. `None` says that it is over.
    #[cold]
    pub(super) fn order_after(
        &self,
        volley: &Volley<'_>,
        state: &mut FiringState,
    ) -> Option<FireOrder> {
        let Volley { gun, loadout, shooter, quarry, .. } = volley;
        let mut order = shooter.engagement.order.as_deref().copied().unwrap_or_default();
        if gun.weapon.continue_attack_range > 0.0 {
            let victim = quarry.object()?;
            order.sweep.get_or_insert((victim.position().truncate(), victim.team()));
        }
        if let Some(shots) = &mut order.shots {
            *shots = shots.checked_sub(1).filter(|&left| left > 0)?;
        } else if order.slot.is_some()
            && order.sweep.is_none()
            && gun.weapon.clip_size > 0
            && state.magazine.clip(gun).used == 0
        {
            order.slot = None;
            let mut free = shooter.engagement.clone();
            free.order = Some(Box::new(order));
            let choice = self.arsenal.choose_for(loadout, &shooter.with(&free), quarry, |_| true);
            choice.filter(|choice| choice.gun.slot == gun.slot)?;
        }
        Some(order)
    }
}

pub(super) fn count_shot(
    left: Option<FireOrder>,
    engagement: &mut Engagement,
    cx: &mut Context<'_>,
) {
    match left {
        Some(left) => **engagement.order.get_or_insert_default() = left,
        None => {
            engagement.disengage();
            cx.signal::<Engagement>();
        }
    }
}

/// Turns to the next victim, or to whatever has replaced the last. If there is none, it holds fire.
#[inline]
pub(super) fn goes_on_to(
    next: Option<ObjectId>,
    engagement: &mut Engagement,
    cx: &mut Context<'_>,
) -> bool {
    if next.is_some() {
        (engagement.victim, engagement.range_status) = (next, RangeStatus::Unknown);
    }
    let goes_on = next.is_some() || engagement.follows_successor(cx.world());
    if !goes_on {
        engagement.disengage();
    }
    cx.signal::<Engagement>();
    goes_on
}
