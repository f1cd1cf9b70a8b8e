//! Files of snapshots, which play back with no simulation.
//!
//! A file starts with a signature and a version. Records follow, each with a kind, a tick, a length
//! and then that many bytes of one LZ4 frame with a checksum. The first record names the content.
//! A legend, a ground or a fog is stored when it changes, and holds for the snapshots after it.
//! Version 1 is the same, without fogs and a viewer.
//!
//! Numbers are little-endian. Columns are stored as they lie in memory.

mod fog;
mod player;
mod writer;

use std::io;

use serde::{Deserialize, Serialize};

pub use self::player::Player;
pub use self::writer::Writer;
use crate::{Bridge, ColumnLayout, Cover, TeamInfo};

/// The version of the format that this crate writes. It also reads the earlier ones.
pub const VERSION: u32 = 2;

const SIGNATURE: &[u8; 12] = b"phalanx-view";
/// The most bytes that a record may unpack to.
const LARGEST_RECORD: u64 = 1 << 30;

const CONTENT: u32 = 0;
const LEGEND: u32 = 1;
const GROUND: u32 = 2;
const SNAPSHOT: u32 = 3;
/// The team that the match was watched as.
const VIEWER: u32 = 4;
/// The fog of the snapshots themselves.
const OWN_FOG: u32 = 5;
/// The fog of each team has this kind plus the team's number.
const TEAM_FOG: u32 = 256;
const LAST_TEAM_FOG: u32 = TEAM_FOG + u8::MAX as u32;

/// Why a recording cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("this is not a view recording")]
    NotARecording,
    /// It has another version of the format.
    #[error("this view recording has version {0}, but only versions 1 to {VERSION} can be played")]
    Version(u32),
    /// It ends before its first snapshot does.
    #[error("this view recording holds no snapshot")]
    Empty,
    /// A record is not as it was written.
    #[error("this view recording is damaged at byte {offset}: {cause}")]
    Damaged {
        /// Where the record starts.
        offset: u64,
        /// What is wrong with it.
        cause: String,
    },
}

/// Whether a file that starts with these bytes is a view recording. It takes 12 to tell.
pub fn is_recording(start: &[u8]) -> bool {
    start.starts_with(SIGNATURE)
}

/// The first line of a snapshot's record. The columns follow it, and then the cues.
#[derive(Serialize, Deserialize)]
struct Outline {
    teams: Vec<TeamInfo>,
    wind: [f32; 3],
    /// The template, the rows and the columns beyond the base ones.
    batches: Vec<(u32, u32, Vec<ColumnLayout>)>,
    cues: u32,
}

#[derive(Serialize, Deserialize)]
struct Land {
    bounds: [[f32; 2]; 2],
    counts: [usize; 2],
    samples: Vec<(f32, Cover)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bridges: Vec<Bridge>,
}
