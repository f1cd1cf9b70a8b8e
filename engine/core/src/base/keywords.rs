//! The kinds of name that the engine knows, and the few names that it gives a meaning.

use phalanx_ecs::state::Domain;

use super::{Name, Spelling};
use crate::keywords;

macro_rules! kinds_of_name {
    ($($(#[$doc:meta])* $kind:ident = $domain:literal, $spelling:ident, $published:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub enum $kind {}

        impl Name for $kind {
            const DOMAIN: Domain = Domain::new($domain);
            const SPELLING: Spelling = Spelling::$spelling;
            const PUBLISHED: bool = $published;
            const ART: bool = matches!(Self::SPELLING, Spelling::Free);
        }
    )*};
}

kinds_of_name! {
    /// What an object is: the flags of `KindOf`.
    Kind = "KindOf", Keyword, true;
    /// What is true of an object for now.
    Status = "Status", Keyword, true;
    /// How an object should look. Logic sets these and the view reads them.
    Condition = "Condition", Keyword, false;
    /// What a hit is made of.
    DamageType = "DamageType", Keyword, false;
    /// How an object dies.
    DeathType = "DeathType", Keyword, false;
    /// A level of veterancy.
    Rank = "Rank", Keyword, false;
    /// Something that players own amounts of.
    Resource = "Resource", Keyword, false;
    /// A number that [modifiers](crate::Modifier) can change, such as a speed.
    Stat = "Stat", Keyword, false;
    /// A kind of ground, or the air, as something that a locomotor can cross.
    Surface = "Surface", Keyword, false;
    /// An effect or a sound, which logic names and the view plays.
    Cue = "Cue", Free, false;
}

keywords! {
    /// The kinds that the engine acts on.
    pub mod kind: Kind {
        /// It makes no contacts.
        NO_COLLIDE,
    }
}

keywords! {
    /// The statuses that the engine acts on.
    pub mod status: Status {
        /// It will be gone by the end of the tick.
        REMOVED,
        /// It is carrying out an order, so queued ones wait.
        BUSY,
        /// Something that it has set off is not over yet, so queued orders wait.
        OCCUPIED,
        /// It has at least one modifier.
        MODIFIED,
        /// Everyone sees it, even if it is STEALTHED.
        DETECTED,
        /// Its updates wait, except those of modules that ask to go on.
        DISABLED,
        /// Its upgrade modules wait.
        UNDER_CONSTRUCTION,
        /// It has died. Only modules that ask for it still update.
        DEAD,
        /// It makes no contacts for now.
        NO_COLLISIONS,
        /// It is shut inside another object. Nothing finds it, sees it or hits it.
        ENCLOSED,
        /// Only its own alliance sees it, unless it is DETECTED.
        STEALTHED,
    }
}

keywords! {
    /// The conditions that the engine sets.
    pub mod condition: Condition {}
}

keywords! {
    /// The damage types that the engine acts on.
    pub mod damage: DamageType {
        /// It passes any armor, and kills an object that has no body.
        UNRESISTABLE,
        /// It restores health.
        HEALING,
    }
}

keywords! {
    /// The death type that hits have unless they say otherwise.
    pub mod death: DeathType { NORMAL }
}

keywords! {
    /// The rank that every object starts with.
    pub mod rank: Rank { REGULAR }
}

keywords! {
    /// The stats that the engine acts on.
    pub mod stat: Stat {
        /// The most health. A new maximum keeps the share of it that is left.
        MAX_HEALTH,
        /// The amount of a hit, before armor. Healing and UNRESISTABLE hits are not changed.
        DAMAGE_TAKEN,
    }
}
