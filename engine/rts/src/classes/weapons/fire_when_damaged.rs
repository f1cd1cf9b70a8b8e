//! `FireWeaponWhenDamagedBehavior`.

use std::sync::Arc;

use phalanx_core::prelude::*;

use crate::model::{GameData, Origin, OriginParts, StandaloneWeapon, Weapon};

/// Fires where it stands, in answer to hits and all the while, with a weapon for each damage state.
#[derive(Params)]
pub(super) struct FireWeaponWhenDamagedBehavior {
    #[param(flatten)]
    trigger: Trigger,
    /// Whether it works without a trigger.
    starts_active: bool,
    /// The types of hit that it answers.
    damage_types: Filter<DamageType>,
    /// The least damage that it answers, after armor.
    damage_amount: f32,
    /// The answer while it is pristine.
    reaction_weapon_pristine: Option<Id<Weapon>>,
    /// The answer while it is damaged.
    reaction_weapon_damaged: Option<Id<Weapon>>,
    /// The answer while it is really damaged.
    reaction_weapon_really_damaged: Option<Id<Weapon>>,
    /// The answer to the fatal hit.
    reaction_weapon_rubble: Option<Id<Weapon>>,
    /// Fired whenever it is ready, while the object is pristine.
    continuous_weapon_pristine: Option<Id<Weapon>>,
    /// Likewise while it is damaged.
    continuous_weapon_damaged: Option<Id<Weapon>>,
    /// Likewise while it is really damaged.
    continuous_weapon_really_damaged: Option<Id<Weapon>>,
    /// Likewise while it is rubble.
    continuous_weapon_rubble: Option<Id<Weapon>>,
    #[param(skip)]
    game: Arc<GameData>,
}

/// Each weapon keeps its own reload.
#[derive(State, Clone, Default)]
#[state(name = "Racks")]
pub(super) struct WeaponTimers {
    active: bool,
    reaction: [StandaloneWeapon; 4],
    continuous: [StandaloneWeapon; 4],
}

impl Module for FireWeaponWhenDamagedBehavior {
    type State = WeaponTimers;
    type Own<'a> = (&'a Position, Option<&'a Health>, OriginParts<'a>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.game = setup.globals();
    }
}

impl FireWeaponWhenDamagedBehavior {
    fn pulse(
        &self,
        weapons: [Option<Id<Weapon>>; 4],
        guns: &mut [StandaloneWeapon; 4],
        (at, health, parts): <Self as Module>::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Tick {
        let state = health.map_or(0, |&health| self.game.damage_state(health) as usize);
        guns[state].pulse(weapons[state], &Origin::new(*at, parts), cx)
    }
}

impl Upgradable for FireWeaponWhenDamagedBehavior {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn starts_active(&self) -> bool {
        self.starts_active
    }

    fn upgrade(&self, timers: &mut WeaponTimers, _: Self::Own<'_>, cx: &mut Context<'_>) {
        timers.active = true;
        cx.sleep(Sleep::NONE);
    }
}

impl Damage for FireWeaponWhenDamagedBehavior {
    fn damaged(
        &self,
        timers: &mut WeaponTimers,
        own: Self::Own<'_>,
        wound: &Wound,
        cx: &mut Context<'_>,
    ) {
        if !timers.active {
            return;
        }
        cx.sleep(Sleep::NONE);
        if !matches!(wound.impact, Impact::Healed(_))
            && self.damage_types.passes(wound.hit.damage_type)
            && wound.impact.damage() >= self.damage_amount
        {
            let weapons = [
                self.reaction_weapon_pristine,
                self.reaction_weapon_damaged,
                self.reaction_weapon_really_damaged,
                self.reaction_weapon_rubble,
            ];
            self.pulse(weapons, &mut timers.reaction, own, cx);
        }
    }
}

impl Update for FireWeaponWhenDamagedBehavior {
    const STARTS_ASLEEP: bool = true;
    const WHILE_DEAD: bool = true;

    fn update(&self, timers: &mut WeaponTimers, own: Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let weapons = [
            self.continuous_weapon_pristine,
            self.continuous_weapon_damaged,
            self.continuous_weapon_really_damaged,
            self.continuous_weapon_rubble,
        ];
        Sleep::Until(self.pulse(weapons, &mut timers.continuous, own, cx))
    }
}
