//! The files that the original games open, by name in lower case and without `.ini`.

/// The gameplay files in reading order. Each is read from `Default/` first.
#[rustfmt::skip]
pub(crate) const GAMEPLAY: &[&str] = &[
    "gamedata", "science", "rank", "playertemplate", "fxlist", "weapon", "objectcreationlist",
    "locomotor", "specialpower", "damagefx", "armor", "object", "upgrade", "commandbutton",
    "commandset", "aidata", "crate",
];

/// The other files and folders that ship with the games, and the keywords that they are opened for.
pub(crate) const OTHERS: &[(&str, &[&str])] = &[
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
