//! Templates, objects, module interfaces and the deterministic tick of Phalanx.
//!
//! This crate knows no module class. A game fills a [`Registry`] with its own, loads [`Content`]
//! through it, and steps a [`Simulation`]. Start at [`Module`] to write a class.

extern crate self as phalanx_core;

mod broadcast;
pub mod descriptor;
mod error;
pub mod event;
mod geometry;
mod grid;
mod hit;
mod mail;
pub mod math;
mod module;
mod names;
mod order;
mod parts;
mod pose;
mod power;
mod profile;
mod random;
mod registry;
pub mod save;
mod science;
mod showing;
mod simulation;
mod surroundings;
mod team;
mod template;
pub mod units;
mod upgrade;
mod vector;
mod view;

pub use {
    phalanx_content as content, phalanx_ecs as ecs, phalanx_jobs as jobs,
    phalanx_snapshot as snapshot,
};

pub use broadcast::{Broadcast, Heard, Subscription};
pub use error::Error;
pub use geometry::{Geometry, Solid};
pub use hit::{Death, DieFilter, Hit, Impact, Wound};
pub use mail::Effect;
pub use module::{
    Boarding, Body, Castable, ChunkContext, Class, ClassBuilder, Collide, Contact, Contain,
    Context, Create, Damage, Die, Module, Obey, On, Seat, Sleep, Slices, Spawned, Spawning, Stage,
    Ticket, Update, UpdateChunk, Upgradable,
};
#[doc(hidden)]
pub use module::{detect, listing};
pub use names::{
    Condition, Cue, DamageType, DeathType, Filter, Flags, Id, Keywords, Kind, Name, Rank, Resource,
    Spelling, Status, condition, damage, death, kind, rank, status,
};
pub use order::{Berth, Command, NamedOrder, Order, OrderError, Reply};
pub use parts::{Heading, Health, Maker, Part, Parts, Position, Veterancy};
pub use pose::{Attach, Detach, Pose};
pub use power::{Cast, Casting, Charge, Charges, PowerTerms, SpecialPower, Target, TargetKind};
pub use profile::{ModuleProfile, Profile, Tracer};
pub use random::Random;
pub use registry::{Content, Coverage, Definition, Registry};
pub use science::{GrantScience, Science, Sciences};
pub use showing::Looks;
pub use simulation::{Observer, Settings, Simulation, Spawn};
pub use surroundings::{Ground, Sight, Sighting, Terrain, Visibility, Wind};
pub use team::{ChangeTeam, Deposit, Player, Relation, Team, TeamChanged, Teams};
pub use template::{ModuleInfo, Setup, Template, TemplateId};
pub use units::{Scale, Tick, Ticks};
pub use upgrade::{Grant, Reconsider, Revoke, Scope, Trigger, Upgrade};
pub use view::{Nearby, Neighbor, Seen, View};

/// A handle to an object. It is stable across saves, and a removed object's looks up as `None`.
pub type ObjectId = phalanx_ecs::Entity;

/// What a module class needs in scope.
pub mod prelude {
    pub use crate::content::{Field, Layer, Params};
    pub use crate::ecs::{Cache, Host, ModuleSetup, Phase, State, WorldModule};
    pub use crate::event::Event;
    pub use crate::math::{IVec2, Vec2, Vec3};
    pub use crate::{
        Body, Castable, Casting, ChunkContext, Collide, Command, Condition, Contact, Context,
        Create, Cue, Damage, DamageType, Death, DeathType, Die, DieFilter, Effect, Filter, Flags,
        Heading, Health, Hit, Id, Impact, Kind, Module, Obey, ObjectId, On, Order, Part, Position,
        PowerTerms, Registry, Relation, Reply, Seen, Settings, Setup, Simulation, Sleep, Slices,
        Spawn, Spawned, Stage, Status, Team, Template, TemplateId, Tick, Ticks, Trigger, Update,
        UpdateChunk, Upgradable, View, Wound, class, keywords,
    };
}
