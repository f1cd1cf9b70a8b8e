//! Weapons, turrets, projectiles and bonuses.

mod aiming;
mod armament;
mod arsenal;
mod assist;
mod ballistic;
mod barrage;
mod bonus_table;
mod bonus_update;
mod bonus_upgrade;
mod bunker_buster;
mod cooldown_list;
mod countermeasures;
mod deploy;
mod dumb_projectile;
mod fire_on_contact;
mod fire_update;
mod fire_when_damaged;
mod horde;
mod lock;
mod magazine;
mod missile;
mod point_defense;
mod projectile;
mod rearming;
mod set_upgrade;
mod shot;
mod side_effects;
mod sidearm;
mod signs;
mod turret;
mod weapon;

use phalanx_core::prelude::*;

pub use self::arsenal::firing_distance;
pub(crate) use self::arsenal::{Arsenal, Shooter, Slot};
pub use self::barrage::Salvo;
pub(crate) use self::bonus_table::BonusTable;
pub use self::lock::SwitchWeapon;
pub use self::projectile::{Flies, Launch};
pub(crate) use self::rearming::{Rearm, Rearmed};
pub use self::shot::Shot;
pub(crate) use self::sidearm::Sidearm;
pub use self::turret::{Aim, Turrets};
pub(crate) use self::turret::{Mounts, Turret};
pub(crate) use self::weapon::Tier;
pub use self::weapon::Weapon;

/// An object has fired one of its own weapons.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[state(name = "fired")]
#[non_exhaustive]
pub struct Fired {
    /// Which.
    pub weapon: Id<Weapon>,
    /// Its slot, from 0 for `PRIMARY`.
    pub slot: u8,
    /// The middle of the victim.
    pub target: Vec3,
}

impl Event for Fired {}

/// Where a victim is, for the weapon that was chosen for it.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    /// The weapons have not looked yet.
    #[default]
    Unknown,
    /// It can be shot.
    InRange,
    /// It is beyond the range.
    TooFar,
    /// It is within the minimum range.
    TooClose,
    /// It is in range, but the shooter needs a line of sight and has none.
    Hidden,
}

/// The part through which an AI directs the weapons. Each side signals it after a change.
#[derive(State, Clone, Debug, Default, PartialEq)]
pub struct Engagement {
    victim: Option<ObjectId>,
    standing: Standing,
    ordered: bool,
    pursues: bool,
    /// A bit for each slot that is empty for good.
    spent: u8,
    /// The only slot that it may use, if it is locked to one.
    lock: Option<u8>,
}

impl Part for Engagement {}

impl Engagement {
    /// Picks a victim. `ordered` says that a player chose it, and `pursues` that the object will
    /// move to get it in range.
    pub fn engage(&mut self, victim: ObjectId, ordered: bool, pursues: bool) {
        *self =
            Self { victim: Some(victim), standing: Standing::Unknown, ordered, pursues, ..*self };
    }

    /// Holds fire. The weapons do this too, once the victim is dead or cannot be hurt.
    pub fn disengage(&mut self) {
        *self = Self { spent: self.spent, lock: self.lock, ..Self::default() };
    }

    #[inline]
    fn can_use(&self, slot: usize) -> bool {
        self.spent >> slot & 1 == 0 && self.lock.is_none_or(|lock| slot == usize::from(lock))
    }

    /// Whom it is after.
    pub fn victim(&self) -> Option<ObjectId> {
        self.victim
    }

    /// Where the victim was when the weapons last looked.
    pub fn standing(&self) -> Standing {
        self.standing
    }

    /// Whether the object moves to get the victim in range.
    pub fn pursues(&self) -> bool {
        self.pursues
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.definitions::<Weapon>().facet::<arsenal::WeaponSets>();
    registry
        .event::<Fired>()
        .effect::<shot::Arrival>()
        .template_rule("rts.weapons", armament::attach);
    registry.class(class!(armament::Armament, hears Death, Rearm; obeys SwitchWeapon));
    registry
        .effect::<side_effects::Aftermath>()
        .template_rule("rts.weapons.barrage", barrage::attach);
    registry.world_module::<side_effects::RecentImpacts>();
    registry.class(class!(barrage::Barrage, hears Salvo, barrage::Eruption));
    registry.class(class!(bonus_upgrade::WeaponBonusUpgrade));
    registry.class(class!(dumb_projectile::DumbProjectileBehavior, hears Launch));
    registry.class(class!(assist::AssistedTargetingUpdate, hears assist::Assist));
    registry.class(class!(bonus_update::WeaponBonusUpdate));
    registry.class(class!(cooldown_list::FireOCLAfterWeaponCooldownUpdate));
    registry
        .class(class!(countermeasures::CountermeasuresBehavior, hears countermeasures::Incoming));
    registry.class(class!(fire_on_contact::FireWeaponCollide, hears crate::hazards::Ignited));
    registry.class(class!(fire_update::FireWeaponUpdate));
    registry.class(class!(fire_when_damaged::FireWeaponWhenDamagedBehavior));
    registry.class(class!(lock::LockWeaponCreate));
    registry.class(class!(point_defense::PointDefenseLaserUpdate));
    registry.class(class!(deploy::DeployStyleAIUpdate));
    registry.class(class!(ballistic::NeutronMissileUpdate, hears Launch));
    registry.effect::<bunker_buster::Bust>();
    registry.class(class!(bunker_buster::BunkerBusterBehavior, hears Death));
    registry.class(class!(horde::HordeUpdate));
    registry.class(class!(missile::MissileAIUpdate, hears Launch, countermeasures::Decoyed));
    registry.class(class!(set_upgrade::WeaponSetUpgrade));
}
