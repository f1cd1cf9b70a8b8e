//! The implicit module that fires an object's weapons on demand, without its AI.

use std::sync::Arc;

use phalanx_core::prelude::*;

use crate::model::{Arsenal, Origin, OriginParts, Salvo, Weapon, WeaponCondition, status};

/// A message that sets off a weapon at a point, in the name of the object that hears it.
#[derive(State, Clone)]
#[state(name = "Eruption")]
pub(super) struct DetonateAt {
    pub(super) weapon: Id<Weapon>,
    pub(super) point: Vec3,
}

pub(super) struct SalvoFirer(Arc<Arsenal>);

pub(crate) fn attach_salvos(setup: &mut Setup<'_>) {
    if let Some(arsenal) = Arsenal::of(setup) {
        setup.attach("Barrage", SalvoFirer(arsenal));
    }
}

#[derive(Parts)]
pub(super) struct SalvoParts<'a> {
    position: &'a Position,
    flags: &'a Flags<Status>,
    conditions: Option<&'a Flags<WeaponCondition>>,
    origin: OriginParts<'a>,
}

impl Module for SalvoFirer {
    type State = ();
    type Own<'a> = SalvoParts<'a>;
}

impl On<Salvo> for SalvoFirer {
    fn on(&self, (): &mut (), own: SalvoParts<'_>, salvo: &Salvo, cx: &mut Context<'_>) {
        let SalvoParts { position: at, flags, conditions, origin: parts } = own;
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
        rest.gun.fire(weapon, salvo.slot, &Origin::new(*at, parts), victim.as_ref(), point, cx);
        if rest.shots > 0 && rest.gun.ready_at() < rest.until {
            cx.send_after(rest.gun.ready_at().since(cx.tick()), cx.id(), rest);
        }
    }
}

impl On<DetonateAt> for SalvoFirer {
    fn on(&self, (): &mut (), _: SalvoParts<'_>, detonation: &DetonateAt, cx: &mut Context<'_>) {
        Origin::at(detonation.point, Vec2::X).explode(Some(detonation.weapon), cx);
    }
}
