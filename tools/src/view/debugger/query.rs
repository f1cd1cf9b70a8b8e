//! What the user wants to see of a match, beyond its snapshots.

use std::collections::BTreeSet;

use glam::Vec2;
use phalanx_snapshot::column::Id;

/// The most objects in the inspector.
pub(in crate::view) const MOST_INSPECTED: usize = 12;
/// The most objects whose paths and ranges are drawn.
pub(in crate::view) const MOST_FOLLOWED: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub(in crate::view) enum Overlay {
    /// Blocked cells, and the regions that they cut off
    Cells,
    /// Paths and queued orders
    Paths,
    /// Weapon ranges, vision ranges and targets
    Ranges,
    /// The search grid, and how full its cells are
    Grid,
    /// Where on the map a tick's time goes
    Heat,
    /// The lines and labels that modules draw
    Debug,
}

impl Overlay {
    pub(in crate::view) fn title(self) -> &'static str {
        match self {
            Self::Cells => "Blocked cells",
            Self::Paths => "Paths and orders",
            Self::Ranges => "Ranges and targets",
            Self::Grid => "Search grid",
            Self::Heat => "Heat map",
            Self::Debug => "Debug drawing",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::view) struct Query {
    pub(in crate::view) overlays: BTreeSet<Overlay>,
    /// The lowest and the highest corner of the ground that is in the picture.
    pub(in crate::view) area: [Vec2; 2],
    /// The point that the camera looks at.
    pub(in crate::view) middle: Vec2,
    /// The objects that the overlays are about, sorted. With none, they are about those near the middle.
    pub(in crate::view) followed: Vec<Id>,
    pub(in crate::view) inspected: Vec<Id>,
}
