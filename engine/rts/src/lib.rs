//! Module classes and rules for real-time strategy games, after those of Command & Conquer Generals.
//!
//! Everything here is written against the public API of `phalanx-core`, so a game can replace any
//! of it. What is public is what other classes need to work with these: parts, messages, orders
//! and definitions.

mod ai;
mod body;
mod creation;
mod death;
mod disabling;
mod economy;
mod fog;
mod game_data;
mod keys;
mod keywords;
mod map;
mod movement;
mod paths;
pub mod scenario;
mod science;
mod sets;
mod showing;
mod timed;
mod traits;
mod veterancy;
mod weapons;

use phalanx_core::Registry;

pub use self::ai::{Attack, AttackMove, Errand, Guard, Mission, Move, Progress, Stop, Ticket};
pub use self::body::{Armor, Mend};
pub use self::creation::{CreationList, Origin, OriginParts};
pub use self::death::Lifetime;
pub use self::fog::{Fog, Reveal};
pub use self::game_data::GameData;
pub use self::keywords::*;
pub use self::map::{Footprint, Map, Terraform, blocks_cells};
pub use self::movement::{Goal, Kick, Locomotor, LocomotorSet, Motion, Velocity, cruise_height};
pub use self::paths::{can_reach, nearest_open};
pub use self::science::{GrantScience, Science, Sciences};
pub use self::timed::{Impose, Mark};
pub use self::traits::Traits;
pub use self::veterancy::{Award, Promoted, StartAs};
pub use self::weapons::{
    Aim, Engagement, Fired, Flies, Launch, Salvo, Shot, Standing, Turrets, Weapon, firing_distance,
};

/// The [version](Registry::rules) of these classes' rules.
const RULES: u32 = 1;

/// Adds the Generals preset: its names, definitions, classes, orders and rules.
pub fn register(registry: &mut Registry) {
    registry.rules("phalanx-rts", RULES);
    keywords::register(registry);
    registry.globals::<GameData>("GameData");
    traits::register(registry);
    ai::register(registry);
    body::register(registry);
    creation::register(registry);
    death::register(registry);
    economy::register(registry);
    fog::register(registry);
    map::register(registry);
    movement::register(registry);
    paths::register(registry);
    science::register(registry);
    timed::register(registry);
    veterancy::register(registry);
    weapons::register(registry);
    showing::register(registry);
    scenario::register(registry);
}

/// A registry with the Generals preset.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    register(&mut registry);
    registry
}
