//! The module classes of the original engines. Their flags decide what displaces what, whether or
//! not a class is simulated.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use Interfaces as I;

bitflags::bitflags! {
    /// The roles of a module class. A module displaces default modules that share one with it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Interfaces: u16 {
        /// Runs as time passes.
        const UPDATE = 1;
        /// Reacts to the object's death.
        const DIE = 1 << 1;
        /// Reacts to damage and healing.
        const DAMAGE = 1 << 2;
        /// Runs when the object is made.
        const CREATE = 1 << 3;
        /// Is triggered by upgrades.
        const UPGRADE = 1 << 4;
        /// Reacts to contact.
        const COLLIDE = 1 << 5;
        /// Holds the object's health.
        const BODY = 1 << 6;
        /// Carries other objects.
        const CONTAIN = 1 << 7;
        /// Can be cast.
        const SPECIAL_POWER = 1 << 8;
        /// Runs when the object is removed.
        const DESTROY = 1 << 9;
        /// Draws the object.
        const DRAW = 1 << 10;
        /// Runs on the view side.
        const CLIENT_UPDATE = 1 << 11;
    }
}

/// What inheritance needs to know of a module class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SageClass {
    /// Its roles.
    pub interfaces: Interfaces,
    /// Whether it is an AI module, of which an object keeps one.
    pub is_ai: bool,
}

impl SageClass {
    pub(crate) fn new(name: &str, interfaces: Interfaces) -> Self {
        let is_ai = name.ends_with("AIUpdate")
            || matches!(name, "AIUpdateInterface" | "FlightDeckBehavior");
        Self { interfaces, is_ai }
    }
}

/// Looks up a class of Generals or Zero Hour.
pub fn sage_class(name: &str) -> Option<SageClass> {
    BY_NAME.get(name).copied()
}

/// The name of every class of Generals and Zero Hour, sorted.
pub fn sage_class_names() -> impl Iterator<Item = &'static str> {
    BY_NAME.keys().copied()
}

static BY_NAME: LazyLock<BTreeMap<&str, SageClass>> = LazyLock::new(|| {
    let classes = BY_INTERFACES.iter().flat_map(|&(flags, names)| {
        let interfaces = flags.iter().copied().collect();
        names.split_whitespace().map(move |name| (name, SageClass::new(name, interfaces)))
    });
    classes.collect()
});

const BY_INTERFACES: &[(&[Interfaces], &str)] = &[
    (
        &[I::BODY],
        "ActiveBody HighlanderBody HiveStructureBody ImmortalBody InactiveBody StructureBody
         UndeadBody",
    ),
    (
        &[I::CONTAIN, I::UPDATE, I::DIE, I::DAMAGE, I::CREATE, I::COLLIDE],
        "CaveContain TunnelContain",
    ),
    (
        &[I::CONTAIN, I::UPDATE, I::DIE, I::DAMAGE, I::COLLIDE],
        "GarrisonContain HealContain HelixContain InternetHackContain MobNexusContain OpenContain
         OverlordContain POWTruckBehavior ParachuteContain PrisonBehavior
         PropagandaCenterBehavior RailedTransportContain RiderChangeContain TransportContain",
    ),
    (
        &[I::UPDATE],
        "AIUpdateInterface AnimationSteeringUpdate AssaultTransportAIUpdate
         AssistedTargetingUpdate AutoDepositUpdate AutoFindHealingUpdate BattlePlanUpdate
         BoneFXUpdate BridgeScaffoldBehavior CheckpointUpdate ChinookAIUpdate CleanupHazardUpdate
         CommandButtonHuntUpdate DefaultProductionExitUpdate DeletionUpdate
         DeliverPayloadAIUpdate DemoTrapUpdate DeployStyleAIUpdate DozerAIUpdate
         DumbProjectileBehavior DynamicGeometryInfoUpdate DynamicShroudClearingRangeUpdate
         EMPUpdate EnemyNearUpdate FireOCLAfterWeaponCooldownUpdate FireSpreadUpdate
         FireWeaponUpdate FirestormDynamicGeometryInfoUpdate FloatUpdate GrantStealthBehavior
         HackInternetAIUpdate HeightDieUpdate HijackerUpdate HordeUpdate JetAIUpdate
         LeafletDropBehavior LifetimeUpdate MissileAIUpdate MissileLauncherBuildingUpdate
         MobMemberSlavedUpdate OCLUpdate POWTruckAIUpdate ParticleUplinkCannonUpdate
         PilotFindVehicleUpdate PointDefenseLaserUpdate PowerPlantUpdate PrisonDockUpdate
         ProjectileStreamUpdate ProneUpdate QueueProductionExitUpdate RadarUpdate
         RadiusDecalUpdate RailedTransportAIUpdate RailedTransportDockUpdate RepairDockUpdate
         SlavedUpdate SmartBombTargetHomingUpdate SpawnPointProductionExitUpdate
         SpecialAbilityUpdate SpectreGunshipDeploymentUpdate SpectreGunshipUpdate
         StealthDetectorUpdate StealthUpdate StickyBombUpdate SupplyCenterDockUpdate
         SupplyCenterProductionExitUpdate SupplyTruckAIUpdate SupplyWarehouseDockUpdate
         TensileFormationUpdate TransportAIUpdate WanderAIUpdate WaveGuideUpdate
         WeaponBonusUpdate WorkerAIUpdate",
    ),
    (
        &[I::UPDATE, I::DIE],
        "BattleBusSlowDeathBehavior BunkerBusterBehavior FlightDeckBehavior
         HelicopterSlowDeathBehavior JetSlowDeathBehavior NeutronBlastBehavior
         NeutronMissileSlowDeathBehavior NeutronMissileUpdate ParkingPlaceBehavior
         ProductionUpdate PropagandaTowerBehavior RebuildHoleBehavior SlowDeathBehavior
         StructureCollapseUpdate StructureToppleUpdate TechBuildingBehavior",
    ),
    (&[I::UPDATE, I::DIE, I::DAMAGE], "BridgeBehavior SpawnBehavior"),
    (&[I::UPDATE, I::DIE, I::DAMAGE, I::COLLIDE], "MinefieldBehavior"),
    (&[I::UPDATE, I::DIE, I::UPGRADE], "GenerateMinefieldBehavior"),
    (
        &[I::UPDATE, I::DAMAGE],
        "BaseRegenerateUpdate FlammableUpdate OverchargeBehavior PoisonedBehavior
         SupplyWarehouseCripplingBehavior",
    ),
    (&[I::UPDATE, I::DAMAGE, I::UPGRADE], "AutoHealBehavior FireWeaponWhenDamagedBehavior"),
    (&[I::UPDATE, I::UPGRADE], "CountermeasuresBehavior SpyVisionUpdate"),
    (&[I::UPDATE, I::COLLIDE], "PhysicsBehavior RailroadBehavior ToppleUpdate"),
    (
        &[I::DIE],
        "CreateCrateDie CreateObjectDie CrushDie DamDie DestroyDie EjectPilotDie
         InstantDeathBehavior KeepObjectDie RebuildHoleExposeDie SpecialPowerCompletionDie
         UpgradeDie",
    ),
    (&[I::DIE, I::DAMAGE], "BridgeTowerBehavior"),
    (&[I::DIE, I::UPGRADE], "FXListDie FireWeaponWhenDeadBehavior"),
    (&[I::DAMAGE], "BoneFXDamage TransitionDamageFX"),
    (
        &[I::CREATE],
        "GrantUpgradeCreate LockWeaponCreate PreorderCreate SpecialPowerCreate SupplyCenterCreate
         SupplyWarehouseCreate VeterancyGainCreate",
    ),
    (
        &[I::UPGRADE],
        "ActiveShroudUpgrade ArmorUpgrade CommandSetUpgrade CostModifierUpgrade DelayedUpgrade
         ExperienceScalarUpgrade GrantScienceUpgrade LocomotorSetUpgrade MaxHealthUpgrade
         ModelConditionUpgrade ObjectCreationUpgrade PassengersFireUpgrade PowerPlantUpgrade
         RadarUpgrade ReplaceObjectUpgrade StatusBitsUpgrade StealthUpgrade SubObjectsUpgrade
         UnpauseSpecialPowerUpgrade WeaponBonusUpgrade WeaponSetUpgrade",
    ),
    (
        &[I::COLLIDE],
        "ConvertToCarBombCrateCollide ConvertToHijackedVehicleCrateCollide FireWeaponCollide
         HealCrateCollide MoneyCrateCollide SabotageCommandCenterCrateCollide
         SabotageFakeBuildingCrateCollide SabotageInternetCenterCrateCollide
         SabotageMilitaryFactoryCrateCollide SabotagePowerPlantCrateCollide
         SabotageSuperweaponCrateCollide SabotageSupplyCenterCrateCollide
         SabotageSupplyDropzoneCrateCollide SalvageCrateCollide ShroudCrateCollide SquishCollide
         UnitCrateCollide VeterancyCrateCollide",
    ),
    (
        &[I::SPECIAL_POWER],
        "BaikonurLaunchPower CashBountyPower CashHackSpecialPower CleanupAreaPower
         DefectorSpecialPower DemoralizeSpecialPower FireWeaponPower OCLSpecialPower
         SpecialAbility SpyVisionSpecialPower",
    ),
    (
        &[I::DRAW],
        "W3DDebrisDraw W3DDefaultDraw W3DDependencyModelDraw W3DLaserDraw W3DModelDraw
         W3DOverlordAircraftDraw W3DOverlordTankDraw W3DOverlordTruckDraw W3DPoliceCarDraw
         W3DProjectileStreamDraw W3DPropDraw W3DRopeDraw W3DScienceModelDraw W3DSupplyDraw
         W3DTankDraw W3DTankTruckDraw W3DTracerDraw W3DTreeDraw W3DTruckDraw",
    ),
    (
        &[I::CLIENT_UPDATE],
        "AnimatedParticleSysBoneClientUpdate BeaconClientUpdate LaserUpdate SwayClientUpdate",
    ),
];
