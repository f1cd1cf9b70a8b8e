//! The core, tested through its public API with classes of the tests' own.

mod broadcasts;
mod contacts;
mod deaths;
mod debugging;
mod determinism;
mod hierarchy;
mod interfaces;
mod messages;
mod mistakes;
mod orders;
mod postponed;
mod profiles;
mod saves;
mod searches;
mod smoke;
mod snapshots;
mod support;
mod updates;
mod upgrades;
mod world;
