//! Weapons, shots and turrets, as every class that fires or aims sees them.

mod arsenal;
mod clip;
mod detonation;
mod engagement;
mod firepower;
mod firing;
mod lists;
mod lock_on;
mod miss_offset;
mod ranges;
mod rearming;
mod salvo;
mod shot;
mod slot;
mod standalone;
mod targets;
mod turret;
mod weapon;

pub use self::arsenal::firing_distance;
pub(crate) use self::arsenal::{Arsenal, Choice, Gun, Loadout, Shooter, WeaponSets};
pub(crate) use self::clip::Clip;
pub use self::engagement::{Engagement, Fired, RangeStatus};
pub(crate) use self::engagement::{FireOrder, Quarry};
pub(crate) use self::firing::Arrival;
pub(crate) use self::lock_on::{AimedAt, LockOn, is_locking_on};
pub(crate) use self::miss_offset::MissOffset;
pub use self::ranges::{Ranges, WeaponRange};
pub(crate) use self::rearming::{Rearm, Rearmed};
pub use self::salvo::Salvo;
pub(crate) use self::shot::ApplySideEffects;
pub use self::shot::{Flies, Launch, Shot};
pub(crate) use self::slot::Slot;
pub(crate) use self::standalone::StandaloneWeapon;
pub(crate) use self::targets::TargetLayer;
pub use self::turret::{Aim, Turrets};
pub(crate) use self::turret::{Deploys, Mounts, Turret};
pub use self::weapon::Weapon;
pub(crate) use self::weapon::{Affects, SideEffects, WindUp};

pub(crate) use self::firepower::Firepower;
