//! Module classes and rules for real-time strategy games, after those of Command & Conquer Generals.
//!
//! Everything here is written against the public API of `phalanx-core`, so a game can replace any
//! of it. What is public is what other classes need to work with these: parts, messages, orders
//! and definitions.

mod ai;
mod aircraft;
mod body;
mod career;
mod compose;
mod construction;
mod contain;
mod crates;
mod creation;
mod death;
mod disabling;
mod economy;
mod energy;
mod fog;
mod game_data;
mod generals;
mod hazards;
mod keys;
mod keywords;
mod map;
mod mines;
mod minions;
mod module_lines;
mod movement;
mod paths;
mod powers;
mod production;
pub mod scenario;
mod science;
mod score;
mod serial;
mod sets;
mod showing;
mod special_power;
mod stealth;
mod sub_objects;
mod supply;
mod surroundings;
mod timed;
mod traits;
mod upgrades;
mod veterancy;
mod weapons;

use phalanx_core::{Interface, Registry};

pub use self::ai::{Attack, AttackMove, Errand, Guard, Mission, Move, Progress, Stop, Ticket};
pub use self::aircraft::CombatDrop;
pub use self::body::{Armor, Mend};
pub use self::career::{Career, career_of};
pub use self::construction::{Build, Completed, Repair, Sell, check_site};
pub use self::contain::{
    Alighted, Arrived, Boarded, Boarding, Contain, ContainInterface, Disembark, DropZone, Embark,
    Enter, Evacuate, Hatch, Load, Seat, container_of, riders,
};
pub use self::crates::CrateData;
pub use self::creation::{CreationList, Origin, OriginParts};
pub use self::death::Lifetime;
pub use self::economy::Hack;
pub use self::energy::{Overcharge, Power, has_radar, power_of};
pub use self::fog::{Fog, Reveal};
pub use self::game_data::GameData;
pub use self::keywords::*;
pub use self::map::{Footprint, Map, Terraform, blocks_cells};
pub use self::movement::{Goal, Kick, Locomotor, LocomotorSet, Motion, Velocity, cruise_height};
pub use self::paths::{can_reach, nearest_open};
pub use self::production::{
    Cancel, Item, Learn, Offer, Produce, Research, SendOff, SetRally, exit_point, offers, queue_of,
};
pub use self::score::{Score, Tally, score_of};
pub use self::special_power::{
    Cast, Castable, Casting, Charge, Charges, GrantScience, PowerInterface, PowerTerms, Science,
    Sciences, SpecialPower, Target, TargetKind, UsedPower,
};
pub use self::stealth::Cloak;
pub use self::supply::{Gather, Stock};
pub use self::timed::{Impose, Mark};
pub use self::traits::Traits;
pub use self::veterancy::{Award, Promote, Promoted, StartAs};
pub use self::weapons::{
    Aim, Engagement, Fired, Flies, Launch, Salvo, Shot, Standing, SwitchWeapon, Turrets, Weapon,
    firing_distance,
};

/// The [version](Registry::rules) of these classes' rules.
const RULES: u32 = 1;

/// Adds the Generals preset: its names, definitions, classes, orders and rules.
pub fn register(registry: &mut Registry) {
    registry.rules("phalanx-rts", RULES);
    generals::sage::register(registry);
    keywords::register(registry);
    PowerInterface::register(registry);
    registry.globals::<GameData>("GameData");
    traits::register(registry);
    ai::register(registry);
    aircraft::register(registry);
    body::register(registry);
    career::register(registry);
    construction::register(registry);
    contain::register(registry);
    crates::register(registry);
    compose::register(registry);
    creation::register(registry);
    death::register(registry);
    economy::register(registry);
    fog::register(registry);
    map::register(registry);
    movement::register(registry);
    paths::register(registry);
    energy::register(registry);
    production::register(registry);
    science::register(registry);
    score::register(registry);
    supply::register(registry);
    hazards::register(registry);
    mines::register(registry);
    minions::register(registry);
    powers::register(registry);
    stealth::register(registry);
    upgrades::register(registry);
    timed::register(registry);
    veterancy::register(registry);
    weapons::register(registry);
    sub_objects::register(registry);
    showing::register(registry);
    scenario::register(registry);
}

/// A registry with the Generals preset.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    register(&mut registry);
    registry
}
