//! An archetype ECS with run-time columns, world modules and hashable state.
//!
//! It is usable alone. A [`World`] takes any `Send + Sync` type and promises no order.
//!
//! ```
//! use phalanx_ecs::World;
//!
//! struct Position(f32);
//! struct Speed(f32);
//!
//! let mut world = World::new();
//! let runner = world.spawn((Position(0.0), Speed(2.0)))?;
//! world.spawn((Position(5.0),))?;
//!
//! for (position, speed) in world.query::<(&mut Position, &Speed)>()? {
//!     position.0 += speed.0;
//! }
//! assert_eq!(world.get::<Position>(runner).map(|at| at.0), Some(2.0));
//! # Ok::<(), phalanx_ecs::Error>(())
//! ```
//!
//! A query borrows the world, so nothing can change under it:
//!
//! ```compile_fail,E0499
//! let mut world = phalanx_ecs::World::new();
//! for entity in world.query::<phalanx_ecs::Entity>().unwrap() {
//!     world.despawn(entity).unwrap();
//! }
//! ```
//!
//! A shared world gives out nothing mutable:
//!
//! ```compile_fail,E0277
//! let world = phalanx_ecs::World::new();
//! world.query_ref::<&mut u32>();
//! ```

extern crate self as phalanx_ecs;

mod commands;
mod constraints;
mod entity;
mod entity_map;
mod erased;
mod error;
#[cfg(feature = "glam")]
mod hierarchy;
mod phase;
pub mod plain;
mod query;
pub mod state;
mod storage;
mod type_map;
mod unwind;
mod world;

pub use commands::Commands;
pub use constraints::{Constraints, OrderingError};
pub use entity::Entity;
pub use entity_map::EntityMap;
pub use erased::{Cells, StateType};
pub use error::Error;
#[cfg(feature = "glam")]
pub use hierarchy::{Hierarchy, Moved, Rotation, Transform};
pub use phase::Phase;
pub use query::{Binding, ChunkMut, Chunks, Query, QueryIter, ReadOnly, Rows, With, Without};
pub use state::{Cache, State};
pub use storage::{
    AnyBox, Bundle, CHUNK_ROWS, Column, ColumnInfo, Columns, Component, Entities, Layout, Location,
    Table, TableId,
};
pub use type_map::TypeMap;
#[doc(hidden)]
pub use world::modules::linked;
pub use world::modules::{
    Function, Host, ModuleKind, ModuleSetup, ModuleStore, Modules, PlainModule, WorldModule,
};
pub use world::{Image, Lookup, Prepared, TableImage, World};

/// Calls a macro with the members and positions of each tuple of up to twelve.
#[doc(hidden)]
#[macro_export]
macro_rules! for_each_tuple {
    ($each:ident) => {
        $crate::for_each_tuple!($each [] A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10, L 11,);
    };
    ($each:ident [$($done:ident $at:tt,)*]) => {
        $each!($($done $at),*);
    };
    ($each:ident [$($done:ident $at:tt,)*] $next:ident $next_at:tt, $($rest:tt)*) => {
        $each!($($done $at),*);
        $crate::for_each_tuple!($each [$($done $at,)* $next $next_at,] $($rest)*);
    };
}
