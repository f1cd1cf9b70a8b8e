//! Scenarios: reads and stages them, decides who has won, and offers two that need no file.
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

mod battle;
mod check;
mod duel;
mod file;
mod forms;
mod generated_battle;
mod heading;
mod landscape;
mod map_objects;
mod orders;
mod script;
mod script_line;
mod staging;
mod standing;
mod starts;
mod translation;
mod victory;

use phalanx_core::Registry;

pub use self::battle::battle;
pub use self::duel::Duel;
pub use self::file::{
    Heightmap, Map, Placement, Player, Rect, Scenario, ScenarioFile, Scheduled, Veterancy, Victory,
    layers,
};
pub use self::generated_battle::generated_battle;
pub use self::staging::Staging;
pub use self::standing::{Standing, standings};
pub use crate::model::{Labels, Outcome, outcome};

/// Adds what scenarios need to a registry.
pub(crate) fn register(registry: &mut Registry) {
    registry.world_module::<script::Script>();
    registry.order::<forms::Unsupported>();
}
