//! Scenarios: reads and stages them, decides who has won, and offers some that need no file.
//!
//! ```
//! use phalanx_core::Simulation;
//! use phalanx_content::Layer;
//! use phalanx_rts::scenario::{self, Staging};
//!
//! let content = phalanx_rts::registry().load(&[Layer::builtin()]);
//! let file = scenario::battle(200).into();
//! let staging = Staging::new(&file, &content)?;
//! let mut simulation = Simulation::new(content.clone(), staging.settings())?;
//! staging.apply(&mut simulation)?;
//! assert_eq!(simulation.object_count(), 200);
//!
//! while simulation.kills() == 0 && simulation.tick().0 < file.scenario.ticks {
//!     simulation.step()?;
//! }
//! assert!(simulation.kills() > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod copies;
mod duel;
mod factions;
mod file;
mod forms;

mod heading;
mod landscape;
mod map_objects;
mod orders;
mod script;
mod script_line;
mod staging;
mod standing;
mod starts;
mod stress;
mod translation;
mod victory;

use phalanx_core::Registry;

pub use self::duel::Duel;
pub use self::factions::{found_base, join_faction};
pub use self::file::{
    Heightmap, Map, Placement, Player, Rect, Scenario, ScenarioFile, Scheduled, Veterancy, Victory,
    layers,
};
pub use self::staging::Staging;
pub use self::standing::{Standing, standings};
pub use self::stress::{
    Army, Clash, Stress, StressKind, battle, bot_match, generated_battle, unit_price,
};
pub use crate::model::{Labels, Outcome, outcome};

/// Adds what scenarios need to a registry.
pub(crate) fn register(registry: &mut Registry) {
    registry.world_module::<script::Script>();
    registry.order::<forms::Unsupported>();
}
