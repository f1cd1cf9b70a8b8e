//! A weapon that a module fires by itself.

use phalanx_core::prelude::*;

use super::clip::Clip;
use super::engagement::Fired;
use super::shot::Shot;
use super::weapon::Weapon;
use crate::model::creation::Origin;

/// The clip and timer of one weapon. The default is loaded and ready.
#[derive(State, Clone, Copy, Debug, Default, PartialEq)]
#[state(name = "Sidearm")]
pub(crate) struct StandaloneWeapon(
    Clip,
    /// How its scatter pattern is shuffled.
    u8,
);

impl StandaloneWeapon {
    /// It is [`Tick::NEVER`] once the weapon is empty for good.
    pub(crate) fn ready_at(&self) -> Tick {
        self.0.ready_at
    }

    /// Fires at once, ready or not. The view shows it as coming from `slot`.
    pub(crate) fn fire(
        &mut self,
        id: Id<Weapon>,
        slot: u8,
        origin: &Origin,
        victim: Option<&Seen<'_>>,
        point: Vec3,
        cx: &mut Context<'_>,
    ) {
        let Some((weapon, stats)) = Shot::look_up(id, origin, cx) else { return };
        cx.report(Fired { weapon: id, slot, target: victim.map_or(point, Seen::center) });
        let origin = &origin.firing(weapon, self.0, &mut self.1, cx);
        Shot::new(id, &stats, origin, cx).fire(weapon, origin, victim, point, None, cx);
        if self.0.discharge(weapon, &stats, cx) {
            self.0.ready_at = Tick::NEVER;
        }
    }

    /// Fires at its own feet if it is ready, and tells when it will next be.
    pub(crate) fn pulse(
        &mut self,
        weapon: Option<Id<Weapon>>,
        origin: &Origin,
        cx: &mut Context<'_>,
    ) -> Tick {
        let Some(weapon) = weapon else { return Tick::NEVER };
        if self.ready_at() <= cx.tick() {
            self.fire(weapon, 0, origin, None, origin.position, cx);
        }
        self.ready_at()
    }
}
