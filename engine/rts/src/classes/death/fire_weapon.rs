//! `FireWeaponWhenDeadBehavior`.

use phalanx_core::prelude::*;
use phalanx_core::{Maker, Upgrade};

use crate::model::{Origin, OriginParts, Weapon, status};

/// Sets a weapon off where the object dies.
#[derive(Params)]
pub(super) struct FireWeaponWhenDeadBehavior {
    #[param(flatten)]
    when: DieFilter,
    #[param(flatten)]
    trigger: Trigger,
    /// Whether it works without a trigger.
    starts_active: bool,
    /// The weapon to set off.
    death_weapon: Option<Id<Weapon>>,
}

#[derive(Parts)]
pub(super) struct DeathWeaponParts<'a> {
    position: &'a Position,
    upgrades: &'a Flags<Upgrade>,
    flags: &'a Flags<Status>,
    origin: OriginParts<'a>,
}

impl Module for FireWeaponWhenDeadBehavior {
    /// Whether it has been triggered.
    type State = bool;
    type Own<'a> = DeathWeaponParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_part(Maker::default());
    }
}

impl Upgradable for FireWeaponWhenDeadBehavior {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn starts_active(&self) -> bool {
        self.starts_active
    }

    fn upgrade(&self, active: &mut bool, _: DeathWeaponParts<'_>, _: &mut Context<'_>) {
        *active = true;
    }
}

impl Die for FireWeaponWhenDeadBehavior {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(&self, active: &mut bool, own: DeathWeaponParts<'_>, _: &Hit, cx: &mut Context<'_>) {
        let DeathWeaponParts { position: at, upgrades, flags, origin: parts } = own;
        let barred = self.trigger.conflicts(upgrades, cx.world().teams().get(cx.team()).upgrades());
        if *active && !barred && !flags.has(status::UNDER_CONSTRUCTION) {
            Origin::new(*at, parts).explode(self.death_weapon, cx);
        }
    }
}
