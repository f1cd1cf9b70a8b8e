//! The scenario file: a map, players, objects and timed orders, written in RON.

mod elevation;
pub(super) mod literal;
mod reading;
mod scheduled;
mod setup;
mod sources;
mod spread;

pub(super) use self::elevation::Elevation;
pub use self::reading::ScenarioFile;
pub use self::scheduled::Scheduled;
pub use self::setup::{Heightmap, Map, Placement, Player, Rect, Scenario, Veterancy, Victory};
pub use self::sources::layers;
