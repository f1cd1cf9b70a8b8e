//! Tells content from what editors and other tools leave beside it.

use std::ffi::OsStr;

/// Whether a file or folder of this name inside a layer is passed over, with all that it holds.
///
/// That is so for names that start with a dot, such as `.git` and the lock `.#units.ini`, and for
/// the locks of office programs, which start with `~$`.
pub fn is_hidden(name: &OsStr) -> bool {
    matches!(name.as_encoded_bytes(), [b'.', ..] | [b'~', b'$', ..])
}
