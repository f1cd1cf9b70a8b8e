//! Decides which files of a stack of layers are read, and in what order.

use std::collections::BTreeSet;

use crate::layer::File;
use crate::sage::files::{GAMEPLAY, OTHERS};
use crate::{Diagnostic, Diagnostics, Dialect, Layer};

/// A file to open.
pub(crate) struct Planned<'a> {
    pub(crate) file: File<'a>,
    pub(crate) layer: usize,
    /// It lies in a game's folder, but the game would not open it: a backup, say. It is read only
    /// to tell its author whether anything is being left out.
    pub(crate) is_stray: bool,
}

/// The files in reading order, lowest layer first, without those that a higher layer replaces.
pub(crate) fn plan<'a>(
    layers: &'a [Layer],
    dialect: &Dialect,
    diagnostics: &mut Diagnostics,
) -> Vec<Planned<'a>> {
    let listings: Vec<_> = layers.iter().map(|layer| layer.files(dialect, diagnostics)).collect();
    let has_content = listings.iter().flatten().any(|files| !files.is_empty());

    let mut plan: Vec<Planned<'a>> = Vec::new();
    for (layer, files) in listings.into_iter().enumerate() {
        let Some(files) = files else { continue };
        if files.is_empty() {
            let name = layers[layer].name();
            let report = if has_content { Diagnostic::warning } else { Diagnostic::error };
            diagnostics.push(
                report(format!("there are no .ini files in `{name}`, and no descriptors"))
                    .in_file(name),
            );
        }
        let keys: BTreeSet<&str> = files.iter().map(|file| file.key.as_str()).collect();
        plan.retain(|lower| !keys.contains(lower.file.key.as_str()));

        if is_game_folder(&keys) {
            let roles = files.into_iter().map(|file| (Role::of(&file.key, dialect), file));
            let mut files: Vec<_> = roles.filter(|(role, _)| *role != Role::Unneeded).collect();
            files.sort_by_key(|&(role, _)| role);
            let planned = |(role, file)| Planned { file, layer, is_stray: role == Role::Stray };
            plan.extend(files.into_iter().map(planned));
        } else {
            plan.extend(files.into_iter().map(|file| Planned { file, layer, is_stray: false }));
        }
    }
    plan
}

/// A small pack may well have an `Object` folder and files called `Weapon.ini` and `Armor.ini`, so
/// it takes most of the game's names to make a game's folder.
fn is_game_folder(keys: &BTreeSet<&str>) -> bool {
    let named =
        GAMEPLAY.iter().filter(|name| keys.contains(format!("{name}.ini").as_str())).count();
    let needed = if keys.contains("default/object.ini") { 3 } else { 10 };
    named >= needed && keys.iter().any(|key| key.starts_with("object/"))
}

/// What a file is to the game, in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Gameplay { position: usize, place: Place },
    Requested { place: Place },
    Unneeded,
    Stray,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Default,
    Top,
    Folder,
    Subfolder,
}

impl Role {
    fn of(key: &str, dialect: &Dialect) -> Self {
        let Some(path) = key.strip_suffix(".ini") else {
            return Self::Requested { place: Place::Subfolder };
        };
        let (name, place) = match path.split_once('/') {
            None => (path, Place::Top),
            Some(("default", name)) => (name, Place::Default),
            Some((folder @ ("object" | "mappedimages"), rest)) => {
                (folder, if rest.contains('/') { Place::Subfolder } else { Place::Folder })
            }
            Some(_) => return Self::Stray,
        };
        if let Some(position) = GAMEPLAY.iter().position(|&known| known == name) {
            return Self::Gameplay { position, place };
        }
        let is_kept = |keyword: &&str| dialect.repeat(keyword).is_some();
        match OTHERS.iter().find(|&&(known, _)| known == name) {
            Some((_, keywords)) if keywords.iter().any(is_kept) => Self::Requested { place },
            Some(_) => Self::Unneeded,
            None => Self::Stray,
        }
    }
}
