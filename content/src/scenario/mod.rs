//! The scenario file: a map, players, objects and timed orders, written in RON.
//!
//! ```
//! use phalanx_content::scenario::{Order, Scenario};
//!
//! let text = r#"(
//!     players: [(name: "north")],
//!     objects: [(label: "cart", template: "Cart", player: "north", at: (40, 60))],
//!     orders: [(tick: 15, who: "cart", order: Move(to: (400, 60)))],
//! )"#;
//! let scenario = Scenario::parse("trip.ron", text.as_bytes())?.scenario;
//! assert_eq!(scenario.ticks, 900);
//! assert_eq!(scenario.orders[0].order, Order::Move { to: (400.0, 60.0) });
//! # Ok::<(), phalanx_content::Diagnostics>(())
//! ```

mod check;
mod elevation;
mod file;
mod order;
mod places;
mod setup;
mod spread;

pub use check::NameKind;
pub use elevation::Elevation;
pub use file::ScenarioFile;
pub use order::{Order, Scheduled};
pub use setup::{Ground, Heightmap, Map, Placement, Player, Rect, Scenario, Veterancy, Victory};
