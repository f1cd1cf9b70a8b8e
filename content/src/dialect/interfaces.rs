//! The roles that a module class can have.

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
