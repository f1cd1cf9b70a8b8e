//! The reasons for which the standard classes refuse an order.

phalanx_core::refusals! {
    /// Every reason for which the engine or a standard class refuses an order.
    ///
    /// A constant holds the reason's text, and its name is the `code` of the
    /// [`Refused`](phalanx_core::event::Refused) event.
    ///
    /// ```
    /// use phalanx_core::event::Refused;
    /// use phalanx_core::prelude::*;
    /// use phalanx_rts::{Move, refusal};
    ///
    /// let content = phalanx_rts::registry().load(&[Layer::builtin()]);
    /// let mut sim = Simulation::new(content, Settings::default())?;
    /// let tank = sim.spawn(Spawn::new(sim.content().find("CinderTank").unwrap(), Vec3::ZERO))?;
    /// sim.record::<Refused>(true);
    /// sim.order(Command::new([tank], Move { to: Vec2::NAN }))?;
    /// sim.step()?;
    ///
    /// let refused = sim.events().find_map(|record| record.get::<Refused>().cloned()).unwrap();
    /// assert_eq!((&*refused.reason, &*refused.code), (refusal::NO_SUCH_PLACE, "NO_SUCH_PLACE"));
    /// # Ok::<(), phalanx_core::Error>(())
    /// ```
    pub mod refusal, after phalanx_core::refusal {
        // Any order.
        NO_SUCH_PLACE = "there is no such place",
        NO_SUCH_TARGET = "there is no such target",
        NO_SUCH_TEMPLATE = "there is no such template",
        NO_SUCH_UPGRADE = "there is no such upgrade",
        CONTAINED = "it is inside something",
        IMMOBILE = "it cannot move",
        DISABLED = "it is disabled",
        SOLD = "it is being sold",
        NEEDS_UPGRADE = "the upgrade for that is missing",
        QUEUE_NOT_EMPTY = "that cannot wait in a queue",
        MUST_BE_STOPPED = "it must stand still for that",
        BUTTONS_SPENT = "it has done the one thing that it can",
        UNDER_CONSTRUCTION = "it is under construction",
        UNFINISHED = "it is unfinished",
        TOO_DAMAGED = "it is too badly damaged",
        INTERRUPTED = "it was put into something, or out of it",
        WAY_BLOCKED = "its way is blocked",
        UNREACHABLE = "it cannot get there",

        // Fighting.
        TARGET_TOO_CLOSE = "the target is too near, and it cannot back away",
        TARGET_HIDDEN = "it cannot get a clear view of the target",
        TARGET_LOST = "it has lost sight of the target",
        UNARMED = "it has no weapon",
        EMPTY_WEAPON_SLOT = "it has no weapon in that slot",
        CANNOT_FIRE_OUT = "it cannot fire from where it is",
        CANNOT_HURT_TARGET = "none of its weapons can hurt the target",
        NO_RIDER_CAN_ATTACK = "neither it nor a rider can attack the target",
        CANNOT_FIRE_AT_GROUND = "its weapon cannot be aimed at the ground",
        NO_SUCH_MODE = "it has no such mode",

        // Containers and aircraft.
        NOT_A_CONTAINER = "the target carries nothing",
        TARGET_FULL = "the target is full",
        TARGET_UNDER_CONSTRUCTION = "the target is under construction",
        TARGET_CONTAINED = "the target is inside something",
        TARGET_TOO_DAMAGED = "the target is too badly damaged",
        TARGET_ABANDONED = "the target has been abandoned",
        TARGET_OCCUPIED = "another player holds the target",
        KIND_NOT_ADMITTED = "the target does not take that kind",
        PLAYER_NOT_ADMITTED = "the target does not take that player's units",
        ONLY_OWNER_ADMITTED = "the target takes only its owner's units",
        CANNOT_RIDE = "it cannot ride",
        CANNOT_GARRISON = "it does not garrison",
        NO_RIDERS = "nobody is inside",
        NO_GROUND_FOR_RIDERS = "its riders have no ground to step on",
        NO_RIDER_CAN_RAPPEL = "nobody aboard can rappel",
        RIDERS_ON_ROPES = "it has riders on its ropes",
        NOT_AIRBORNE = "it is not in the air",
        AIRFIELD_FULL = "the airfield has no room",

        // Building, repairing and selling.
        NOT_A_BUILDER = "it is not a builder",
        NOT_A_STRUCTURE = "that is not a structure",
        SITE_OFF_MAP = "the site is off the map",
        SITE_UNEXPLORED = "the site has not been explored",
        SITE_BLOCKED = "something is in the way",
        SITE_NEAR_EDGE = "the site is too near the edge of the map",
        SITE_NEAR_SUPPLIES = "the site is too near to supplies",
        SITE_BLOCKS_EXIT = "a factory's way out would be blocked",
        NOT_BUILT_IN_LINES = "that is not built in lines",
        SITE_ON_CLIFF = "the site is on a cliff",
        SITE_IN_WATER = "the site is in water",
        SITE_ON_BAD_GROUND = "nothing can be built on that ground",
        SITE_TOO_STEEP = "the ground is too steep",
        SITE_UNREACHABLE = "it cannot get to the site",
        SITE_NOT_OWNED = "the site is another player's",
        TOO_MANY_OBJECTS = "there is no room",
        CANNOT_REPAIR = "it cannot repair",
        REPAIRS_ONLY_STRUCTURES = "only structures are repaired",
        TARGET_IS_ENEMY = "it is an enemy's",
        TARGET_UNDAMAGED = "the target needs no repair",
        ONLY_GARRISONED = "its occupants have only moved in",
        NO_PRICE = "it has no price",

        // Production and research.
        NOT_A_FACTORY = "it produces nothing",
        NO_EXIT = "it has no exit",
        NO_BUTTON = "its command set has no button for that",
        NOT_BUILDABLE = "that cannot be built",
        NOT_ENOUGH_MONEY = "there is not enough money",
        NOT_ENOUGH_RESOURCES = "there is not enough of a resource",
        MISSING_PREREQUISITE = "a prerequisite is missing",
        MISSING_SCIENCE = "a science is missing",
        LIMIT_REACHED = "no more of those are allowed",
        PARKING_FULL = "all its parking spaces are taken",
        QUEUE_FULL = "its queue is full",
        QUEUE_EMPTY = "its queue is empty",
        UPGRADE_HELD = "the upgrade is held already",
        UPGRADE_QUEUED = "the upgrade is queued already",
        SCIENCE_NOT_FOR_SALE = "that science cannot be bought",
        SCIENCE_KNOWN = "the science is known already",
        NOT_ENOUGH_POINTS = "there are not enough points",

        // Powers.
        NO_SUCH_POWER = "it does not have this power",
        POWER_NOT_FOR_PLAYERS = "players cannot use this power",
        CANNOT_CAST_NOW = "it cannot use powers now",
        LACKS_SCIENCE = "its owner lacks the science",
        POWER_NOT_READY = "the power is not ready",
        POWER_NOT_SIMULATED = "nothing carries out this power",
        POWER_NEEDS_TARGET = "the power needs a target",
POWER_NEEDS_OPTION = "the power needs an option",
        NOTHING_TO_CAST_ON = "there is no target for it",
        WRONG_KIND_OF_TARGET = "the power cannot be cast on that",
        OUT_OF_RANGE = "the target is out of range",
        TARGET_NOT_CAPTURABLE = "the target cannot be captured",
        TARGET_NOT_ENEMY = "the target is no enemy",
        TARGET_NOT_ENEMY_STRUCTURE = "the target is no finished enemy structure",
        TARGET_NOT_ENEMY_VEHICLE = "the target is no enemy vehicle on the ground",
        TARGET_UNEXPLORED = "the target has not been explored",
        TARGET_UNDER_WATER = "the target is under water",
        TARGET_HAS_CHARGE = "the target bears a charge already",
        TOO_MANY_CHARGES = "it has no more charges to plant",
        NOTHING_TO_STEER = "it has nothing under way to steer",
        TARGET_NOT_VEHICLE = "the target is no vehicle",
    }
}
