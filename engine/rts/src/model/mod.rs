//! What classes share: parts, facets, interfaces, messages, orders and keywords. It has no class.
//!
//! Where carrying out an effect or an order takes a higher layer, the type is here and its `impl`
//! is there.

mod actions;
mod ai;
mod armor;
mod bonus_table;
mod boost;
pub(crate) mod career;
mod casting;
mod computers;
mod construction;
mod containers;
mod content_roles;
mod counted;
mod creation;
mod disabling;
mod docks;
mod equivalence;
mod faction;
mod game_data;
mod hazards;
mod health;
mod key_set;
mod keywords;
mod labels;
mod lenient;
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
mod succession;
mod surroundings;
mod theft;
mod timed;
mod timers;
mod traits;
mod veterancy;
mod victory;
mod weapons;

use phalanx_core::Interface;
use phalanx_core::prelude::*;

pub use self::actions::{Action, ActionKind, Aims, actions};
pub use self::ai::{AiData, Errand, Mission, MissionId, Progress, Reached, SideHints, Stranded};
pub(crate) use self::ai::{
    AiKeys, AiParams, AutoAcquire, EnterAccepted, EnterNearest, EnterRefused, HasAi, LookNow,
    PASS_ON, ResetAi,
};
pub use self::armor::Armor;
pub(crate) use self::armor::{ArmorSets, ArmorTable};
pub(crate) use self::bonus_table::{WeaponStats, is_for_weapons, switch_modifier};
pub(crate) use self::boost::Boost;
pub(crate) use self::career::EarnSkill;
pub use self::career::{Career, ScienceOffer, career_of, science_offers};
pub(crate) use self::casting::reload_powers;
pub use self::casting::{Castable, PowerInterface, UsedPower};
pub(crate) use self::computers::Computers;
pub use self::computers::set_computer;
pub use self::construction::Completed;
pub(crate) use self::construction::{
    BuildProgress, BuildSite, IsBuilder, MINE_CLEARING, SaleBegun,
};
pub use self::containers::{
    Alighted, Boarded, Boarding, Contain, ContainInterface, Disembark, DropZone, Embark, Hatch,
    Load, Seat, container_of, riders,
};
pub(crate) use self::containers::{
    CalledBy, ContainerIndex, DroppedOn, EjectsRiders, EnterAttempt, EnterRequest, GarrisonKill,
    HitRiders, LandsForRiders, NeedsRider, Occupants, Rider, RiderList, RidersChanged,
    TrappedRiders, Unload, experience_sink, host_of,
};
pub use self::content_roles::{Ability, ContentRoles, PowerUse};
pub(crate) use self::counted::Counted;
pub use self::creation::{CreationList, Origin, OriginParts};
pub(crate) use self::creation::{CreationOptions, CreationStep, RandomForce, RestartInterval};
pub use self::disabling::DisabledChanged;
pub(crate) use self::disabling::{
    FreezeTimers, SetStatus, disable, disables_dependents, is_disabled_beyond, set_status,
};
pub use self::docks::{Arrived, Stock};
pub(crate) use self::docks::{
    Cargo, DropBoxes, Earns, IsHarvester, IsSupplyCenter, RepairsVehicles, is_harvester,
    would_repair,
};
pub(crate) use self::equivalence::are_equivalent;
pub use self::faction::{Faction, faction_of};
pub(crate) use self::faction::{Factions, MatchSettings};
pub use self::game_data::GameData;
pub(crate) use self::game_data::{DamageState, can_rise};
pub(crate) use self::hazards::{Ignited, RemoveMine, SpringTrap, StickTo, Traps};
pub use self::health::{Heal, Lifetime};
pub(crate) use self::health::{HealthChange, MakeInvulnerable};
pub(crate) use self::key_set::Keys;
pub use self::keywords::{
    ArmorCondition, WeaponCondition, armor_condition, bonus, condition, damage, death_type, kind,
    rank, resource, stat, status, surface, weapon_condition,
};
pub use self::labels::Labels;
pub(crate) use self::lenient::set_or_pass_over;
pub(crate) use self::movement::{
    AddVelocity, Appearance, Drive, GroupMove, GroupSize, HeightRule, Leg, LocomotorSets,
    MOST_OWN_GROUNDS, Mass, MovementClass, Nudge, Rates, Shock, Slide, Spot, bodies, ground_of,
    half_width, surface_of, top_speed,
};
pub use self::movement::{Goal, Impulse, Locomotor, LocomotorSet, Motion, Velocity, cruise_height};
pub use self::orders::{
    Attack, AttackGround, AttackMove, Build, BuildLine, Cancel, CombatDrop, Enter, Escort,
    Evacuate, FireWeapon, Gather, Guard, Hack, Hold, Learn, Move, Overcharge, Patrol, Produce,
    Repair, Research, Sell, SetRally, Steer, Stop, SwitchWeapon,
};
pub(crate) use self::pickup::{
    EjectsPilot, Harm, Hijacked, Infiltrates, Infiltration, Pickup, RidesAlong, Takeover,
    TakesOverVehicles,
};
pub(crate) use self::power_grid::{Blackout, add_power_use, build_speed};
pub use self::power_grid::{Power, power_of, set_free_power};
pub use self::powers::{
    Cast, CastOption, Casting, Charge, Charges, GrantScience, PowerTerms, Science, Sciences,
    SpecialPower, Target, TargetKind,
};
pub(crate) use self::powers::{Handling, PowerHandlers};
pub(crate) use self::production::{
    Airfield, AirfieldAssigned, AirfieldDestroyed, BusyFactories, ButtonOption, CommandButton,
    CommandSet, CommandSetOverride, Deed, Departure, Discount, Discounting, Door, Exit, GoToRally,
    Job, MaxQueueLength, ParkingSpaces, Presser, Price, Queue, UsesAirfield, are_allied, assign,
    buy, can_park, check_production, first_usable, jobs, listed_items, needs_space, park_new,
    refund, time_factor, with_money, without_money,
};
pub use self::production::{Item, LeaveByExit, Offer, exit_point, offers, price_of, queue_of};
pub use self::ranks::PerRank;
pub(crate) use self::ranks::{Ladder, Promotion};
pub use self::reasons::refusal;
pub use self::score::{Score, Tally, score_of};
pub(crate) use self::score::{Scores, change_score};
pub(crate) use self::serial::RemoveObject;
pub(crate) use self::spawns::{CommandsSpawns, SpawnCount, SpawnList};
pub use self::stealth::Cloak;
pub(crate) use self::stealth::{
    Detects, FightsWhileStealthed, HiddenGarrisons, LendStealth, RiderFired, SwitchDetector,
    looks_empty,
};
use self::succession::Successors;
pub(crate) use self::succession::{Succeeds, Succession, successor_of};
pub(crate) use self::surroundings::{
    farthest_corner, ground_on_way, is_aloft, is_inside_turn, is_land, is_leaving_map, last_seen,
    nearest_edge, roof_of, rubble_height, structures_at, structures_or_rubble_at,
};
pub(crate) use self::theft::Steal;
pub(crate) use self::timed::{EndTimedStatus, TimedFlags};
pub use self::timed::{SetTimedFlag, TimedFlag};
pub use self::traits::Traits;
pub(crate) use self::veterancy::Demote;
pub use self::veterancy::{AddExperience, Promote, Promoted, StartAs};
pub use self::victory::{Outcome, outcome};
pub(crate) use self::victory::{VictoryCheck, has_lost, is_defeated};
pub(crate) use self::weapons::{
    Affects, AimedAt, ApplySideEffects, Arrival, Arsenal, Choice, Clip, Deploys, FireOrder,
    Firepower, Gun, Loadout, LockOn, MissOffset, Mounts, Quarry, Rearm, Rearmed, Shooter,
    SideEffects, Slot, StandaloneWeapon, TargetLayer, WeaponSets, WindUp, is_locking_on,
};
pub use self::weapons::{
    Aim, Engagement, Fired, Flies, Launch, RangeStatus, Salvo, Shot, Turrets, Weapon,
    firing_distance,
};
pub use self::weapons::{Ranges, WeaponRange};

pub(crate) fn register(registry: &mut Registry) {
    keywords::register(registry);
    career::register(registry);
    faction::register(registry);
    timed::register(registry);
    migrations::register(registry);
    registry.keywords(movement::SET_NAMES).amend("rts.game data", GameData::amend);
    PowerInterface::register(registry);
    registry.refusals(refusal::ALL).globals::<GameData>("GameData").facet::<Traits>();
    registry
        .globals::<AiData>("AIData")
        .message::<DisabledChanged>()
        .message::<DroppedOn>()
        .message::<Hijacked>();
    registry.effect::<SetStatus>().effect::<serial::RemoveObject>().effect::<Succession>();
    registry.effect::<HitRiders>().effect::<Blackout>().effect::<career::EarnSkill>();
    registry
        .world_module::<Successors>()
        .world_module::<Computers>()
        .world_module::<power_grid::Blackouts>();
    registry.world_module::<Labels>().world_module::<VictoryCheck>();
}
