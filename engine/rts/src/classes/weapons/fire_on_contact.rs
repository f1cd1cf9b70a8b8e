//! `FireWeaponCollide`.

use phalanx_core::math::relative_to;
use phalanx_core::prelude::*;

use crate::model::{Ignited, Origin, OriginParts, StandaloneWeapon, Weapon, kind, status};

/// Fires at everything that touches it, in every tick and with no reload.
#[derive(Params)]
pub(super) struct FireWeaponCollide {
    /// The weapon to fire.
    collide_weapon: Option<Id<Weapon>>,
    /// It must have all of these.
    required_status: Flags<Status>,
    /// It must have none of these.
    forbidden_status: Flags<Status>,
    /// Whether it stops after one shot.
    fire_once: bool,
}

impl Module for FireWeaponCollide {
    /// Whether it has fired.
    type State = bool;
    type Own<'a> = (&'a Position, &'a Flags<Status>, OriginParts<'a>);
}

/// It looks for itself, since two objects that stand still have no [`Contact`].
impl Update for FireWeaponCollide {
    fn update(&self, fired: &mut bool, own: Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let (at, flags, parts) = own;
        let Some(weapon) = self.collide_weapon else { return Sleep::Forever };
        if self.required_status.has(status::AFLAME) && !flags.has(status::AFLAME) {
            return Sleep::Forever;
        }
        if !flags.has_all(&self.required_status) || flags.has_any(&self.forbidden_status) {
            return Sleep::NONE;
        }
        let (id, geometry, origin) = (cx.id(), cx.template().geometry(), Origin::new(*at, parts));
        let touches = |other: &Seen<'_>| {
            let offset = other.center() - geometry.center(at.0);
            let place = relative_to(offset.truncate(), origin.heading);
            other.id() != id
                && offset.z.abs()
                    <= geometry.half_height() + other.template().geometry().half_height()
                && geometry.covers(place, other.template().radius())
        };
        let near = cx.world().near(at.xy(), cx.template().radius()).touching().living();
        let solid = near.kind(kind::NO_COLLIDE, false).status(status::NO_COLLISIONS, false);
        for other in solid.iter().filter(touches) {
            if self.fire_once && std::mem::replace(fired, true) {
                return Sleep::Forever;
            }
            StandaloneWeapon::default().fire(
                weapon,
                0,
                &origin,
                Some(&other),
                other.position(),
                cx,
            );
        }
        Sleep::NONE
    }
}

impl On<Ignited> for FireWeaponCollide {
    fn on(&self, _: &mut bool, _: Self::Own<'_>, _: &Ignited, cx: &mut Context<'_>) {
        cx.sleep(Sleep::NONE);
    }
}
