//! Sessions on real sockets of 127.0.0.1, with a relay between them that delays, drops and cuts.

#![allow(clippy::disallowed_methods, reason = "a network has delays")]

mod guests;
mod joining;
mod orders;
mod partitions;
mod relay;
mod table;
