//! `FireWeaponWhenDeadBehavior`.

use phalanx_core::prelude::*;
use phalanx_core::{Maker, Upgrade};

use crate::model::{Origin, OriginParts, Weapon, WeaponBonus, status};

/// Sets a weapon off where the object dies.
#[derive(Params)]
pub(super) struct FireWeaponWhenDeadBehavior {
    #[param(flatten)]
    when: DieFilter,
    #[param(flatten)]
    trigger: Trigger,
    /// Whether it works without a trigger.
    starts_active: bool,
    /// The weapon.
    death_weapon: Option<Id<Weapon>>,
}

impl Module for FireWeaponWhenDeadBehavior {
    /// Whether it has been triggered.
    type State = bool;
    type Own<'a> = (&'a Position, &'a Flags<Upgrade>, &'a Flags<Status>, OriginParts<'a>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_part(Maker::default());
        setup.set_part(Flags::<WeaponBonus>::new());
    }
}

impl Upgradable for FireWeaponWhenDeadBehavior {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn starts_active(&self) -> bool {
        self.starts_active
    }

    fn upgrade(&self, active: &mut bool, _: Self::Own<'_>, _: &mut Context<'_>) {
        *active = true;
    }
}

impl Die for FireWeaponWhenDeadBehavior {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(&self, active: &mut bool, own: Self::Own<'_>, _: &Hit, cx: &mut Context<'_>) {
        let (at, upgrades, flags, parts) = own;
        let barred = self.trigger.conflicts(upgrades, cx.world().teams().get(cx.team()).upgrades());
        if *active && !barred && !flags.has(status::UNDER_CONSTRUCTION) {
            Origin::new(*at, parts).explode(self.death_weapon, cx);
        }
    }
}
