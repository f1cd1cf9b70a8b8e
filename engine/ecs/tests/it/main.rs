//! The ECS, tested through its public API.

#[cfg(feature = "glam")]
mod hierarchy;
mod misuse;
mod model;
mod modules;
mod state;
