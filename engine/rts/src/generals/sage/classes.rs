//! The module classes of the original engines. Their flags decide what displaces what, whether or
//! not a class is simulated.

use phalanx_content::{Dialect, Interfaces as I};

pub(super) fn add(dialect: &mut Dialect) {
    for &(flags, names) in BY_INTERFACES {
        dialect.reserve_classes(names, flags.iter().copied().collect());
    }
    // An object has one AI.
    dialect.exclusive_classes("*AIUpdate AIUpdateInterface FlightDeckBehavior");
}

const BY_INTERFACES: &[(&[I], &str)] = &[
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
