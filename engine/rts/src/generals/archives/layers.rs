//! Which INI files an archive, an installation, a mod's folder or a map stands for.
//!
//! Their paths are counted from `Data/INI`, so that they replace those of a plain INI folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use phalanx_content::{Diagnostic, Diagnostics, Packaging, StoredFile};

use super::{big, lookup};

pub(in crate::generals) const PACKAGING: Packaging = Packaging { open, unpack };

const INI_FOLDER: &str = "data/ini/";

fn open(path: &Path) -> Option<Result<Vec<StoredFile>, Diagnostic>> {
    if lookup::is_map(path) {
        return Some(lookup::map_rules(path));
    }
    big::is_archive(path).then(|| Ok(winners(rules_among(big::entries(path)?, true))))
}

fn unpack(loose: Vec<StoredFile>, is_lowest: bool, problems: &mut Diagnostics) -> Vec<StoredFile> {
    let mut files = Vec::new();
    for archive in lookup::archives_among(&loose, is_lowest) {
        match big::entries(archive.on_disk()) {
            Ok(entries) => files.extend(rules_among(entries, true)),
            Err(error) => problems.push(error),
        }
    }
    let is_installed = !files.is_empty() || loose.iter().any(is_in_ini_folder);
    let loose = rules_among(loose, is_installed);
    // In a plain folder, files whose names differ only in case are all read.
    if is_installed { winners(files.into_iter().chain(loose).collect()) } else { loose }
}

/// Leaves out the rules of maps, and what an installation has for its other parts.
fn rules_among(mut files: Vec<StoredFile>, is_installed: bool) -> Vec<StoredFile> {
    let maps = files.iter().filter(|file| file.path().ends_with(".map"));
    let map_folders: BTreeSet<_> =
        maps.filter_map(|map| Some(map.path().rsplit_once('/')?.0.to_owned())).collect();
    let is_for_a_map = |(folder, name): (&str, &str)| {
        lookup::MAP_RULES.contains(&name) && map_folders.contains(folder)
    };
    files.retain(|file| {
        let is_other_part = ["data/", "maps/", "art/"].iter().any(|it| file.path().starts_with(it));
        is_in_ini_folder(file)
            || !(is_installed && is_other_part
                || file.path().rsplit_once('/').is_some_and(is_for_a_map))
    });
    files.sort_by_key(is_in_ini_folder);
    let shorten = |file: StoredFile| match file.path().strip_prefix(INI_FOLDER) {
        Some(within) => file.clone().with_path(within),
        None => file,
    };
    files.into_iter().map(shorten).collect()
}

fn is_in_ini_folder(file: &StoredFile) -> bool {
    file.path().starts_with(INI_FOLDER)
}

/// The last file of each path.
fn winners(files: Vec<StoredFile>) -> Vec<StoredFile> {
    let mut by_path = BTreeMap::new();
    by_path.extend(files.into_iter().map(|file| (file.path().to_owned(), file)));
    by_path.into_values().collect()
}
