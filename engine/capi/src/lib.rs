//! The C API of Phalanx. `include/phalanx.h` is generated from these files, with their comments.
//!
//! Every function goes through [`boundary::guard`], and reaches objects only by [`handles`].
//! A function that follows a pointer from C is `unsafe`. In its contract, a pointer is *valid* if it
//! is null or keeps the rules at the top of the header, which are in `cbindgen.toml`.

#![allow(unsafe_code, reason = "this is the C boundary")]
#![allow(unreachable_pub, reason = "the callers are in C, and the header lists what is `pub`")]

mod arguments;
mod boundary;
mod buffer;
mod by_name;
mod callbacks;
mod class;
mod content;
mod context;
mod debug_draw;
mod declarations;
mod events;
mod executor;
mod extensible;
mod float_mode;
mod handles;
mod json;
mod lending;
#[cfg(feature = "lockstep")]
mod lockstep;
mod map;
mod names;
mod objects;
mod orders;
mod profiling;
mod random;
mod registry;
#[cfg(feature = "renderer")]
mod renderer;
mod revisions;
mod saves;
mod scenery;
mod settings;
mod sim;
mod snapshot;
mod teams;
mod text;
mod types;
mod values;
#[cfg(target_family = "wasm")]
mod wasm;
mod world_modules;

pub use self::boundary::PhxStatus;
pub use self::registry::{PhxRegistry, extend};
