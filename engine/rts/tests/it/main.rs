//! The behaviour of the standard classes, through the public API.

mod bodies;
mod determinism;
mod menagerie;
mod support;
