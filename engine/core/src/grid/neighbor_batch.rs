//! Repulsion at many points. Rows are kept in map order, so eight in a row are mostly close. Those
//! share one search, and each takes a lane.

use super::kernels::{Repulsion, TOO_LARGE};
use super::{Grid, Probe, Tag};
use crate::base::Position;
use crate::base::math::{IVec2, Vec2};
use crate::base::vector::{Kernel, LANES, Vector, set_lanes};

/// With more cells or entries around them than this, the points are searched one by one.
const MOST: usize = 64;

/// [`Repulsion`] from everything, at each point.
pub(super) struct Repulsions<'a> {
    pub(super) grid: &'a Grid,
    pub(super) points: &'a [Position],
    pub(super) radius: f32,
    pub(super) strength: f32,
    pub(super) pushes: &'a mut [IVec2],
}

impl Kernel for Repulsions<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { grid, points, radius, strength, pushes } = self;
        let radius = Probe::new(Vec2::ZERO, radius).radius;
        let every_term_fits = (radius * radius * radius * strength).abs() < TOO_LARGE / 2.0;
        let mut batch = NeighborBatch { x: [0; _], y: [0; _], len: 0 };
        for (points, pushes) in points.chunks(LANES).zip(pushes.chunks_mut(LANES)) {
            if let Some(points) = points.as_array().filter(|_| every_term_fits)
                && batch.gather::<V>(grid, points, radius)
            {
                let sums = batch.repel::<V>(points, radius, strength);
                pushes.iter_mut().zip(sums).for_each(|(push, sum)| *push = sum);
                continue;
            }
            for (point, push) in points.iter().zip(pushes) {
                *push = Repulsion(grid, &Probe::new(point.xy(), radius), strength).run::<V>();
            }
        }
    }
}

/// The entries around some points, with room to write a whole vector's worth past the last.
struct NeighborBatch {
    x: [u32; MOST + LANES],
    y: [u32; MOST + LANES],
    len: usize,
}

impl NeighborBatch {
    /// Takes what is in the box around the points' circles, and tells whether all of it fitted.
    #[inline(always)]
    fn gather<V: Vector>(&mut self, grid: &Grid, points: &[Position; LANES], radius: f32) -> bool {
        let (mut low, mut high, mut sum) = (Vec2::MAX, Vec2::MIN, Vec2::ZERO);
        for point in points {
            (low, high, sum) = (low.min(point.xy()), high.max(point.xy()), sum + point.xy());
        }
        // The margin outweighs rounding, so that the exact test alone decides what pushes.
        let reach = (low.abs().max(high.abs()) + radius) * 1e-6 + radius;
        let (low, high) = (low - reach, high + reach);
        let (lines, columns) = grid.layout.fine().between(low, high);
        if !sum.is_finite() || lines.len() * columns.len() > MOST {
            return false;
        }
        self.len = 0;
        for layer in grid.filled_layers() {
            let (lines, columns) = layer.cells.between(low, high);
            for line in lines {
                let (band, first) = layer.cells.start_of(line);
                let cells = first + columns.start..first + columns.end;
                for block in layer.bands[band].blocks(cells, None) {
                    if self.len > MOST {
                        return false;
                    }
                    let (x, y) = (V::load(block.x), V::load(block.y));
                    let across = V::float(low.x).le_floats(x).and(x.le_floats(V::float(high.x)));
                    let along = V::float(low.y).le_floats(y).and(y.le_floats(V::float(high.y)));
                    let open = V::load(block.tag).and(V::int(Tag::ENCLOSED)).eq_ints(V::int(0));
                    let (lanes, count) = set_lanes(across.and(along).and(open));
                    self.x[self.len..][..LANES].copy_from_slice(&x.pick(lanes).store());
                    self.y[self.len..][..LANES].copy_from_slice(&y.pick(lanes).store());
                    self.len += count;
                }
            }
        }
        true
    }

    #[inline(always)]
    fn repel<V: Vector>(
        &self,
        points: &[Position; LANES],
        radius: f32,
        strength: f32,
    ) -> [IVec2; LANES] {
        let (mut xs, mut ys) = ([0; LANES], [0; LANES]);
        for (lane, Position(point)) in points.iter().enumerate() {
            (xs[lane], ys[lane]) = (point.x.to_bits(), point.y.to_bits());
        }
        // Offsets point at the other object, and the push points away.
        let (reach_squared, strength) = (V::float(radius * radius), V::float(-strength));
        let (mut x, mut y) = (V::int(0), V::int(0));
        for (&other_x, &other_y) in self.x[..self.len].iter().zip(&self.y) {
            let dx = V::int(other_x).sub_floats(V::load(xs));
            let dy = V::int(other_y).sub_floats(V::load(ys));
            let square = dx.mul_floats(dx).add_floats(dy.mul_floats(dy));
            let weight = reach_squared.sub_floats(square).mul_floats(strength);
            let matches = square.le_floats(reach_squared);
            x = x.add_ints(dx.mul_floats(weight).truncate().and(matches));
            y = y.add_ints(dy.mul_floats(weight).truncate().and(matches));
        }
        let (x, y) = (x.store(), y.store());
        std::array::from_fn(|lane| IVec2::new(x[lane].cast_signed(), y[lane].cast_signed()))
    }
}
