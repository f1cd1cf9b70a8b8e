//! What classes share: parts, facets, interfaces, messages, orders and keywords. It has no class.
//!
//! Where carrying out an effect or an order takes a higher layer, the type is here and its `impl`
//! is there.

mod ai;
mod armor;
mod bonus_table;
mod boost;
pub(crate) mod career;
mod construction;
mod containers;
mod content_roles;
mod creation;
pub(crate) mod disabling;
mod docks;
mod equivalence;
mod game_data;
mod hazards;
mod health;
mod key_set;
mod keywords;
mod labels;
pub(crate) mod module_lines;
mod movement;
mod orders;
mod pickup;
mod power_grid;
mod powers;
mod priorities;
mod production;
mod reasons;
pub(crate) mod score;
pub(crate) mod serial;
mod sets;
mod spawns;
mod stealth;
mod surroundings;
mod timed;
mod traits;
mod veterancy;
mod victory;
mod weapons;

use phalanx_core::Interface;
use phalanx_core::prelude::*;

pub(crate) use self::ai::{
    AiKeys, AiParams, Eagerness, Invited, PASS_ON, Reseated, Thinks, TurnedAway,
};
pub use self::ai::{Errand, Mission, Progress, Ticket};
pub use self::armor::Armor;
pub(crate) use self::armor::{ArmorSets, Protection};
pub(crate) use self::bonus_table::{Multipliers, Quality};
pub(crate) use self::boost::Boost;
pub use self::career::{Career, career_of};
pub use self::construction::Completed;
pub(crate) use self::construction::{Builds, Site, Works};
pub use self::containers::{
    Alighted, Boarded, Boarding, Contain, ContainInterface, Disembark, DropZone, Embark, Hatch,
    Load, Seat, container_of, riders,
};
pub(crate) use self::containers::{
    Call, Clearing, EjectsRiders, Fate, Hold, Inquiry, Lands, Occupants, Rider, Seats, Stirred,
    Unload, experience_sink, host_of,
};
pub use self::content_roles::{Ability, ContentRoles};
pub use self::creation::{CreationList, Origin, OriginParts};
pub(crate) use self::creation::{CreationStep, Legacy, RandomForce};
pub(crate) use self::disabling::disable;
pub use self::docks::{Arrived, Stock};
pub(crate) use self::docks::{Center, Garage, Hauls, Jettison, hauls, would_repair};
pub(crate) use self::equivalence::are_equivalent;
pub(crate) use self::game_data::DamageState;
pub use self::game_data::GameData;
pub(crate) use self::hazards::{Ignited, Lift, Stick};
pub(crate) use self::health::Shelter;
pub use self::health::{Lifetime, Mend};
pub(crate) use self::key_set::Keys;
pub use self::keywords::{
    ArmorCondition, Surface, WeaponBonus, WeaponCondition, armor_condition, bonus, condition,
    damage, death_type, kind, rank, resource, status, surface, weapon_condition,
};
pub use self::labels::Labels;
pub(crate) use self::movement::{
    Appearance, Company, Drive, Gait, Leg, LocomotorSets, March, Nudge, Rates, Shock, Spot,
    half_width, surface_of, top_speed,
};
pub use self::movement::{Goal, Kick, Locomotor, LocomotorSet, Motion, Velocity, cruise_height};
pub use self::orders::{
    Attack, AttackMove, Build, Cancel, CombatDrop, Enter, Evacuate, Gather, Guard, Hack, Learn,
    Move, Overcharge, Produce, Repair, Research, Sell, SetRally, Stop, SwitchWeapon,
};
pub(crate) use self::pickup::{Intruder, Pickup, Purpose};
pub use self::power_grid::{Power, power_of};
pub(crate) use self::power_grid::{add_power_use, build_speed};
pub use self::powers::{
    Cast, Castable, Casting, Charge, Charges, GrantScience, PowerInterface, PowerTerms, Science,
    Sciences, SpecialPower, Target, TargetKind, UsedPower,
};
pub(crate) use self::production::{
    Airfield, Apron, Backlog, Capacity, CommandButton, CommandSet, Departure, Discount,
    Discounting, Door, Exit, Job, Menu, Parks, Price, Queue, Razed, Stationed, are_allied, assign,
    can_park, jobs, needs_space, park_new, pay, vet,
};
pub use self::production::{Item, Offer, SendOff, exit_point, offers, queue_of};
pub use self::reasons::refusal;
pub use self::score::{Score, Tally, score_of};
pub(crate) use self::score::{Scores, amend};
pub(crate) use self::spawns::Brood;
pub use self::stealth::Cloak;
pub(crate) use self::stealth::{FightsUnseen, RiderFired};
pub(crate) use self::surroundings::{
    farthest_corner, is_aloft, is_land, is_leaving_map, last_seen, nearest_edge, structures_at,
};
pub(crate) use self::timed::Marks;
pub use self::timed::{Impose, Mark};
pub use self::traits::Traits;
pub use self::veterancy::{Award, Promote, Promoted, StartAs};
pub use self::victory::{Outcome, outcome};
pub(crate) use self::victory::{Referee, has_lost, is_defeated};
pub(crate) use self::weapons::{
    Aftermath, Arrival, Arsenal, Choice, Clip, Elusive, Gun, Loadout, Mounts, Rearm, Rearmed,
    Shooter, SideEffects, Sidearm, Slot, Tier, WeaponSets, WindUp,
};
pub use self::weapons::{
    Aim, Engagement, Fired, Flies, Launch, Salvo, Shot, Standing, Turrets, Weapon, firing_distance,
};

pub(crate) fn register(registry: &mut Registry) {
    keywords::register(registry);
    career::register(registry);
    timed::register(registry);
    PowerInterface::register(registry);
    registry.refusals(refusal::ALL).globals::<GameData>("GameData").facet::<Traits>();
    registry.world_module::<Labels>().world_module::<Referee>();
}
