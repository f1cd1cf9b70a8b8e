//! Paths at any angle across a grid of open and closed cells that changes.
//!
//! A [`Grid`] cuts its cells into *tiles* of 32 by 32, and groups those in *blocks* of 4 by 4. A
//! *portal* is a place where a path may cross from one tile to the next. Each tile and each block
//! has a table of the shortest ways between the portals on its edge. A [`Searcher`] goes from
//! portal to portal, across whole blocks where it can, and then pulls the path taut.
//!
//! A change to some cells discards only the tables of their tiles and blocks, which are made again
//! when a search needs them. A path depends on nothing but the cells, so it is the same on any
//! machine, and whichever tables were ready.
//!
//! ```
//! use phalanx_nav::{Grid, IVec2, Searcher};
//!
//! let is_open = |cell: IVec2| cell.x != 50 || cell.y > 80;
//! let grid = Grid::from_cells(IVec2::splat(100), is_open);
//! let (from, to) = (IVec2::new(10, 10), IVec2::new(90, 10));
//! let path = Searcher::default().find(&grid, from, to).map(<[_]>::to_vec);
//! assert_eq!(path, Some(vec![from, IVec2::new(49, 81), IVec2::new(51, 81), to]));
//! ```

mod bitmap;
mod block;
mod cells;
mod cost;
mod grid;
mod nearest;
mod portal;
mod regions;
mod search;
mod table;
mod tile;
mod union_find;

pub use glam::IVec2;

pub use self::cells::{Plane, TILE};
pub use self::grid::Grid;
pub use self::regions::Region;
pub use self::search::Searcher;
