//! Paths that were written on one system and are used on another.

use std::path::Path;

/// How to mend a path that could not be opened, if it is in a form that only Windows has.
pub(super) fn advice(path: &Path) -> Option<&'static str> {
    let path = path.to_str().filter(|_| !cfg!(windows))?;
    let is_drive = |part: &str| matches!(part.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':']);
    if path.split(['/', '\\']).any(is_drive) {
        Some("this system has no drive letters; a path relative to the scenario works everywhere")
    } else {
        path.contains('\\').then_some("write `/` between folders, which works on every system")
    }
}
