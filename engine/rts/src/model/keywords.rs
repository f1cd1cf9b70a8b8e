//! The flags and types that the standard classes know. The most used come first, since low numbers
//! are the cheapest to test and to search by.

use phalanx_core::{
    Condition, DamageType, DeathType, Kind, Modifier, Name, Rank, Registry, Resource, Stat, Status,
    Surface, keywords,
};
use phalanx_ecs::state::Domain;

macro_rules! kinds_of_name {
    ($($(#[$doc:meta])* $kind:ident $(, published = $published:literal)?;)*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub enum $kind {}

        impl Name for $kind {
            const DOMAIN: Domain = Domain::new(stringify!($kind));
            $(const PUBLISHED: bool = $published;)?
        }
    )*};
}

kinds_of_name! {
    /// What picks a template's `WeaponSet`.
    WeaponCondition;
    /// What picks a template's `ArmorSet`.
    ArmorCondition, published = true;
}

keywords! {
    /// The `KindOf` flags that classes act on.
    pub mod kind: Kind, after phalanx_core::kind {
        PROJECTILE, STRUCTURE, INFANTRY, VEHICLE, AIRCRAFT, UNATTACKABLE, MINE, DEMOTRAP,
        SMALL_MISSILE, BALLISTIC_MISSILE, IMMOBILE, SHRUBBERY, DEFENSIVE_WALL, PARACHUTE, DRONE,
        CRATE, SELECTABLE, MP_COUNT_FOR_VICTORY,
        SALVAGER, ARMOR_SALVAGER, WEAPON_SALVAGER, CLEANUP_HAZARD, EMP_HARDENED,
        POWERED, SCORE, SCORE_CREATE, SCORE_DESTROY, CAPTURABLE, IMMUNE_TO_CAPTURE, NO_GARRISON,
        GARRISONABLE_UNTIL_DESTROYED, PORTABLE_STRUCTURE, CAN_RAPPEL, PARACHUTABLE,
        PRODUCED_AT_HELIPAD, CLEARED_BY_BUILD, REBUILD_HOLE,
        BRIDGE, BRIDGE_TOWER, CAN_SEE_THROUGH_STRUCTURE, ATTACK_NEEDS_LINE_OF_SIGHT,
        ALWAYS_VISIBLE, REVEAL_TO_ALL,
        CANNOT_RETALIATE, STEALTH_GARRISON, SUPPLY_SOURCE, CANNOT_BUILD_NEAR_SUPPLIES, DOZER,
        LINEBUILD, SPAWNS_ARE_THE_WEAPONS, REJECT_UNMANNED, FS_BLACK_MARKET, HEAL_PAD,
    }
}

keywords! {
    /// The statuses that classes act on.
    pub mod status: Status, after phalanx_core::status {
        /// Its locomotor is driving it along.
        MOVING,
        /// It is high enough to need an anti-air weapon.
        AIRBORNE_TARGET,
        /// It may be free to answer a hit on a friend. That is put right when it is called.
        ALERT,
        /// Standing enemies are holding it up, or it has just given up a trip.
        BLOCKED,
        /// It stands, and keeps looking for overlaps, so nobody need wake it to make room.
        SETTLING,
        /// It was told to `Hold`, and is not shoved by those who pass.
        HOLDING_GROUND,
        /// It cannot move.
        HELD,
        /// It picks no fights of its own.
        HOLDING_FIRE,
        /// A locomotor or a flight path moves it, so physics does not while it lives.
        PROPELLED,
        /// Its pilot was killed.
        UNMANNED,
        /// Subdual damage has disabled it.
        SUBDUED,
        /// A shock wave has thrown it, and it has yet to land.
        STUNNED,
        /// A pulse or a hacker has disabled it for a while.
        JAMMED,
        /// Nothing hurts it but UNRESISTABLE damage.
        INVULNERABLE,
        /// It is on fire.
        AFLAME,
        /// It has burnt out, and cannot catch fire again.
        BURNED,
        /// It has been given stealth.
        CAN_STEALTH,
        /// It has unpacked, and must pack before it moves.
        DEPLOYED,
        /// It is marked, so that weapons fire faster at it.
        FAERIE_FIRE,
        /// It was stolen from an enemy.
        HIJACKED,
        /// It has been rigged to blow up.
        IS_CARBOMB,
        /// It is at work on a special ability.
        IS_USING_ABILITY,
        /// Its player cannot select it.
        UNSELECTABLE,
        /// Its owner is short of the power that it needs.
        UNDERPOWERED,
        /// It rides in or on another object.
        CONTAINED,
        /// It is a building with occupants.
        GARRISONED,
        /// It may not fire, even if it is ordered to.
        NO_ATTACK,
        /// An upgrade adds its `EnergyBonus` to its power.
        POWER_UPGRADED,
        /// Overcharging adds its `EnergyBonus` to its power.
        OVERCHARGED,
        /// It gives its owner radar, while there is power.
        HAS_RADAR,
        /// Its radar works in a shortage too.
        RADAR_NEEDS_NO_POWER,
        /// It hangs from a parachute.
        PARACHUTING,
        /// It has been sold.
        SOLD,
        /// A change of battle plan has disabled it for a while.
        PARALYZED,
        /// What carries it or keeps it is disabled.
        HOST_DISABLED,
        /// It fights its way wherever it is sent, and looks farther.
        AGGRESSIVE,
        /// Its occupants hide, so enemies take it for empty unless it is DETECTED.
        LOOKS_EMPTY,
        /// A supply centre hides it for a while.
        STEALTH_ON_LOAN,
        /// It is a dock that serves nobody.
        CLOSED,
        /// It has used a button that can be used only once.
        BUTTONS_SPENT,
    }
}

keywords! {
    /// The conditions that classes set for the view.
    pub mod condition: Condition, after phalanx_core::condition {
        DAMAGED, REALLYDAMAGED, RUBBLE, DYING, MOVING, ATTACKING, TURRET_ROTATE,
        PREATTACK_A, FIRING_A, BETWEEN_FIRING_SHOTS_A, RELOADING_A, USING_WEAPON_A,
        PREATTACK_B, FIRING_B, BETWEEN_FIRING_SHOTS_B, RELOADING_B, USING_WEAPON_B,
        PREATTACK_C, FIRING_C, BETWEEN_FIRING_SHOTS_C, RELOADING_C, USING_WEAPON_C,
        CONTINUOUS_FIRE_MEAN, CONTINUOUS_FIRE_FAST, EXPLODED_FLAILING, EXPLODED_BOUNCING,
        WEAPONSET_VETERAN, WEAPONSET_ELITE, WEAPONSET_HERO, WEAPONSET_PLAYER_UPGRADE, SECOND_LIFE,
        AFLAME, BURNED, POISONED, FRONTCRUSHED, BACKCRUSHED, TOPPLED, DEPLOYED, RAISING_FLAG,
        AWAITING_CONSTRUCTION, PARTIALLY_CONSTRUCTED, ACTIVELY_BEING_CONSTRUCTED,
        ACTIVELY_CONSTRUCTING, GARRISONED, LOADED, CARRYING, DOCKING, CAPTURED, FREEFALL,
        PARACHUTING, RAPPELLING, POST_COLLAPSE, POWER_PLANT_UPGRADING, POWER_PLANT_UPGRADED,
        RADAR_EXTENDING, RADAR_UPGRADED, UNPACKING, PACKING, DOOR_1_OPENING, DOOR_1_WAITING_OPEN, DOOR_1_CLOSING, SOLD,
    }
}

keywords! {
    /// The damage types of Generals.
    pub mod damage: DamageType, after phalanx_core::damage {
        EXPLOSION, CRUSH, ARMOR_PIERCING, SMALL_ARMS, GATTLING, RADIATION, FLAME, LASER, SNIPER,
        POISON, WATER, DEPLOY, SURRENDER, HACK, KILL_PILOT, PENALTY, FALLING, MELEE, DISARM,
        HAZARD_CLEANUP, PARTICLE_BEAM, TOPPLING, INFANTRY_MISSILE, AURORA_BOMB, LAND_MINE,
        JET_MISSILES, STEALTHJET_MISSILES, MOLOTOV_COCKTAIL, COMANCHE_VULCAN, SUBDUAL_MISSILE,
        SUBDUAL_VEHICLE, SUBDUAL_BUILDING, SUBDUAL_UNRESISTABLE, MICROWAVE, KILL_GARRISONED, STATUS,
        FLESHY_SNIPER,
    }
}

keywords! {
    /// The death types of Generals.
    pub mod death_type: DeathType, after phalanx_core::death {
        NONE, CRUSHED, BURNED, EXPLODED, POISONED, TOPPLED, FLOODED, SUICIDED, LASERED, DETONATED,
        SPLATTED, POISONED_BETA, POISONED_GAMMA, EXTRA_2, EXTRA_3, EXTRA_4, EXTRA_5, EXTRA_6, EXTRA_7,
        EXTRA_8,
    }
}

keywords! {
    /// The levels of veterancy, lowest first.
    pub mod rank: Rank, after phalanx_core::rank { VETERAN, ELITE, HEROIC }
}

keywords! {
    /// What players own.
    pub mod resource: Resource { MONEY }
}

keywords! {
    /// The stats that classes act on.
    pub mod stat: Stat, after phalanx_core::stat {
        /// A locomotor's top speed, in distance a second. At 0 the object stands still.
        SPEED,
        /// A weapon's primary and secondary damage.
        DAMAGE,
        /// A weapon's `AttackRange`.
        RANGE,
        /// What the waits between shots are divided by. Its base is 1.
        RATE_OF_FIRE,
        /// How far it looks for enemies, and lifts the fog.
        VISION,
        /// A weapon's damage radii.
        RADIUS,
        /// A weapon's `PreAttackDelay`, in milliseconds.
        PRE_ATTACK,
    }
}

keywords! {
    /// The modifiers that classes give. `GameData` says what they do.
    pub mod bonus: Modifier {
        VETERAN_HEALTH, ELITE_HEALTH, HERO_HEALTH,
        VETERAN, ELITE, HERO, PLAYER_UPGRADE, HORDE, NATIONALISM, FANATICISM, CONTINUOUS_FIRE_MEAN,
        CONTINUOUS_FIRE_FAST, GARRISONED, ENTHUSIASTIC, SUBLIMINAL, DRONE_SPOTTING,
        TARGET_FAERIE_FIRE, FRENZY_ONE, FRENZY_TWO, FRENZY_THREE, BATTLEPLAN_BOMBARDMENT,
        BATTLEPLAN_HOLDTHELINE, BATTLEPLAN_SEARCHANDDESTROY,
    }
}

keywords! {
    /// The conditions of weapon sets that classes set.
    pub mod weapon_condition: WeaponCondition {
        VETERAN, ELITE, HERO, PLAYER_UPGRADE, CRATEUPGRADE_ONE, CRATEUPGRADE_TWO, CARBOMB,
    }
}

keywords! {
    /// The conditions of armor sets that classes set.
    pub mod armor_condition: ArmorCondition {
        VETERAN, ELITE, HERO, PLAYER_UPGRADE, SECOND_LIFE, CRATE_UPGRADE_ONE, CRATE_UPGRADE_TWO,
    }
}

keywords! {
    /// What locomotors can cross.
    pub mod surface: Surface { GROUND, WATER, CLIFF, AIR, RUBBLE }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.keywords(kind::KEYWORDS);
    registry.keywords(status::KEYWORDS);
    registry
        .keywords(condition::KEYWORDS)
        .keywords(damage::KEYWORDS)
        .keywords(death_type::KEYWORDS);
    registry.keywords(rank::KEYWORDS).keywords(resource::KEYWORDS).keywords(surface::KEYWORDS);
    registry
        .keywords(stat::KEYWORDS)
        .keywords(bonus::KEYWORDS)
        .declare_under::<Modifier>("WeaponBonus");
    registry.keywords(weapon_condition::KEYWORDS);
    registry.keywords(armor_condition::KEYWORDS);
}
