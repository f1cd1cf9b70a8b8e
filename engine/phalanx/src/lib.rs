//! A deterministic, data-oriented simulation engine for strategy games.
//!
//! This is the one crate that a game depends on. Fill a [`Registry`] with module classes, load
//! [`Content`] through it, and step a [`Simulation`]. Start at [`Module`] to write a class.
//!
//! | Feature | Adds |
//! |---|---|
//! | `rts` (default) | `phalanx::rts`: bodies, weapons, movement and the other standard classes |
//! | `lockstep` | `phalanx::lockstep`: a match between machines, on ggrs |
//! | `script` | `phalanx::script`: modules and descriptors in Lua |
//! | `rayon` | `phalanx::jobs::Rayon`, for a game that already owns a rayon pool |

pub use phalanx_core::*;
#[cfg(feature = "lockstep")]
pub use phalanx_lockstep as lockstep;
#[cfg(feature = "rts")]
pub use phalanx_rts as rts;
#[cfg(feature = "rts")]
pub use phalanx_rts::{
    Boarding, Cast, Castable, Casting, Charge, Charges, Contain, PowerTerms, Seat, SpecialPower,
    Target, TargetKind,
};
#[cfg(feature = "script")]
pub use phalanx_script as script;
pub use {phalanx_ecs as ecs, phalanx_jobs as jobs, phalanx_snapshot as snapshot};

/// Reads the files that describe a game: INI, descriptors and scenarios.
pub mod content {
    pub use phalanx_content::*;
    #[cfg(feature = "rts")]
    pub use phalanx_rts::scenario;
}

/// What a module class needs in scope.
pub mod prelude {
    pub use phalanx_core::prelude::*;
    #[cfg(feature = "rts")]
    pub use phalanx_rts::{Castable, Casting, PowerTerms};
}

/// Tests the code in the manual, which is not part of the package.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../docs/modules-guide.md")]
    mod modules_guide {}
    #[doc = include_str!("../../../docs/embedding.md")]
    mod embedding {}
    #[doc = include_str!("../../../docs/hierarchy-and-events.md")]
    mod hierarchy_and_events {}
    #[doc = include_str!("../../../docs/world-modules.md")]
    mod world_modules {}
    #[doc = include_str!("../../../docs/interfaces.md")]
    mod interfaces {}
    #[doc = include_str!("../../../docs/determinism.md")]
    mod determinism {}
    #[doc = include_str!("../../../docs/saves.md")]
    mod saves {}
    #[doc = include_str!("../../../docs/modifiers.md")]
    mod modifiers {}
    #[doc = include_str!("../../../docs/orders.md")]
    mod orders {}
}
