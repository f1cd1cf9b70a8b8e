//! Saves, recordings, and the means to find out why two worlds differ.
//!
//! All of it follows from [`State`](phalanx_ecs::State), so it covers a game's own types too.
//!
//! ```
//! use phalanx_core::prelude::*;
//! use phalanx_core::save::Save;
//!
//! let content = Registry::new().template("Rock", |_| {}).load(&[]);
//! let mut sim = Simulation::new(content.clone(), Settings::default())?;
//! sim.spawn(Spawn::new(content.find("Rock").unwrap(), Vec3::X))?;
//! let bytes = sim.save()?.to_bytes();
//!
//! let mut resumed = Simulation::new(content, Settings::default())?;
//! let report = resumed.load(&Save::read(&bytes[..])?)?;
//! assert!(report.is_exact());
//! assert_eq!(resumed.hash(), sim.hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atomic;
mod blocks;
mod diff;
mod error;
mod events;
mod file;
mod file_kind;
mod fingerprint;
mod header;
mod loading;
mod mail;
mod migration;
mod recorder;
mod recording;
mod replay;
mod saving;
mod series;
mod translation;
mod twin;
mod watching;

pub use self::atomic::replace_file;
pub use self::diff::{Difference, Differences};
pub use self::error::SaveError;
pub use self::file::Save;
use self::file::StoredTable;
pub use self::file_kind::{FileKind, is_same_file};
use self::header::Header;
pub use self::header::Notes;
use self::mail::Counter;
pub use self::recorder::Recorder;
pub use self::recording::Recording;
pub use self::replay::Replay;
use self::series::Series;
pub use self::translation::LoadReport;
use self::translation::Translation;
pub use self::twin::{Divergence, Twin, VerifyError};
use self::watching::InputMark;
pub use crate::base::Edition;
pub use crate::sim::Checkpoint;
