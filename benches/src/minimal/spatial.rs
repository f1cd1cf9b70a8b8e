//! The spatial crates that a user of bevy_ecs would choose between.

use flat_spatial::Grid;
use flat_spatial::grid::GridHandle;
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use phalanx::math::Vec2;

use super::rules::VISION;

/// Finds the units of one team.
pub trait Spatial: Default + Send + Sync + 'static {
    /// Takes note of where all living units are, each with its number.
    fn update(&mut self, units: &[(u32, Vec2)]);

    /// Visits at least the units within a distance.
    fn within(&self, at: Vec2, radius: f32, visit: impl FnMut(u32, Vec2));

    /// Visits at least the nearest in sight.
    fn nearest(&self, at: Vec2, visit: impl FnMut(u32, Vec2));
}

/// A k-d tree that is built anew in each tick, as bevy_spatial does it.
#[derive(Default)]
pub struct KdTree(Option<ImmutableKdTree<f32, 2>>, Vec<(u32, Vec2)>);

impl Spatial for KdTree {
    fn update(&mut self, units: &[(u32, Vec2)]) {
        let points: Vec<_> = units.iter().map(|(_, at)| at.to_array()).collect();
        self.0 = ImmutableKdTree::new_from_slice(&points).ok().filter(|_| !units.is_empty());
        units.clone_into(&mut self.1);
    }

    fn within(&self, at: Vec2, radius: f32, mut visit: impl FnMut(u32, Vec2)) {
        let (Some(tree), at) = (&self.0, at.to_array()) else { return };
        let query = tree.query(&at).within::<SquaredEuclidean<f32>>(1.001 * radius * radius);
        query.unsorted().visit(|found| {
            let (number, at) = self.1[found.item as usize];
            visit(number, at);
        });
    }

    fn nearest(&self, at: Vec2, visit: impl FnMut(u32, Vec2)) {
        let Some(tree) = &self.0 else { return };
        let square =
            tree.query(&at.to_array()).nearest_one::<SquaredEuclidean<f32>>().execute().distance;
        // Another may be just as near, and have a lower number.
        if square <= 1.001 * VISION * VISION {
            self.within(at, square.sqrt(), visit);
        }
    }
}

/// A grid whose entries are moved.
pub struct FlatGrid {
    grid: Grid<u32, [f32; 2]>,
    /// By number, each unit's entry and whether the latest update had it.
    handles: Vec<Option<(GridHandle, bool)>>,
}

impl Default for FlatGrid {
    fn default() -> Self {
        Self { grid: Grid::new(4), handles: Vec::new() }
    }
}

impl Spatial for FlatGrid {
    fn update(&mut self, units: &[(u32, Vec2)]) {
        for &(number, at) in units {
            self.handles.resize(self.handles.len().max(number as usize + 1), None);
            let entry = self.handles[number as usize]
                .get_or_insert_with(|| (self.grid.insert(at.to_array(), number), true));
            self.grid.set_position(entry.0, at.to_array());
            entry.1 = true;
        }
        for entry in &mut self.handles {
            if let Some((gone, _)) = entry.take_if(|(_, was_seen)| !std::mem::take(was_seen)) {
                self.grid.remove(gone);
            }
        }
        self.grid.maintain();
    }

    fn within(&self, at: Vec2, radius: f32, mut visit: impl FnMut(u32, Vec2)) {
        let reach = 1.001 * radius;
        self.grid.query_aabb_visitor(
            (at - reach).to_array(),
            (at + reach).to_array(),
            |(handle, place)| {
                self.grid
                    .get(handle)
                    .into_iter()
                    .for_each(|(_, &number)| visit(number, place.into()));
            },
        );
    }

    fn nearest(&self, at: Vec2, visit: impl FnMut(u32, Vec2)) {
        self.within(at, VISION, visit);
    }
}
