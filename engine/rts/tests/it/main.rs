//! The behaviour of the standard classes, through the public API.

mod bodies;
mod creation;
mod deaths;
mod determinism;
mod menagerie;
mod physics;
mod projectiles;
mod saves;
mod support;
mod veterancy;
mod weapons;
