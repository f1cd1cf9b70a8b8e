//! The map: a grid of cells with their ground, their heights and the obstacles that stand on them.

mod area;
mod cells;
mod changes;
mod editing;
mod footprint;
mod occupant;
mod sight;
mod terrain;
mod tile;

use phalanx_core::prelude::*;

pub(crate) use self::area::Area;
pub(crate) use self::cells::Cells;
pub(crate) use self::changes::Follower;
pub use self::editing::Terraform;
pub use self::footprint::Footprint;
pub(crate) use self::footprint::ObstacleParams;
pub use self::occupant::blocks_cells;
pub(crate) use self::occupant::{Blocks, Passage, is_under_way};
pub(crate) use self::sight::LineOfSight;
pub use self::terrain::Map;
pub(crate) use self::tile::{Plane, TILE};

pub(crate) fn register(registry: &mut Registry) {
    registry.facet::<footprint::ObstacleParams>();

    registry.order::<Terraform>().world_module::<Map>();
}
