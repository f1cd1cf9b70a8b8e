//! The ECS, tested through its public API.

mod misuse;
mod model;
mod modules;
mod state;
