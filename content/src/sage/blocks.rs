//! Which lines start a definition, and which open a block inside one.

/// What follows the keyword of a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Header {
    /// Nothing: all such blocks are one definition.
    Nameless,
    Name,
    NameAndParent,
    /// The whole definition, which has no `End`.
    Values,
}

/// Every keyword that may start a definition in the original games.
pub(crate) const DEFINITIONS: &[(Header, &str)] = &[
    (
        Header::Name,
        "Animation Armor AudioEvent Bridge ButtonSet Campaign CommandButton CommandMap CommandSet
         ControlBarResizer ControlBarScheme CrateData DamageFX DialogEvent DynamicGameLOD EvaEvent
         FXList HeaderTemplate Locomotor MapCache MapData MappedImage MouseCursor MultiplayerColor
         MusicTrack Object ObjectCreationList ParticleSystem PlayerTemplate Rank Road Science
         ShellMenuScheme SpecialPower StaticGameLOD Terrain Upgrade Video WaterSet Weapon
         WebpageURL WindowTransition",
    ),
    (Header::NameAndParent, "ObjectReskin"),
    (
        Header::Nameless,
        "AIData AudioSettings ChallengeGenerals Credits DrawGroupInfo GameData InGameUI Language
         MiscAudio Mouse MultiplayerSettings MultiplayerStartingMoneyChoice OnlineChatColors
         ScriptAction ScriptCondition WaterTransparency Weather",
    ),
    (Header::Values, "BenchProfile LODPreset ReallyLowMHz"),
];

pub(crate) fn is_template(keyword: &str) -> bool {
    matches!(keyword, "Object" | "ObjectReskin" | "ChildObject")
}

pub(crate) fn is_module(key: &str) -> bool {
    matches!(key, "Behavior" | "Body" | "Draw" | "ClientUpdate")
}

/// Whether the key opens a block whose lines count as the object's own.
pub(crate) fn is_wrapper(key: &str) -> bool {
    matches!(key, "AddModule" | "ReplaceModule" | "InheritableModule" | "OverrideableByLikeKind")
}

/// Whether the key has words after it when it opens a block. Other openers stand alone.
pub(crate) fn opens_with_words(key: &str) -> bool {
    is_module(key) || matches!(key, "ConditionState" | "TransitionState" | "ReplaceModule")
}

/// Whether `key` opens a block directly inside one that `outer` opened.
pub(crate) fn opens(outer: &str, key: &str) -> bool {
    match outer {
        "ConditionState" | "DefaultConditionState" => false,
        "Behavior" => matches!(
            key,
            "Turret"
                | "AltTurret"
                | "DeliveryDecal"
                | "AttackAreaDecal"
                | "TargetingReticleDecal"
                | "GridDecalTemplate"
        ),
        "Draw" => matches!(
            key,
            "ConditionState"
                | "DefaultConditionState"
                | "DefaultModelConditionState"
                | "TransitionState"
        ),
        _ if is_template(outer) => opens_in_object(key) || is_wrapper(key),
        _ if is_wrapper(outer) => opens_in_object(key),
        "ObjectCreationList" => matches!(
            key,
            "CreateObject"
                | "CreateDebris"
                | "ApplyRandomForce"
                | "DeliverPayload"
                | "FireWeapon"
                | "Attack"
        ),
        "DeliverPayload" | "Attack" => key == "DeliveryDecal",
        "FXList" => matches!(
            key,
            "Sound"
                | "RayEffect"
                | "Tracer"
                | "LightPulse"
                | "ViewShake"
                | "TerrainScorch"
                | "ParticleSystem"
                | "FXListAtBonePos"
        ),
        "AIData" => matches!(key, "SideInfo" | "SkirmishBuildList"),
        "SideInfo" => key.starts_with("SkillSet"),
        "SkirmishBuildList" => key == "Structure",
        "Campaign" => key == "Mission",
        "ChallengeGenerals" => key.starts_with("GeneralPersona"),
        "ControlBarScheme" => matches!(key, "ImagePart" | "AnimatingPart"),
        "AnimatingPart" => key == "ImagePart",
        "ShellMenuScheme" => matches!(key, "ImagePart" | "LinePart"),
        "WindowTransition" => key == "Window",
        "EvaEvent" => key == "SideSounds",
        "InGameUI" => key.ends_with("RadiusCursor"),
        _ => false,
    }
}

fn opens_in_object(key: &str) -> bool {
    is_module(key)
        || matches!(
            key,
            "WeaponSet" | "ArmorSet" | "Prerequisites" | "UnitSpecificSounds" | "UnitSpecificFX"
        )
}

/// Whether `keyword`, followed by one word, is an ordinary key directly inside `outer`.
pub(crate) fn is_look_alike(outer: &str, keyword: &str) -> bool {
    match outer {
        "Prerequisites" => matches!(keyword, "Object" | "Science"),
        "CommandButton" => matches!(keyword, "Object" | "Science" | "SpecialPower" | "Upgrade"),
        _ => is_template(outer) && keyword == "CommandSet",
    }
}
