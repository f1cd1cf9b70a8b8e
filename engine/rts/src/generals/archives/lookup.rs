//! Finds maps and their rules. A path may lead through an archive: `Maps.big/Maps/Isle/Isle.map`.

use std::path::{Path, PathBuf};

use phalanx_content::{Diagnostic, Layer, StoredFile};

use super::big;

/// The files beside a map that change the rules for a match on it, in reading order.
pub(super) const MAP_RULES: [&str; 2] = ["map.ini", "solo.ini"];

/// Whether a path names a map, as its ending says.
pub fn is_map(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("map")) && !path.is_dir()
}

/// Whether there is something at a path, on disk or inside an archive.
pub fn exists(path: &Path) -> bool {
    path.exists() || locate(path).is_ok()
}

/// Whether a `map.ini` or a `solo.ini` lies beside a map. If so, the map's path is a
/// [layer](Layer::folder) that holds them.
pub fn has_map_rules(map: &Path) -> bool {
    is_map(map) && map_rules(map).is_ok_and(|files| !files.is_empty())
}

/// Looks for a map by the path that the game knows it by, such as `Maps/Isle/Isle.map`, in the
/// folders and archives of some content. They are listed lowest first, and the highest wins.
pub fn find_map(content: &[PathBuf], path: &Path) -> Option<PathBuf> {
    let wanted = StoredFile::loose("", &path.to_string_lossy());
    let pick = |files: &[StoredFile]| {
        let found = files.iter().rfind(|file| file.path() == wanted.path())?;
        Some(PathBuf::from(found.name()))
    };
    let in_archive = |archive: &Path| pick(&big::entries(archive).ok()?);
    content.iter().enumerate().rev().find_map(|(position, layer)| {
        if !layer.is_dir() {
            return in_archive(layer);
        }
        let loose = Layer::folder(layer).loose_files();
        let mut archives = archives_among(&loose, position == 0).into_iter().rev();
        pick(&loose).or_else(|| archives.find_map(|archive| in_archive(archive.on_disk())))
    })
}

/// The archives of a folder, with the one that wins last.
///
/// In a game's folder the first name wins, and in a mod's the last. A folder is a game's if nothing
/// lies below it, or if it has the archive that a game's own rules come in.
pub(super) fn archives_among(loose: &[StoredFile], is_lowest: bool) -> Vec<&StoredFile> {
    let mut archives: Vec<_> = loose.iter().filter(|it| it.path().ends_with(".big")).collect();
    archives.sort_by_key(|archive| archive.path());
    if is_lowest || archives.iter().any(|it| ["ini.big", "inizh.big"].contains(&it.path())) {
        archives.reverse();
    }
    archives
}

/// The file at a path.
pub(in crate::generals) fn locate(path: &Path) -> Result<StoredFile, Diagnostic> {
    let Some((archive, wanted)) = split(path) else {
        return path.metadata().map(|_| StoredFile::loose(path, "")).map_err(|error| {
            let message = format!("cannot read `{}`: {error}", path.display());
            Diagnostic::error(message).in_file(path.display().to_string()).help_with_path(path)
        });
    };
    let entries = big::entries(archive)?;
    entries.iter().rfind(|entry| entry.path() == wanted).cloned().ok_or_else(|| {
        let name = archive.display().to_string();
        let error = Diagnostic::error(format!("the archive `{name}` has no `{wanted}`"));
        let maps = entries.iter().map(StoredFile::path).filter(|path| path.ends_with(".map"));
        error.suggest(&wanted, maps).in_file(name)
    })
}

/// Those of [`MAP_RULES`] that a map has.
pub(super) fn map_rules(map: &Path) -> Result<Vec<StoredFile>, Diagnostic> {
    let found = locate(map)?;
    let (files, folder) = match split(map) {
        Some((archive, _)) => {
            let folder = found.path().trim_end_matches(|character| character != '/');
            (big::entries(archive)?, folder)
        }
        None => {
            let listing = Path::new(".").join(map).with_file_name("").read_dir();
            let names = listing.into_iter().flatten().flatten().map(|entry| entry.file_name());
            let mut names: Vec<_> = names.collect();
            names.sort();
            let loose = names
                .iter()
                .map(|name| StoredFile::loose(map.with_file_name(name), &name.to_string_lossy()));
            (loose.collect(), "")
        }
    };
    let beside = |name: &&str| {
        let file = files.iter().rfind(|file| file.path().strip_prefix(folder) == Some(name))?;
        Some(file.clone().with_path(name))
    };
    Ok(MAP_RULES.iter().filter_map(beside).collect())
}

/// The archive that a path leads through, and the rest of the path as its index is searched.
fn split(path: &Path) -> Option<(&Path, String)> {
    let archive = path.ancestors().skip(1).find(|it| it.exists()).filter(|it| it.is_file())?;
    let within = StoredFile::loose("", &path.strip_prefix(archive).ok()?.to_string_lossy());
    Some((archive, within.path().to_owned()))
}
