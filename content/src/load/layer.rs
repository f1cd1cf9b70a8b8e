//! Where files come from: a folder, an archive, or memory.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::hidden::is_hidden;
use crate::diagnostics::{Diagnostic, Diagnostics, Source};
use crate::dialect::{Dialect, Purpose};
use crate::text::{StoredFile, decode_source, normalize, read_source};

/// A set of INI files, descriptor files and scripts.
///
/// A file replaces the file of the same path in any layer below.
///
/// ```
/// use phalanx_content::{Dialect, Layer, Library};
///
/// let game = Layer::memory("game", [("units.ini", "Object Cart\nEnd")]);
/// let patch = Layer::memory("mod", [("Units.ini", "Object Wagon\nEnd")]);
/// let library = Library::load(&[game, patch], &Dialect::new(), &mut Default::default());
/// assert!(library.template("Wagon").is_some() && library.template("Cart").is_none());
/// ```
#[derive(Clone, Debug)]
pub struct Layer(Origin);

#[derive(Clone, Debug)]
enum Origin {
    Folder(PathBuf),
    Memory { name: String, files: Arc<[(String, Vec<u8>)]> },
}

/// A file of a layer, not yet read.
pub(super) struct File<'a> {
    /// The path within the layer, in lower case and with `/` between its parts.
    pub(super) key: String,
    pub(super) purpose: Purpose,
    contents: Contents<'a>,
}

enum Contents<'a> {
    Disk(StoredFile),
    Memory { name: String, bytes: &'a [u8] },
}

impl Layer {
    /// The content files in a folder and below it, except [hidden](is_hidden) ones. Nothing is read
    /// until the layer is loaded.
    ///
    /// If the dialect has a [packaging](Dialect::packaging), the folder may hold archives, and the
    /// path may be that of one archive.
    pub fn folder(path: impl Into<PathBuf>) -> Self {
        Self(Origin::Folder(path.into()))
    }

    /// Files given as paths and contents, treated as if they were in a folder called `name`.
    pub fn memory(
        name: &str,
        files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>,
    ) -> Self {
        let mut files: Vec<(String, Vec<u8>)> =
            files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect();
        files.sort();
        Self(Origin::Memory { name: name.to_owned(), files: files.into() })
    }

    /// The folder, unless the layer is in memory.
    pub fn path(&self) -> Option<&Path> {
        match &self.0 {
            Origin::Folder(path) => Some(path),
            Origin::Memory { .. } => None,
        }
    }

    /// The folder's path, or the name of a layer in memory.
    pub fn name(&self) -> String {
        match &self.0 {
            Origin::Folder(path) => path.display().to_string(),
            Origin::Memory { name, .. } => name.clone(),
        }
    }

    /// Every file in and below its folder that is not hidden, content or not. No archive is opened,
    /// and what cannot be read is left out.
    pub fn loose_files(&self) -> Vec<StoredFile> {
        let list = |root| walk(root, &Dialect::new(), &mut Diagnostics::default());
        self.path().and_then(list).unwrap_or_default()
    }

    /// Its content files, sorted by key, or `None` if the folder cannot be opened.
    pub(super) fn files(
        &self,
        is_lowest: bool,
        dialect: &Dialect,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<File<'_>>> {
        let mut files: Vec<_> = match &self.0 {
            Origin::Folder(root) => {
                let files = list(root, is_lowest, dialect, diagnostics)?.into_iter();
                let files = files.filter(|file| !has_hidden_part(Path::new(file.path())));
                let files = files.filter_map(|file| {
                    let purpose = purpose(Path::new(file.path()), dialect)?;
                    Some(File::new(file.path(), purpose, Contents::Disk(file.clone())))
                });
                files.collect()
            }
            Origin::Memory { name, files } => {
                let files = files.iter().filter(|(path, _)| !has_hidden_part(Path::new(path)));
                let files = files.filter_map(|(path, bytes)| {
                    let contents = Contents::Memory { name: format!("{name}/{path}"), bytes };
                    Some(File::new(path, purpose(Path::new(path), dialect)?, contents))
                });
                files.collect()
            }
        };
        files.sort_by(|a, b| a.key.cmp(&b.key));
        Some(files)
    }
}

impl<'a> File<'a> {
    fn new(path: &str, purpose: Purpose, contents: Contents<'a>) -> Self {
        Self { key: normalize(path), purpose, contents }
    }

    pub(super) fn read(&self) -> Result<Arc<Source>, Diagnostic> {
        match &self.contents {
            Contents::Disk(file) => read_source(file),
            Contents::Memory { name, bytes } => decode_source(name.clone(), bytes.to_vec()),
        }
    }
}

fn list(
    root: &Path,
    is_lowest: bool,
    dialect: &Dialect,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<StoredFile>> {
    let Some(packaging) = dialect.packaged() else { return walk(root, dialect, diagnostics) };
    if let Some(opened) = Some(root).filter(|root| !root.is_dir()).and_then(packaging.open) {
        return opened.map_err(|error| diagnostics.push(error)).ok();
    }
    let errors = diagnostics.errors();
    let files = (packaging.unpack)(walk(root, dialect, diagnostics)?, is_lowest, diagnostics);
    // A folder whose only archive is damaged is not also reported as empty.
    let has_content = files.iter().any(|file| purpose(Path::new(file.path()), dialect).is_some());
    (has_content || diagnostics.errors() == errors).then_some(files)
}

fn walk(root: &Path, dialect: &Dialect, diagnostics: &mut Diagnostics) -> Option<Vec<StoredFile>> {
    if let Err(error) = root.read_dir() {
        diagnostics.push(unreadable(root, &error));
        return None;
    }
    // Links may lead to one folder by many routes, or in a circle.
    let mut visited = BTreeSet::new();
    let mut is_new = |entry: &DirEntry| {
        !entry.file_type().is_dir()
            || entry.path().canonicalize().map_or(true, |real| visited.insert(real))
    };
    // The layer's own folder may well be hidden, or lie in a hidden one.
    let is_skipped = |path: &Path| path != root && path.file_name().is_some_and(is_hidden);
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();

    let mut files = Vec::new();
    for entry in entries.filter_entry(|entry| !is_skipped(entry.path()) && is_new(entry)) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                let within = entry.path().strip_prefix(root).unwrap_or(entry.path());
                files.push(StoredFile::loose(entry.path(), &within.to_string_lossy()));
            }
            Ok(_) => {}
            // A broken link matters only if it was meant to lead to content.
            Err(error) => match (error.path(), error.io_error()) {
                (Some(path), _) if is_skipped(path) => {}
                (Some(path), Some(cause)) if purpose(path, dialect).is_some() || path.is_dir() => {
                    diagnostics.push(unreadable(path, cause));
                }
                _ => {}
            },
        }
    }
    Some(files)
}

fn has_hidden_part(path: &Path) -> bool {
    path.components().any(|part| matches!(part, Component::Normal(name) if is_hidden(name)))
}

fn purpose(path: &Path, dialect: &Dialect) -> Option<Purpose> {
    dialect.purpose(&path.file_name()?.to_string_lossy().to_lowercase())
}

fn unreadable(path: &Path, cause: &std::io::Error) -> Diagnostic {
    let name = path.display().to_string();
    Diagnostic::error(format!("cannot read `{name}`: {cause}")).in_file(name).help_with_path(path)
}
