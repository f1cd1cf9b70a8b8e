//! The implicit module that fires an object's weapons on demand, without its AI.

use std::sync::Arc;

use phalanx_core::prelude::*;

use super::{Arsenal, Sidearm, Weapon};
use crate::{Origin, OriginParts, WeaponCondition, status};

/// A message that has an armed object fire some shots, at the weapon's own pace. Range and aim do
/// not matter, and the clip that its AI fires from is left alone.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Salvo {
    slot: u8,
    victim: Option<ObjectId>,
    point: Vec3,
    shots: u32,
    until: Tick,
    sidearm: Sidearm,
}

impl Salvo {
    /// Shots at a point, from a slot. `PRIMARY` is 0.
    pub fn new(slot: u8, shots: u32, point: Vec3) -> Self {
        Self { slot, victim: None, point, shots, until: Tick::NEVER, sidearm: Sidearm::default() }
    }

    /// Fires no shot from a tick on.
    pub fn until(self, until: Tick) -> Self {
        Self { until, ..self }
    }

    /// Shots at an object, for as long as it lives.
    pub fn at(slot: u8, shots: u32, victim: ObjectId) -> Self {
        Self { victim: Some(victim), ..Self::new(slot, shots, Vec3::ZERO) }
    }
}

/// A message that sets off a weapon at a point, in the name of the object that hears it.
#[derive(State, Clone)]
pub(super) struct Eruption {
    pub(super) weapon: Id<Weapon>,
    pub(super) point: Vec3,
}

pub(super) struct Barrage(Arc<Arsenal>);

pub(super) fn attach(setup: &mut Setup<'_>) {
    if let Some(arsenal) = Arsenal::of(setup) {
        setup.attach("Barrage", Barrage(arsenal));
    }
}

impl Module for Barrage {
    type State = ();
    type Own<'a> =
        (&'a Position, &'a Flags<Status>, Option<&'a Flags<WeaponCondition>>, OriginParts<'a>);
}

impl On<Salvo> for Barrage {
    fn on(&self, (): &mut (), own: Self::Own<'_>, salvo: &Salvo, cx: &mut Context<'_>) {
        let (at, flags, conditions, parts) = own;
        let victim = salvo.victim.and_then(|id| cx.world().object(id)).filter(Seen::is_alive);
        let is_over = salvo.shots == 0
            || !salvo.point.is_finite()
            || victim.is_some() != salvo.victim.is_some()
            || flags.has(status::DEAD)
            || flags.has(status::DISABLED);
        let Some(weapon) = self.0.weapon(conditions, salvo.slot).filter(|_| !is_over) else {
            return;
        };
        let mut rest = Salvo { shots: salvo.shots - 1, ..*salvo };
        let point = victim.map_or(salvo.point, |victim| victim.position());
        rest.sidearm.fire(weapon, salvo.slot, &Origin::new(*at, parts), victim.as_ref(), point, cx);
        if rest.shots > 0 && rest.sidearm.ready_at() < rest.until {
            cx.send_after(rest.sidearm.ready_at().since(cx.tick()), cx.id(), rest);
        }
    }
}

impl On<Eruption> for Barrage {
    fn on(&self, (): &mut (), _: Self::Own<'_>, eruption: &Eruption, cx: &mut Context<'_>) {
        Origin::at(eruption.point, Vec2::X).explode(Some(eruption.weapon), cx);
    }
}
