//! How a game describes a module class.

use std::ffi::c_void;

use super::chunk::PhxHook;
use super::install::PhxInstall;
use crate::extensible::extensible;
use crate::objects::PhxId;
use crate::sim::PhxSim;
use crate::text::PhxText;
use crate::types::{PhxField, PhxType};

/// Its `update` gets only the rows that are due, and says how long each sleeps.
pub const PHX_CLASS_SLEEPS: u32 = 1;
/// It sleeps until something wakes it, instead of updating in its object's first tick.
pub const PHX_CLASS_STARTS_ASLEEP: u32 = 2;
/// Although it sleeps, it goes on after its object has died.
pub const PHX_CLASS_WHILE_DEAD: u32 = 4;
/// Although it sleeps, it goes on while its object is disabled.
pub const PHX_CLASS_WHILE_DISABLED: u32 = 8;
/// Its hooks never change a position or a heading, which saves the engine work.
pub const PHX_CLASS_STATIONARY: u32 = 16;
/// Its `collide` does not run for allies, which saves a lot in a crowd.
pub const PHX_CLASS_IGNORES_ALLIES: u32 = 32;

/// The default stage of an update, after moving and before firing.
pub const PHX_STAGE_ORDINARY: u32 = 0;
/// The first stage, for making decisions.
pub const PHX_STAGE_AI: u32 = 1;
/// The second stage, for moving.
pub const PHX_STAGE_PHYSICS: u32 = 2;
/// The last stage, for aiming and firing.
pub const PHX_STAGE_WEAPONS: u32 = 3;
/// Add it to a stage for one that runs just before that.
pub const PHX_STAGE_BEFORE: u32 = 4;
/// Add it to a stage for one that runs just after that.
pub const PHX_STAGE_AFTER: u32 = 8;

/// A hook for one type of message or order, the game's own or the engine's.
#[repr(C)]
pub struct PhxHandler {
    /// A struct with the name of the message or order. For one of the engine's, it may have any of
    /// the members. A veto may give 0, to see every order.
    pub value_type: PhxType,
    /// The hook.
    pub hook: PhxHook,
    /// Passed to the hook as `handler_user`.
    pub user: *mut c_void,
}

/// A part that a class uses, the game's own or the engine's.
#[repr(C)]
pub struct PhxPartUse {
    /// A struct with the name of the part. One of the engine's is copied for each call. Its struct
    /// may have any of the members, or none, but needs all of them if it is written.
    pub value_type: PhxType,
    /// Whether hooks may change it.
    pub is_written: bool,
    /// Whether a template may lack it. Otherwise it is added.
    pub is_optional: bool,
}

/// An object asks to ride in another. All of it lasts until the callback returns.
#[repr(C)]
pub struct PhxBoarding {
    /// Its sizeof. Later releases may add to its end.
    pub size: u32,
    /// Set it if the rider can be seen and hit.
    pub is_exposed: bool,
    /// Set it if the rider may fire.
    pub is_armed: bool,
    /// The simulation, for this thread. It can only be read, and not asked.
    pub sim: PhxSim,
    /// The class's `user`.
    pub user: *mut c_void,
    /// The parameters of the host's module.
    pub params: *const c_void,
    /// The container.
    pub host: PhxId,
    /// The object that wants in.
    pub rider: PhxId,
    /// Those that have seats already.
    pub aboard: *const PhxId,
    /// How many they are.
    pub aboard_count: usize,
    /// Set it to refuse, as in `PhxAnswer`.
    pub refusal: PhxText,
}

/// A module class, which content declares by name. Any hook may be null.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxClass {
    /// Its sizeof.
    pub size: u32,
    /// Its name in content. It replaces a class of the same name.
    pub name: PhxText,
    /// Passed to the hooks. It must outlast all simulations of the class, and hold no state.
    pub user: *mut c_void,
    /// The sizeof the parameter struct.
    pub params_size: usize,
    /// A parameter struct with the value of each key that content leaves out. If it is null, names
    /// are `PHX_NO_NAME` and the rest zero.
    pub default_params: *const c_void,
    /// Its members, each named after its key in content.
    pub params: *const PhxField,
    /// How many there are.
    pub param_count: usize,
    /// The sizeof the state struct, which each object has one of.
    pub state_size: usize,
    /// Its members, which are hashed and saved by name. Ids start as `PHX_NO_OBJECT` and the rest as
    /// zero. A member that is not listed is zero in every call.
    pub state: *const PhxField,
    /// How many there are.
    pub state_count: usize,
    /// Runs once for each new object.
    pub create: PhxHook,
    /// Runs in every tick on all rows, dead and disabled ones included, unless the class sleeps.
    pub update: PhxHook,
    /// Runs for each hit that the body does not ignore, healing included. Content may narrow that with
    /// the key `DamageTypes`.
    pub damaged: PhxHook,
    /// Runs as an object dies. The corpse then stays until some module removes it. Content may narrow
    /// that with `DeathTypes`, `VeterancyLevels`, `ExemptStatus` and `RequiredStatus`.
    pub die: PhxHook,
    /// `PHX_CLASS_` bits.
    pub flags: u32,
    /// The `PHX_STAGE_` of its update.
    pub stage: u32,
    /// The parts that its hooks get.
    pub parts: *const PhxPartUse,
    /// How many there are.
    pub part_count: usize,
    /// Its handlers of messages, broadcasts, and events that their subject can hear.
    pub hears: *const PhxHandler,
    /// How many there are.
    pub hear_count: usize,
    /// Its handlers of orders. If one refuses, the object's next module is asked.
    pub obeys: *const PhxHandler,
    /// How many there are.
    pub obey_count: usize,
    /// Its handlers that see an order before any module is asked, and may refuse it.
    pub vetoes: *const PhxHandler,
    /// How many there are.
    pub veto_count: usize,
    /// Runs once for each template that has the module, as content is loaded.
    pub install: Option<unsafe extern "C" fn(install: *mut PhxInstall) -> i32>,
    /// Decides what each hit on a living object does. It keeps the part `Health` up to date.
    pub body: PhxHook,
    /// Runs once, when the upgrades of the object and its owner meet the keys `TriggeredBy`,
    /// `RequiresAllTriggers` and `ConflictsWith`, or at once with `StartsActive`.
    pub upgrade: PhxHook,
    /// Runs once a tick for each object that it touches, if one of the two has moved.
    pub collide: PhxHook,
    /// Runs for each use of the power that the key `SpecialPowerTemplate` names, and replies.
    pub cast: PhxHook,
    /// Makes the object a container, and decides who may ride. It runs on the thread that steps.
    pub admit: Option<unsafe extern "C" fn(boarding: *mut PhxBoarding) -> i32>,
}

extensible!(
    PhxClass: name, user, params_size, default_params, params, param_count, state_size, state,
    state_count, create, update, damaged, die, flags, stage, parts, part_count, hears, hear_count,
    obeys, obey_count, vetoes, veto_count, install, body, upgrade, collide, cast, admit
);
