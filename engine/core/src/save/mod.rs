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
mod edition;
mod error;
mod file;
mod file_kind;
mod header;
mod recorder;
mod recording;
mod replay;
mod series;
mod twin;

pub use self::diff::{Difference, Differences};
pub(crate) use self::edition::Code;
pub use self::edition::Edition;
pub use self::error::SaveError;
pub use self::file::Save;
pub(crate) use self::file::StoredTable;
pub use self::file_kind::{FileKind, is_same_file};
pub(crate) use self::header::Header;
pub use self::header::Notes;
pub use self::recorder::Recorder;
pub use self::recording::Recording;
pub use self::replay::Replay;
pub(crate) use self::series::Series;
pub use self::twin::{Divergence, Twin, VerifyError};
pub use crate::simulation::{Checkpoint, LoadReport};
