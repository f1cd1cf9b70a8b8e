//! The behaviour of the standard classes, through the public API.

mod aircraft;
mod bodies;
mod construction;
mod containers;
mod creation;
mod deaths;
mod determinism;
mod energy;
mod fog;
mod matches;
mod menagerie;
mod paths;
mod physics;
mod production;
mod projectiles;
mod saves;
mod score;
mod supply;
mod support;
mod tactics;
mod veterancy;
mod weapons;
