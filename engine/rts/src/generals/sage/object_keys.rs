//! The keys of an `Object` block.

/// Every key that Generals or Zero Hour accepts directly inside `Object`, sorted.
pub(super) const OBJECT_KEYS: &str = "
    AddModule ArmorSet Behavior Body BuildCompletion BuildCost BuildTime BuildVariations
    Buildable ButtonImage ClientUpdate CommandSet CrushableLevel CrusherLevel DisplayColor
    DisplayName Draw EditorSorting EnergyBonus EnergyProduction EnterGuard ExperienceRequired
    ExperienceValue FactoryExitWidth FactoryExtraBibWidth FenceWidth FenceXOffset Geometry
    GeometryHeight GeometryIsSmall GeometryMajorRadius GeometryMinorRadius HijackGuard
    InheritableModule InstanceScaleFuzziness InventoryImageDisabled InventoryImageEnabled
    InventoryImageHilite InventoryImagePushed IsBridge IsForbidden IsPrerequisite IsTrainable
    KindOf Locomotor MaxSimultaneousLinkKey MaxSimultaneousOfType OcclusionDelay
    OverrideableByLikeKind PlacementViewAngle Prerequisites RadarPriority RefundValue
    RemoveModule ReplaceModule Scale SelectPortrait Shadow ShadowOffsetX ShadowOffsetY
    ShadowSizeX ShadowSizeY ShadowTexture ShroudClearingRange ShroudRevealToAllRange Side
    SkillPointValue SoundAmbient SoundAmbientDamaged SoundAmbientReallyDamaged SoundAmbientRubble
    SoundCreated SoundDie SoundDieFire SoundDieToxin SoundEnter SoundExit SoundFallingFromPlane
    SoundMoveLoop SoundMoveLoopDamaged SoundMoveStart SoundMoveStartDamaged SoundOnDamaged
    SoundOnReallyDamaged SoundPromotedElite SoundPromotedHero SoundPromotedVeteran
    SoundStealthOff SoundStealthOn StructureRubbleHeight ThreatValue TransportSlotCount
    UnitSpecificFX UnitSpecificSounds UpgradeCameo1 UpgradeCameo2 UpgradeCameo3 UpgradeCameo4
    UpgradeCameo5 VisionRange VoiceAttack VoiceAttackAir VoiceAttackSpecial VoiceCreated
    VoiceDefect VoiceEnter VoiceFear VoiceGarrison VoiceGroupSelect VoiceGuard VoiceMeetEnemy
    VoiceMove VoiceNearEnemy VoiceSelect VoiceSelectElite VoiceSurrender VoiceTaskComplete
    VoiceTaskUnable WeaponSet";
