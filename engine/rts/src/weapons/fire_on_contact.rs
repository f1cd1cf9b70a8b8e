//! `FireWeaponCollide`.

use phalanx_core::prelude::*;

use super::{Sidearm, Weapon};
use crate::{Origin, OriginParts};

/// Fires at each enemy or neutral that moves while touching it, in every tick and with no reload.
#[derive(Params)]
pub(super) struct FireWeaponCollide {
    /// The weapon.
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

impl Collide for FireWeaponCollide {
    const WITH_ALLIES: bool = false;

    fn collide(
        &self,
        fired: &mut bool,
        own: Self::Own<'_>,
        contact: &Contact,
        cx: &mut Context<'_>,
    ) {
        let (at, flags, parts) = own;
        if flags.has_all(&self.required_status)
            && !flags.has_any(&self.forbidden_status)
            && !(self.fire_once && *fired)
            && let Some((weapon, other)) = self.collide_weapon.zip(cx.world().object(contact.other))
        {
            *fired = true;
            let origin = Origin::new(*at, parts);
            Sidearm::default().fire(weapon, 0, &origin, Some(&other), other.position(), cx);
        }
    }
}
