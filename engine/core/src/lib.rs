//! Templates, objects, module interfaces and the deterministic tick of Phalanx.
//!
//! This crate knows no module class. A game fills a [`Registry`] with its own, loads [`Content`]
//! through it, and steps a [`Simulation`]. Start at [`Module`] to write a class.

extern crate self as phalanx_core;

// Each layer uses only those above it in this list.
mod base;

mod grid;
mod mail;

mod object;

mod load;
mod sim;

mod features;

mod observer;
pub mod save;

pub mod hosted;

mod standard;

pub use base::{
    Adjustment, Amounts, Condition, Cue, DamageType, DeathType, Definition, Error, Filter, Flags,
    Geometry, Heading, Health, Id, Keywords, Kind, Maker, Modifier, Name, ObjectId, Part, Player,
    Position, Random, Rank, Relation, Resource, Scale, Scope, Solid, Spelling, Stat, Status,
    Surface, Team, Teams, Tick, Ticks, Upgrade, Veterancy, condition, damage, death, kind, lanes,
    math, rank, refusal, stat, status, units,
};
pub use features::{
    Attach, Body, Broadcast, ChangeTeam, Collide, Create, Damage, Death, Deposit, Detach, Die,
    DieFilter, Grant, Heard, Hit, Impact, Killed, Modify, Pose, Reconsider, RelationsChanged,
    Revoke, SetAlliance, ShareVision, Stack, Stats, Subscription, TeamChanged, Trigger, Upgradable,
    Wound, descriptor,
};
pub use object::{
    ChunkContext, Class, ClassBuilder, Contact, Content, Context, Coverage, Created, CurrentOrder,
    Dispatcher, FormationSlot, Ground, Hook, Implements, Interface, Meter, Module, ModuleColumn,
    ModuleInfo, Nearby, Neighbor, On, OrderId, OrderOutcome, OrderSource, Parts, Prefetch,
    Registry, Reply, Seen, Setup, Sight, Sighting, Sleep, Slices, Spawn, SpawnTicket, Spawned,
    Spawning, Stage, Template, TemplateId, Terrain, Update, UpdateChunk, View, Visibility, Visit,
    Wind, WorkKind, Zone,
};
pub use observer::{Looks, Observer};
pub use phalanx_derive::Parts;
pub use sim::{
    ArgumentKind, Become, Command, Effect, Memory, ModuleProfile, NamedOrder, Obey, Order,
    OrderArgument, OrderDispatcher, OrderError, OrderForm, OrderInfo, OrderTerms, Profile,
    Proposal, Recreated, Settings, Simulation, TemplateChanged, TemplateMemory, Tracer, Veto,
    WorkProfile,
};
#[doc(hidden)]
pub use standard::{detect, listing};

/// What the derive macros name, for a crate that depends only on this one.
#[doc(hidden)]
pub mod derived {
    pub use {phalanx_content as content, phalanx_ecs as ecs};

    pub use crate::object::PartUse;
}

/// What a debugger such as the viewer gets from a [`Simulation`]: the shapes that hooks
/// [draw](Context::debug_draw), the log of [watched objects](Simulation::watch_objects), and
/// [time by place](Simulation::swap_time_map). Asking for them changes no result.
pub mod debug {
    pub use crate::object::{DebugFigure, DebugPen, DebugShape, LogEntry, LogKind, TimeMap};
}

/// Events: what happened in a tick, for the game, the view and logs.
///
/// Logic cannot read them, except that modules can [hear](event::Event::HEARD) some of their own
/// object's. They are always counted. Warnings are kept from the start, and other
/// events only if [`Simulation::record`] asks for them.
pub mod event {
    pub use crate::object::{
        Damaged, Died, Dropped, Event, Healed, OrderBegan, OrderEnded, OrderQueued, Played, Record,
        Refused, Removed, SpawnedEvent as Spawned, Upgraded, Warning,
    };
}

/// What a module class needs in scope.
pub mod prelude {
    pub use phalanx_content::{Field, Layer, Params};
    pub use phalanx_ecs::{Cache, Host, ModuleSetup, Phase, State, WorldModule};

    pub use crate::event::Event;
    pub use crate::math::{IVec2, Vec2, Vec3};
    pub use crate::{
        ArgumentKind, Body, ChunkContext, Collide, Command, Condition, Contact, Context, Create,
        Cue, Damage, DamageType, Death, DeathType, Die, DieFilter, Effect, Filter, Flags, Heading,
        Health, Hit, Id, Impact, Kind, Modifier, Modify, Module, Obey, ObjectId, On, Order,
        OrderArgument, OrderForm, Part, Parts, Position, Proposal, Registry, Relation, Reply, Seen,
        Settings, Setup, Simulation, Sleep, Slices, Spawn, Spawned, Stage, Stat, Status, Team,
        Template, TemplateId, Tick, Ticks, Trigger, Update, UpdateChunk, Upgradable, Veto, View,
        Wound, class, keywords, refusals,
    };
}
