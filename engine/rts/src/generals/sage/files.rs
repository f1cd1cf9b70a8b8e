//! The files that the original games open, by name in lower case and without `.ini`.

use std::collections::BTreeSet;

use phalanx_content::{Dialect, FileRole, FolderLayout};

pub(super) const GAME_FOLDER: FolderLayout = FolderLayout {
    matches: is_game_folder,
    role,
    advice: "in a folder laid out like the game's, put new files under `Object/`",
};

/// Where the files of one name lie, in reading order.
#[derive(Clone, Copy)]
enum Place {
    Default,
    Top,
    Folder,
    Subfolder,
}

/// A small pack may well have an `Object` folder and files called `Weapon.ini` and `Armor.ini`, so
/// it takes most of the game's names to make a game's folder.
fn is_game_folder(paths: &BTreeSet<&str>) -> bool {
    let named = GAMEPLAY.iter().filter(|name| paths.contains(format!("{name}.ini").as_str()));
    let needed = if paths.contains("default/object.ini") { 3 } else { 10 };
    named.count() >= needed && paths.iter().any(|path| path.starts_with("object/"))
}

/// The gameplay files come first, and then whatever else is wanted.
fn role(path: &str, dialect: &Dialect) -> FileRole {
    let read = |position: usize, place: Place| {
        FileRole::Read(position * (Place::Subfolder as usize + 1) + place as usize)
    };
    let Some(path) = path.strip_suffix(".ini") else {
        return read(GAMEPLAY.len(), Place::Subfolder);
    };
    let (name, place) = match path.split_once('/') {
        None => (path, Place::Top),
        Some(("default", name)) => (name, Place::Default),
        Some((folder @ ("object" | "mappedimages"), rest)) => {
            (folder, if rest.contains('/') { Place::Subfolder } else { Place::Folder })
        }
        Some(_) => return FileRole::Unexpected,
    };
    if let Some(position) = GAMEPLAY.iter().position(|&known| known == name) {
        return read(position, place);
    }
    match OTHERS.iter().find(|&&(known, _)| known == name) {
        Some((_, keywords)) if keywords.iter().any(|it| dialect.keeps(it)) => {
            read(GAMEPLAY.len(), place)
        }
        Some(_) => FileRole::Unneeded,
        None => FileRole::Unexpected,
    }
}

/// The gameplay files in reading order. Each is read from `Default/` first.
#[rustfmt::skip]
const GAMEPLAY: &[&str] = &[
    "gamedata", "science", "rank", "playertemplate", "fxlist", "weapon", "objectcreationlist",
    "locomotor", "specialpower", "damagefx", "armor", "object", "upgrade", "commandbutton",
    "commandset", "aidata", "crate",
];

/// The other files and folders that ship with the games, and the keywords that they are opened for.
const OTHERS: &[(&str, &[&str])] = &[
    ("animation2d", &["Animation"]),
    ("audiosettings", &["AudioSettings"]),
    ("buttonsets", &[]),
    ("campaign", &["Campaign"]),
    ("challengemode", &["ChallengeGenerals"]),
    ("commandmap", &["CommandMap"]),
    ("commandmapdebug", &[]),
    ("commandmapdemo", &[]),
    ("controlbarresizer", &["ControlBarResizer"]),
    ("controlbarscheme", &["ControlBarScheme"]),
    ("credits", &["Credits"]),
    ("drawgroupinfo", &["DrawGroupInfo"]),
    ("eva", &["EvaEvent"]),
    ("gamedatadebug", &[]),
    ("gamelod", &["StaticGameLOD", "DynamicGameLOD"]),
    ("gamelodpresets", &[]),
    ("ingameui", &["InGameUI"]),
    ("mappedimages", &["MappedImage"]),
    ("memorypools", &[]),
    ("miscaudio", &["MiscAudio"]),
    ("mouse", &["Mouse", "MouseCursor"]),
    ("multiplayer", &["MultiplayerSettings", "MultiplayerColor", "OnlineChatColors"]),
    ("music", &["MusicTrack"]),
    ("particlesystem", &["ParticleSystem"]),
    ("roads", &["Road", "Bridge"]),
    ("shellmenuscheme", &["ShellMenuScheme"]),
    ("soundeffects", &["AudioEvent"]),
    ("speech", &["DialogEvent"]),
    ("terrain", &["Terrain"]),
    ("video", &["Video"]),
    ("voice", &["AudioEvent"]),
    ("water", &["WaterSet", "WaterTransparency"]),
    ("weather", &["Weather"]),
    ("webpages", &["WebpageURL"]),
    ("windowtransitions", &["WindowTransition"]),
];
