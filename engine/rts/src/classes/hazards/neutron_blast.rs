//! `NeutronBlastBehavior`.

use phalanx_core::prelude::*;

use crate::model::{HitRiders, RiderList, damage, kind, status};

/// As it dies, it kills the infantry, the pilots and the riders around it.
#[derive(Params)]
pub(super) struct NeutronBlastBehavior {
    /// How far it reaches, seen from above.
    #[param(default = 10.0)]
    blast_radius: f32,
    /// Whether it reaches what is in the air.
    #[param(default = true)]
    affect_airborne: bool,
    /// Whether it hits allies.
    #[param(default = true)]
    affect_allies: bool,
}

impl Module for NeutronBlastBehavior {
    type State = ();
    type Own<'a> = &'a Position;
}

impl On<Death> for NeutronBlastBehavior {
    fn on(&self, (): &mut (), at: &Position, _: &Death, cx: &mut Context<'_>) {
        let mut near = cx.world().near(at.xy(), self.blast_radius).living();
        if !self.affect_allies {
            near = near.strangers_to(cx.team());
        }
        if !self.affect_airborne {
            near = near.status(status::AIRBORNE_TARGET, false);
        }
        for victim in near.iter() {
            let hit = if victim.is(kind::INFANTRY) {
                Hit::kill().by(Some(cx.id()), cx.team())
            } else if victim.has(status::GARRISONED) {
                cx.hit(u16::MAX.into(), damage::KILL_GARRISONED)
            } else {
                if victim.template().part::<RiderList>().is_some() {
                    cx.defer(HitRiders(victim.id(), Hit::kill().by(Some(cx.id()), cx.team())));
                }
                cx.hit(1.0, damage::KILL_PILOT)
            };
            cx.send(victim.id(), hit);
        }
    }
}
