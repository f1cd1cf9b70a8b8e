//! Which lines start a definition, and which open a block inside one.

use phalanx_content::{Dialect, Header, MisplacedKey};

/// Every keyword that may start a definition in the original games.
const DEFINITIONS: &[(Header, &str)] = &[
    (
        Header::Name,
        "Animation Armor AudioEvent Bridge ButtonSet Campaign CommandButton CommandMap CommandSet
         ControlBarResizer ControlBarScheme CrateData DamageFX DialogEvent DynamicGameLOD EvaEvent
         FXList HeaderTemplate Locomotor MapCache MapData MappedImage MouseCursor MultiplayerColor
         MusicTrack Object ObjectCreationList ParticleSystem PlayerTemplate Rank Road Science
         ShellMenuScheme SpecialPower StaticGameLOD Terrain Upgrade Video WaterSet Weapon
         WebpageURL WindowTransition",
    ),
    (
        Header::Nameless,
        "AIData AudioSettings ChallengeGenerals Credits DrawGroupInfo GameData InGameUI Language
         MiscAudio Mouse MultiplayerSettings MultiplayerStartingMoneyChoice OnlineChatColors
         ScriptAction ScriptCondition WaterTransparency Weather",
    ),
    (Header::Values, "BenchProfile LODPreset ReallyLowMHz"),
];

/// The keys that open a block, by the key of the block that they are directly inside.
const BLOCKS: &[(&str, &str)] = &[
    ("Object", "WeaponSet ArmorSet Prerequisites UnitSpecificSounds UnitSpecificFX"),
    (
        "Behavior",
        "Turret AltTurret DeliveryDecal AttackAreaDecal TargetingReticleDecal GridDecalTemplate",
    ),
    ("Draw", "DefaultModelConditionState"),
    (
        "ObjectCreationList",
        "CreateObject CreateDebris ApplyRandomForce DeliverPayload FireWeapon Attack",
    ),
    ("DeliverPayload", "DeliveryDecal"),
    ("Attack", "DeliveryDecal"),
    ("AIData", "SideInfo SkirmishBuildList"),
    ("SideInfo", "SkillSet*"),
    ("SkirmishBuildList", "Structure"),
    ("Campaign", "Mission"),
    ("ChallengeGenerals", "GeneralPersona*"),
    ("ControlBarScheme", "ImagePart AnimatingPart"),
    ("AnimatingPart", "ImagePart"),
    ("ShellMenuScheme", "ImagePart LinePart"),
    ("WindowTransition", "Window"),
    ("EvaEvent", "SideSounds"),
    ("InGameUI", "*RadiusCursor"),
];

pub(super) fn add(dialect: &mut Dialect) {
    for &(header, keywords) in DEFINITIONS {
        dialect.skip(header, keywords);
    }
    for (owner, keys) in BLOCKS {
        dialect.block(owner, keys);
    }
    dialect
        .references("Object", "CommandSet")
        .references("Prerequisites", "Object Science")
        .references("CommandButton", "Object Science SpecialPower Upgrade")
        .upper_case_keys("FX OCL");
    // The original refuses these two, but their meaning is evident.
    dialect.alias("DefaultModelConditionState", "DefaultConditionState");
    dialect.misplaced_key(MisplacedKey {
        key: "Weapon",
        written_in: "ArmorSet",
        belongs_in: "WeaponSet",
        shared: "Conditions",
    });
}
