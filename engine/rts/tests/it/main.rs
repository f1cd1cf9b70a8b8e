//! The behaviour of the standard classes, through the public API.

mod bodies;
mod creation;
mod deaths;
mod determinism;
mod fog;
mod menagerie;
mod paths;
mod physics;
mod projectiles;
mod saves;
mod support;
mod tactics;
mod veterancy;
mod weapons;
