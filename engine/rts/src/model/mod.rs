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
mod migrations;
pub(crate) mod module_lines;
mod movement;
mod orders;
mod pickup;
mod power_grid;
mod powers;
mod priorities;
mod production;
mod ranks;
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
    AiKeys, AiParams, AutoAcquire, EnterAccepted, EnterRefused, HasAi, PASS_ON, ResetAi,
};
pub use self::ai::{Errand, Mission, MissionId, Progress, Reached, Stranded};
pub use self::armor::Armor;
pub(crate) use self::armor::{ArmorSets, ArmorTable};
pub(crate) use self::bonus_table::{WeaponStats, is_for_weapons, switch_modifier};
pub(crate) use self::boost::Boost;
pub use self::career::{Career, career_of};
pub use self::construction::Completed;
pub(crate) use self::construction::{BuildProgress, BuildSite, IsBuilder};
pub use self::containers::{
    Alighted, Boarded, Boarding, Contain, ContainInterface, Disembark, DropZone, Embark, Hatch,
    Load, Seat, container_of, riders,
};
pub(crate) use self::containers::{
    ContainerIndex, EjectsRiders, EnterAttempt, EnterRequest, GarrisonKill, LandsForRiders,
    Occupants, Rider, RiderList, RidersChanged, TrappedRiders, Unload, experience_sink, host_of,
};
pub use self::content_roles::{Ability, ContentRoles};
pub use self::creation::{CreationList, Origin, OriginParts};
pub(crate) use self::creation::{CreationOptions, CreationStep, RandomForce};
pub(crate) use self::disabling::disable;
pub use self::docks::{Arrived, Stock};
pub(crate) use self::docks::{
    Cargo, DropBoxes, IsHarvester, IsSupplyCenter, RepairsVehicles, is_harvester, would_repair,
};
pub(crate) use self::equivalence::are_equivalent;
pub use self::game_data::GameData;
pub(crate) use self::game_data::{DamageState, can_rise};
pub(crate) use self::hazards::{Ignited, RemoveMine, StickTo};
pub(crate) use self::health::MakeInvulnerable;
pub use self::health::{Heal, Lifetime};
pub(crate) use self::key_set::Keys;
pub use self::keywords::{
    ArmorCondition, WeaponCondition, armor_condition, bonus, condition, damage, death_type, kind,
    rank, resource, stat, status, surface, weapon_condition,
};
pub use self::labels::Labels;
pub(crate) use self::movement::{
    Appearance, Drive, GroupMove, GroupSize, Leg, LocomotorSets, MOST_OWN_GROUNDS, MovementClass,
    Nudge, Rates, Shock, Spot, bodies, ground_of, half_width, surface_of, top_speed,
};
pub use self::movement::{Goal, Impulse, Locomotor, LocomotorSet, Motion, Velocity, cruise_height};
pub use self::orders::{
    Attack, AttackMove, Build, Cancel, CombatDrop, Enter, Evacuate, Gather, Guard, Hack, Learn,
    Move, Overcharge, Produce, Repair, Research, Sell, SetRally, Stop, SwitchWeapon,
};
pub(crate) use self::pickup::{Pickup, Takeover, TakesOverVehicles};
pub use self::power_grid::{Power, power_of};
pub(crate) use self::power_grid::{add_power_use, build_speed};
pub use self::powers::{
    Cast, Castable, Casting, Charge, Charges, GrantScience, PowerInterface, PowerTerms, Science,
    Sciences, SpecialPower, Target, TargetKind, UsedPower,
};
pub(crate) use self::production::{
    Airfield, AirfieldAssigned, AirfieldDestroyed, BusyFactories, CommandButton, CommandSet,
    CommandSetOverride, Departure, Discount, Discounting, Door, Exit, Job, MaxQueueLength,
    ParkingSpaces, Price, Queue, UsesAirfield, are_allied, assign, can_park, check_production,
    jobs, needs_space, park_new, pay, refund, with_money, without_money,
};
pub use self::production::{Item, LeaveByExit, Offer, exit_point, offers, price_of, queue_of};
pub use self::ranks::PerRank;
pub(crate) use self::ranks::{Ladder, Promotion};
pub use self::reasons::refusal;
pub use self::score::{Score, Tally, score_of};
pub(crate) use self::score::{Scores, change_score};
pub(crate) use self::spawns::SpawnList;
pub use self::stealth::Cloak;
pub(crate) use self::stealth::{FightsWhileStealthed, RiderFired};
pub(crate) use self::surroundings::{
    farthest_corner, ground_on_way, is_aloft, is_land, is_leaving_map, last_seen, nearest_edge,
    structures_at,
};
pub(crate) use self::timed::TimedFlags;
pub use self::timed::{SetTimedFlag, TimedFlag};
pub use self::traits::Traits;
pub use self::veterancy::{AddExperience, Promote, Promoted, StartAs};
pub use self::victory::{Outcome, outcome};
pub(crate) use self::victory::{VictoryCheck, has_lost, is_defeated};
pub use self::weapons::{
    Aim, Engagement, Fired, Flies, Launch, RangeStatus, Salvo, Shot, Turrets, Weapon,
    firing_distance,
};
pub(crate) use self::weapons::{
    ApplySideEffects, Arrival, Arsenal, Choice, Clip, Gun, Loadout, MissOffset, Mounts, Rearm,
    Rearmed, Shooter, SideEffects, Slot, StandaloneWeapon, TargetLayer, WeaponSets, WindUp,
};

pub(crate) fn register(registry: &mut Registry) {
    keywords::register(registry);
    career::register(registry);
    timed::register(registry);
    migrations::register(registry);
    registry.keywords(movement::SET_NAMES).amend("rts.game data", GameData::amend);
    PowerInterface::register(registry);
    registry.refusals(refusal::ALL).globals::<GameData>("GameData").facet::<Traits>();
    registry.world_module::<Labels>().world_module::<VictoryCheck>();
}
