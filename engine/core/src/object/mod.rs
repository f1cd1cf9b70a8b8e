//! What an object is made of, and all that its hooks can touch: classes, templates, the registry
//! that holds them, the frozen view, and the lane that a hook sends through.
//!
//! Nothing here knows of `Simulation`. What must call one keeps it behind `dyn Any` or in
//! [`Extensions`](crate::base::Extensions).

mod bound;
mod chunk_directory;
mod class;
mod content;
mod context;
mod coverage;
mod debug_draw;
mod declared_names;
mod definitions;
mod dispatch;
mod event;
mod frozen;
mod interface;
mod lane;
mod meter;
mod module;
mod nearby;
mod object_log;
mod order_events;
mod own_parts;
mod part_type;
mod profiler;
mod registry;
mod scene;
mod seen;
mod setup;
mod spawning;
mod surroundings;
mod template;
mod time_map;
mod update;
mod view;
mod visit;

pub(crate) use self::bound::{
    AnyBound, AnyModule, HookFn, OwnColumns, SweepFn, Wake, give, module_in, run_hook, sweep_chunk,
    sweep_rows,
};
pub(crate) use self::chunk_directory::{ChunkDirectory, RESHAPED, TableNote};
pub(crate) use self::class::{AnyTerms, Parser};
pub use self::class::{Class, ClassBuilder, Schedule};
pub use self::content::Content;
pub(crate) use self::content::KindIds;
pub use self::context::{ChunkContext, Context, FormationSlot, OrderSource};
pub use self::coverage::Coverage;
pub use self::debug_draw::{DebugFigure, DebugPen, DebugShape};
pub(crate) use self::declared_names::DeclaredNames;
pub(crate) use self::definitions::{Defined, DefinitionKind, Definitions, Sources};
pub use self::dispatch::Dispatcher;
pub(crate) use self::dispatch::{AnyDispatcher, Dispatch, DispatcherType, Vetoes};
pub(crate) use self::event::register_events;
pub use self::event::{
    Damaged, Died, Dropped, Event, Healed, Played, Record, Refused, Removed,
    Spawned as SpawnedEvent, Upgraded, Warning,
};
pub(crate) use self::frozen::{FrozenChunk, Published};
pub(crate) use self::interface::HookId;
pub use self::interface::{
    Has, Hears, Hook, Implements, Interface, Listing, Obeys, On, Reply, Unlisted,
};
pub(crate) use self::lane::{Lane, Postponed, Request, merge};
pub use self::meter::{Meter, WorkKind, Zone};
pub(crate) use self::module::OwnQuery;
pub use self::module::{Module, Slices};
pub use self::nearby::{Nearby, Neighbor};
pub(crate) use self::object_log::fields_of;
pub use self::object_log::{LogEntry, LogKind};
pub use self::order_events::{
    CurrentOrder, OrderBegan, OrderEnded, OrderId, OrderOutcome, OrderQueued,
};
pub(crate) use self::order_events::{OrderStep, OrderTicket, QueueChange, name_key};
pub use self::own_parts::{PartUse, Parts};
pub(crate) use self::part_type::{PartColumn, PartType};
pub(crate) use self::profiler::{Chore, Counters, Profiler, Stopwatch, Tally, Zones};
pub use self::registry::Registry;
pub(crate) use self::scene::Scene;
pub use self::seen::Seen;
pub(crate) use self::seen::require_published;
pub(crate) use self::setup::Compilation;
pub use self::setup::{ModuleColumn, Setup};
pub(crate) use self::spawning::SpawnRequest;
pub use self::spawning::{Created, Spawn, SpawnTicket, Spawned, Spawning};
pub use self::surroundings::{Contact, Ground, Sight, Sighting, Terrain, Visibility, Wind};
pub(crate) use self::template::{
    CarryOver, Facets, InstalledHook, PartMask, Slot, Watch, columns, find_facet, part_bit,
};
pub use self::template::{ModuleInfo, Template, TemplateId};
pub use self::time_map::TimeMap;
pub use self::update::{Sleep, Stage, Update, UpdateChunk};
pub use self::view::View;
pub use self::visit::{Prefetch, Visit};
