//! A file on disk, loose or inside an archive.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::diagnostics::Diagnostic;

/// A file of a layer that has not been read yet: a whole file on disk, or a range of an archive.
///
/// ```
/// use phalanx_content::StoredFile;
///
/// let file = StoredFile::packed("mod.pak", "rules/units.ini", 16..48);
/// assert_eq!(file.name(), "mod.pak/rules/units.ini");
/// assert_eq!(file.with_path("Units.ini").path(), "units.ini");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredFile {
    path: String,
    on_disk: PathBuf,
    /// What the archive calls it, and where its bytes are.
    entry: Option<(String, Range<u64>)>,
}

impl StoredFile {
    /// The file at `on_disk`, which has `path` within its layer.
    pub fn loose(on_disk: impl Into<PathBuf>, path: &str) -> Self {
        Self { path: normalize(path), on_disk: on_disk.into(), entry: None }
    }

    /// Some bytes of an archive, which has them under `path`.
    pub fn packed(archive: impl Into<PathBuf>, path: &str, bytes: Range<u64>) -> Self {
        Self { entry: Some((path.replace('\\', "/"), bytes)), ..Self::loose(archive, path) }
    }

    /// The same file under another path within its layer. Its [name](Self::name) stays.
    #[must_use]
    pub fn with_path(self, path: &str) -> Self {
        Self { path: normalize(path), ..self }
    }

    /// Its path within its layer, in lower case and with `/` between the parts.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The file itself, or the archive that it is in.
    pub fn on_disk(&self) -> &Path {
        &self.on_disk
    }

    /// What diagnostics call it: its path on disk, or its archive's followed by its own.
    pub fn name(&self) -> String {
        match &self.entry {
            Some((entry, _)) => format!("{}/{entry}", self.on_disk.display()),
            None => self.on_disk.display().to_string(),
        }
    }

    /// Reads it, unless it has more than `limit` bytes.
    pub fn read(&self, limit: usize) -> Result<Vec<u8>, Diagnostic> {
        let message = match self.read_at_most(limit as u64 + 1) {
            Ok(bytes) if bytes.len() <= limit => return Ok(bytes),
            Ok(_) => format!("the file is over the limit of {} MiB", limit >> 20),
            Err(error) => format!("cannot read `{}`: {error}", self.name()),
        };
        Err(Diagnostic::error(message).in_file(self.name()))
    }

    fn read_at_most(&self, mut most: u64) -> io::Result<Vec<u8>> {
        let mut file = File::open(&self.on_disk)?;
        let length = file.metadata()?.len();
        if let Some((_, range)) = &self.entry {
            if range.end > length {
                return Err(io::Error::other("the archive ends before this file does"));
            }
            file.seek(SeekFrom::Start(range.start))?;
            most = most.min(range.end.saturating_sub(range.start));
        }
        let mut bytes = Vec::with_capacity(length.min(most) as usize);
        file.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// A path as layers compare it.
pub(crate) fn normalize(path: &str) -> String {
    path.replace('\\', "/").to_lowercase()
}
