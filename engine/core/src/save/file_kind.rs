//! Which existing files an output may replace.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::{file, recording};

/// How many bytes it takes to tell a file's kind.
const START: u64 = 256;

/// A kind of file that is written, and how to know one.
#[derive(Clone, Copy, Debug)]
pub struct FileKind {
    name: &'static str,
    starts_like: fn(&[u8]) -> bool,
}

impl FileKind {
    /// What [`Save::store`](super::Save::store) writes.
    pub const SAVE: Self = Self::new("a save", |start| start.starts_with(&file::FORMAT.signature));
    /// What a [`Recorder`](super::Recorder) writes.
    pub const RECORDING: Self =
        Self::new("a recording", |start| start.starts_with(&recording::FORMAT.signature));

    /// `name` completes "it is not". `starts_like` is given up to 256 bytes.
    pub const fn new(name: &'static str, starts_like: fn(&[u8]) -> bool) -> Self {
        Self { name, starts_like }
    }

    /// Fails if writing there would replace a write-protected file, or a file of another kind.
    /// An empty file, a pipe and a device have nothing to lose.
    pub fn check(self, path: impl AsRef<Path>) -> io::Result<()> {
        let path = path.as_ref();
        let old = match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            old => old?,
        };
        if old.is_dir() {
            return Err(ErrorKind::IsADirectory.into());
        }
        if !old.is_file() {
            return Ok(());
        }
        // The system lets an administrator write to anything, and anybody rename over a file.
        if old.permissions().readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is write-protected"));
        }
        OpenOptions::new().write(true).open(path)?;
        let mut start = Vec::new();
        File::open(path)?.take(START).read_to_end(&mut start)?;
        if start.is_empty() || (self.starts_like)(&start) {
            return Ok(());
        }
        let objection = format!("a file is there that is not {}", self.name);
        Err(io::Error::new(ErrorKind::AlreadyExists, objection))
    }
}

/// Whether two paths lead to one ordinary file.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    // Comparing opens both, which for a pipe would block.
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}
