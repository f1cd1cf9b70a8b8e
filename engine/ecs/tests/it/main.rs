//! The ECS, tested through its public API.

mod faults;
#[cfg(feature = "glam")]
mod hierarchy;
mod misuse;
mod model;
mod modules;
mod plain;
mod state;
mod unwinding;
