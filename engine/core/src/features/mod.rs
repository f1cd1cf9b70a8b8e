//! What the engine builds on the tick as a game would: interfaces with their dispatchers, effects
//! and world modules.

mod broadcast;
mod collide;
mod create;
mod deaths;
pub mod descriptor;
mod hierarchy;
mod hit;
mod modifiers;
mod ownership;
mod pose;
mod relations;
mod teams;
mod transforms;
mod upgradable;
mod upgrades;
mod wounds;

pub(crate) use self::broadcast::announce_any;
pub use self::broadcast::{Broadcast, Heard, Subscription};
pub use self::collide::Collide;
pub(crate) use self::collide::CollideInterface;
pub use self::create::Create;
pub(crate) use self::create::CreateInterface;
use self::deaths::Deaths;
pub(crate) use self::deaths::DieInterface;
pub use self::deaths::{Death, Die, DieFilter, Killed};
use self::hierarchy::HierarchyModule;
pub use self::hit::{Hit, Impact, Wound};
pub use self::modifiers::{Modify, Stack, Stats};
use self::pose::standing;
pub use self::pose::{Attach, Detach, Pose};
pub use self::relations::{RelationsChanged, SetAlliance, ShareVision};
pub use self::teams::{ChangeTeam, Deposit, TeamChanged};
pub use self::upgradable::Upgradable;
pub(crate) use self::upgradable::UpgradeInterface;
use self::upgradable::is_triggered;
use self::upgrades::GrantToTeam;
pub use self::upgrades::{Grant, Reconsider, Revoke, Trigger};
pub use self::wounds::{Body, Damage};
pub(crate) use self::wounds::{BodyInterface, DamageInterface};
use crate::object::Registry;

/// Implements the engine's interfaces in place of `Class`, so that `class!` can find one of another
/// crate beside any number of these.
pub(crate) struct Engine;

pub(crate) fn register(registry: &mut Registry) {
    create::register(registry);
    wounds::register(registry);
    upgradable::register(registry);
    collide::register(registry);
    teams::register(registry);
    relations::register(registry);
    // A removed object's descendants must be known before their subscriptions and modifiers end.
    pose::register(registry);
    broadcast::register(registry);
    modifiers::register(registry);
    descriptor::register(registry);
}
