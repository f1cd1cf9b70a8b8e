//! Replaces a file all at once.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind};
use std::path::{Path, PathBuf};

const CANNOT_SYNC: [ErrorKind; 3] =
    [ErrorKind::InvalidInput, ErrorKind::Unsupported, ErrorKind::PermissionDenied];

/// Writes a file all at once, so that a kill or a full disk leaves the old one whole.
///
/// It writes beside the file, syncs and renames. The file keeps its permissions, a symbolic link
/// stays a link, and a pipe or a device is written to directly.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        io::Write::flush(&mut out)
    };
    let old = fs::metadata(path).ok();
    // A pipe or a device must stay what it is.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&File::create(path)?);
    }
    // A symbolic link must stay a link, so the file that it leads to is replaced.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let (draft, file) = create_beside(path)?;
    let written = old
        .map_or(Ok(()), |old| file.set_permissions(old.permissions()))
        .and_then(|()| fill(&file))
        .and_then(|()| file.sync_all());
    drop(file);
    let renamed = written.and_then(|()| fs::rename(&draft, path));
    renamed.inspect_err(|_| drop(fs::remove_file(&draft)))?;
    sync_folder(path)
}

/// Until its folder is on the disk, a power cut can undo a rename. Windows has no such call.
fn sync_folder(path: &Path) -> io::Result<()> {
    match std::path::absolute(path)?.parent().filter(|_| cfg!(unix)) {
        Some(folder) => match File::open(folder).and_then(|folder| folder.sync_all()) {
            // Some network file systems cannot, and a drop box cannot be opened.
            Err(error) if CANNOT_SYNC.contains(&error.kind()) => Ok(()),
            outcome => outcome,
        },
        None => Ok(()),
    }
}

/// Passes over the drafts of other writers, living or killed.
fn create_beside(path: &Path) -> io::Result<(PathBuf, File)> {
    let mut number = 0_u32;
    loop {
        let draft = path.with_added_extension(format!("{number}.tmp"));
        match File::create_new(&draft) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && draft != path => number += 1,
            outcome => return outcome.map(|file| (draft, file)),
        }
    }
}
