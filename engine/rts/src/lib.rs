//! Module classes and rules for real-time strategy games, after those of Command & Conquer
//! Generals.
//!
//! Everything here is written against the public API of `phalanx-core`, so a game can replace any
//! of it. What is public is what other classes need to work with these: parts, messages, orders
//! and definitions.
//!
//! [`registry`] has all of it. A game that is not Generals can start from [`register_standard`].
//!
//! ```
//! use phalanx_core::prelude::*;
//! use phalanx_rts::Attack;
//!
//! let content = phalanx_rts::registry().load(&[Layer::builtin()]);
//! let mut sim = Simulation::new(content.clone(), Settings::default())?;
//! let mut place = |template, player, alliance, x| {
//!     let team = sim.add_team(player, alliance)?;
//!     sim.spawn(Spawn::new(content.find(template).unwrap(), Vec3::new(x, 100.0, 0.0)).team(team))
//! };
//! let tank = place("MeridianTank", "blue", 1, 100.0)?;
//! let target = place("CinderTank", "red", 2, 400.0)?;
//!
//! sim.order(Command::new([tank], Attack { target }))?;
//! (0..450).try_for_each(|_| sim.step())?;
//! assert!(sim.get::<Health>(target).is_none_or(|health| health.current < health.max));
//! # Ok::<(), phalanx_core::Error>(())
//! ```
//!
//! # Layers
//!
//! The source is in layers, each of which imports only those listed before it.
//!
//! | Folder | What it has |
//! |---|---|
//! | `model` | The parts, facets, interfaces, messages, orders and keywords that classes share |
//! | `map` | Cells, heights and obstacles |
//! | `generator` | Making fair maps |
//! | `paths`, `fog` | Finding a way, and what each alliance sees |
//! | `classes` | A folder of classes for each concept. None imports another |
//! | [`generals`] | The preset, with its maps and archives |
//! | [`players`] | Computer players |
//! | [`scenario`] | Staging scenario files, and the built-in battle |
//! | `questions` | What games in other languages can ask by name |

mod classes;
mod fog;
pub mod generals;
mod generator;
mod map;
mod model;
mod paths;
pub mod players;
mod questions;
pub mod scenario;

use phalanx_core::Registry;
pub use phalanx_core::Surface;

pub use self::classes::{CrateData, has_radar, way_ahead};
pub use self::fog::{Fog, Reveal};
pub use self::generator::FairMap;
pub use self::map::{
    Deck, Footprint, Map, MapLayout, MapObject, Start, Starts, Terraform, blocks_cells, check_site,
};
pub use self::model::{
    Ability, Action, ActionKind, AddExperience, AiData, Aim, Aims, Alighted, Armor, ArmorCondition,
    Arrived, Attack, AttackGround, AttackMove, Boarded, Boarding, Build, BuildLine, Cancel, Career,
    Cast, CastOption, Castable, Casting, Charge, Charges, Cloak, CombatDrop, Completed, Contain,
    ContainInterface, ContentRoles, CreationList, DisabledChanged, Disembark, DropZone, Embark,
    Engagement, Enter, Errand, Escort, Evacuate, Faction, FireWeapon, Fired, Flies, GameData,
    Gather, Goal, GrantScience, Guard, Hack, Hatch, Heal, Hold, Impulse, Item, Launch, Learn,
    LeaveByExit, Lifetime, Load, Locomotor, LocomotorSet, Mission, MissionId, Motion, Move, Offer,
    Origin, OriginParts, Overcharge, Patrol, PerRank, Power, PowerInterface, PowerTerms, PowerUse,
    Produce, Progress, Promote, Promoted, RangeStatus, Reached, Repair, Research, Salvo, Science,
    ScienceOffer, Sciences, Score, Seat, Sell, SetRally, SetTimedFlag, Shot, SideHints,
    SpecialPower, StartAs, Steer, Stock, Stop, Stranded, SwitchWeapon, Tally, Target, TargetKind,
    TimedFlag, Traits, Turrets, UsedPower, Velocity, Weapon, WeaponCondition, actions,
    armor_condition, bonus, career_of, condition, container_of, cruise_height, damage, death_type,
    exit_point, faction_of, firing_distance, kind, offers, power_of, price_of, queue_of, rank,
    refusal, resource, riders, science_offers, score_of, set_computer, set_free_power, stat,
    status, surface, weapon_condition,
};
pub use self::model::{Ranges, WeaponRange};
pub use self::paths::{
    Passability, PathReport, can_reach, can_reach_for, free_place, nearest_open, obstacle_in_way,
    path_report, prepare_paths,
};

/// The [version](Registry::rules) of these classes' rules.
const RULES: u32 = 4;

/// Adds the standard classes, with their definitions, orders and rules, and leaves out the
/// [Generals preset](generals).
///
/// ```
/// let mut registry = phalanx_core::Registry::new();
/// phalanx_rts::register_standard(&mut registry);
///
/// let content = registry.load(&[]);
/// assert!(content.class("ProductionUpdate").is_some());
/// assert!(content.class("ChinookAIUpdate").is_none());
/// ```
pub fn register_standard(registry: &mut Registry) {
    registry.rules("phalanx-rts", RULES);
    model::register(registry);
    map::register(registry);
    paths::register(registry);
    fog::register(registry);
    classes::register(registry);
    players::register(registry);
    scenario::register(registry);
    questions::register(registry);
}

/// Adds everything: the standard classes and the Generals preset.
pub fn register(registry: &mut Registry) {
    register_standard(registry);
    generals::register(registry);
}

/// A registry with the standard classes and the Generals preset.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    register(&mut registry);
    registry
}
