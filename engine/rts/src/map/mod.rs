//! The map: a grid of cells with their ground, their heights and the obstacles that stand on them.

mod area;
mod cells;
mod changes;
mod deck;
mod editing;
mod footprint;
mod landmarks;
mod layout;
mod occupant;
mod sight;
mod sites;
mod starts;
mod terrain;
mod tile;
mod water;

use phalanx_core::prelude::*;

pub(crate) use self::area::Area;
pub(crate) use self::cells::Cells;
pub(crate) use self::changes::Follower;
pub use self::deck::Deck;
pub use self::editing::Terraform;
pub use self::footprint::Footprint;
pub(crate) use self::footprint::ObstacleParams;
pub(crate) use self::landmarks::LandmarkBridges;
pub use self::layout::{MapLayout, MapObject};
pub use self::occupant::blocks_cells;
pub(crate) use self::occupant::{Blocks, Passage, is_under_way};
pub(crate) use self::sight::LineOfSight;
pub use self::sites::check_site;
pub(crate) use self::sites::{cleared_objects, site_heading};
pub use self::starts::{Start, Starts};
pub use self::terrain::Map;
pub(crate) use self::tile::{Plane, TILE, faceted_height};

pub(crate) fn register(registry: &mut Registry) {
    registry.facet::<footprint::ObstacleParams>();

    registry.order::<Terraform>().world_module::<Map>();
    registry.world_module::<LandmarkBridges>().world_module::<Starts>();
}
