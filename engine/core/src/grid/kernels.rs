//! Searches, as vector code over the blocks near a probe.

use std::ops::ControlFlow;

use super::band::Block;
use super::{Grid, Probe, Tag};
use crate::base::math::{IVec2, Vec2};
use crate::base::vector::{Kernel, LANES, Vector, set_lanes};

/// An entry that matches a probe.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub(crate) offset: Vec2,
    pub(crate) radius: f32,
    pub(crate) tag: Tag,
    pub(crate) slot: u32,
}

/// One block's entries, measured from a probe's centre.
struct Measured<V> {
    dx: V,
    dy: V,
    square: V,
    reach_squared: V,
    matches: V,
}

/// A probe in every lane.
struct Lens<V> {
    x: V,
    y: V,
    radius: V,
    /// All bits if entries' own radii count.
    to_edges: V,
    spared: V,
    required: [V; 2],
    excluded: [V; 2],
}

impl<V: Vector> Lens<V> {
    #[inline(always)]
    fn new(probe: &Probe, radius: f32) -> Self {
        Self {
            x: V::float(probe.center.x),
            y: V::float(probe.center.y),
            radius: V::float(radius),
            to_edges: V::int(if probe.to_edges { u32::MAX } else { 0 }),
            spared: V::int(probe.spared),
            required: [V::int(probe.required.0), V::int(probe.required.1)],
            excluded: [V::int(probe.excluded.0), V::int(probe.excluded.1)],
        }
    }

    /// A block's other entries are farther than any reach, so no lane needs masking.
    #[inline(always)]
    fn measure(&self, block: &Block) -> Measured<V> {
        let (dx, dy) = (V::load(block.x).sub_floats(self.x), V::load(block.y).sub_floats(self.y));
        let square = dx.mul_floats(dx).add_floats(dy.mul_floats(dy));
        let reach = self.radius.add_floats(V::load(block.radius).and(self.to_edges));
        let reach_squared = reach.mul_floats(reach);
        let tags = V::load(block.tag);
        let wanted = tags.and(self.required[0]).eq_ints(self.required[1]);
        let unwanted = tags
            .and(self.excluded[0])
            .eq_ints(self.excluded[1])
            .or(V::load(block.slot).eq_ints(self.spared));
        let matches = square.le_floats(reach_squared).and(wanted).without(unwanted);
        Measured { dx, dy, square, reach_squared, matches }
    }
}

/// Runs the body on each block that may hold a match. A closure might not be inlined.
macro_rules! for_each_block {
    ($block:ident near $probe:expr, through $lens:ident, in $grid:expr, $body:block) => {
        let (grid, probe) = ($grid, $probe);
        for layer in grid.filled_layers() {
            if !probe.may_match(layer.tags) {
                continue;
            }
            let radius =
                probe.radius + if probe.to_spheres { 1.001 * layer.largest_bulge } else { 0.0 };
            let $lens = Lens::<V>::new(probe, radius);
            let reach = radius + if probe.to_edges { layer.largest_radius } else { 0.0 };
            let (lines, columns) = layer.cells.around(probe.center, reach);
            for line in lines {
                let (band, first) = layer.cells.start_of(line);
                let cells = first + columns.start..first + columns.end;
                for $block in layer.bands[band].blocks(cells, probe.excluded_side()) $body
            }
        }
    };
}

/// Visits the matches in no particular order, until told to stop.
pub(super) struct Each<'a, F>(pub(super) &'a Grid, pub(super) &'a Probe, pub(super) F);

impl<F: FnMut(Found) -> ControlFlow<()>> Kernel for Each<'_, F> {
    type Output = ControlFlow<()>;

    #[inline(always)]
    fn run<V: Vector>(self) -> ControlFlow<()> {
        let Self(grid, probe, mut visit) = self;

        for_each_block!(block near probe, through lens, in grid, {
            let mut matches = lens.measure(block).matches.bits();
            while matches != 0 {
                let lane = matches.trailing_zeros() as usize % block.x.len();
                matches &= matches - 1;
                let at = Vec2::new(f32::from_bits(block.x[lane]), f32::from_bits(block.y[lane]));
                let (radius, tag) = (f32::from_bits(block.radius[lane]), Tag(block.tag[lane]));
                visit(Found { offset: at - probe.center, radius, tag, slot: block.slot[lane] })?;
            }
        });
        ControlFlow::Continue(())
    }
}

/// Hands over all matches in no particular order, many at a time, as their slots and the bits of their
/// squared distances. Unlike [`Each`], it has no branch that depends on what matches.
pub(super) struct Collect<'a>(
    pub(super) &'a Grid,
    pub(super) &'a Probe,
    pub(super) &'a mut dyn FnMut(&[u32], &[u32]),
);

impl Kernel for Collect<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        const BATCH: usize = 56;
        let Self(grid, probe, take) = self;
        let (mut slots, mut squares, mut count) = ([0; BATCH + LANES], [0; BATCH + LANES], 0);
        for_each_block!(block near probe, through lens, in grid, {
            let Measured { square, matches, .. } = lens.measure(block);
            let (lanes, found) = set_lanes(matches);
            slots[count..][..LANES].copy_from_slice(&V::load(block.slot).pick(lanes).store());
            squares[count..][..LANES].copy_from_slice(&square.pick(lanes).store());
            count += found;
            if count > BATCH {
                take(&slots[..count], &squares[..count]);
                count = 0;
            }
        });
        take(&slots[..count], &squares[..count]);
    }
}

/// The slot of the nearest match, or the lowest among equals.
pub(super) struct Nearest<'a>(pub(super) &'a Grid, pub(super) &'a Probe);

impl Kernel for Nearest<'_> {
    type Output = Option<u32>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<u32> {
        // Floats that are not negative are ordered like their bits.
        const NONE: u32 = i32::MAX as u32;

        let (mut squares, mut slots) = (V::int(NONE), V::int(0));
        for_each_block!(block near self.1, through lens, in self.0, {
            let (Measured { square, matches, .. }, slot) = (lens.measure(block), V::load(block.slot));
            let wins_tie = square.eq_ints(squares).and(slot.lt_ints(slots));
            let better = matches.and(square.lt_ints(squares).or(wins_tie));
            (squares, slots) = (better.select(square, squares), better.select(slot, slots));
        });
        let least = squares.store().into_iter().fold(NONE, u32::min);
        let tied = squares.eq_ints(V::int(least)).select(slots, V::int(u32::MAX));
        (least < NONE).then_some(tied.store().into_iter().fold(u32::MAX, u32::min))
    }
}

/// A term of [`Repulsion`] this large or larger is left out, since CPUs convert it differently.
pub(super) const TOO_LARGE: f32 = 2_147_483_648.0;

/// The wrapping sum of each match's push, which falls to nothing at the edge of the reach.
pub(super) struct Repulsion<'a>(pub(super) &'a Grid, pub(super) &'a Probe, pub(super) f32);

impl Kernel for Repulsion<'_> {
    type Output = IVec2;

    #[inline(always)]
    fn run<V: Vector>(self) -> IVec2 {
        #[inline(always)]
        fn term<V: Vector>(offset: V, weight: V, matches: V) -> V {
            let push = offset.mul_floats(weight);
            let fits = push.without(V::float(-0.0)).lt_ints(V::float(TOO_LARGE));
            push.truncate().and(matches).and(fits)
        }
        // Offsets point at the other object, and the push points away.
        let strength = V::float(-self.2);
        let (mut x, mut y) = (V::int(0), V::int(0));
        for_each_block!(block near self.1, through lens, in self.0, {
            let Measured { dx, dy, square, reach_squared, matches } = lens.measure(block);
            let weight = reach_squared.sub_floats(square).mul_floats(strength);
            (x, y) = (x.add_ints(term(dx, weight, matches)), y.add_ints(term(dy, weight, matches)));
        });
        let x = x.store().into_iter().fold(0, u32::wrapping_add);
        let y = y.store().into_iter().fold(0, u32::wrapping_add);
        IVec2::new(x.cast_signed(), y.cast_signed())
    }
}

impl Found {
    /// One term of [`Repulsion`], for matches that are visited one by one.
    pub(crate) fn repulsion(&self, probe: &Probe, strength: f32) -> IVec2 {
        let reach = probe.radius + if probe.to_edges { self.radius } else { 0.0 };
        let push = self.offset * ((reach * reach - self.offset.length_squared()) * -strength);
        IVec2::from_array(
            push.to_array().map(|each| if each.abs() < TOO_LARGE { each as i32 } else { 0 }),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::base::vector::run_everywhere;
    use crate::base::{Geometry, Random};
    use crate::grid::neighbor_batch::Repulsions;
    use crate::prelude::*;

    /// What [`Each`] visits, as a value to compare.
    struct Slots<'a>(&'a Grid, &'a Probe);

    impl Kernel for Slots<'_> {
        type Output = Vec<u32>;

        #[inline(always)]
        fn run<V: Vector>(self) -> Vec<u32> {
            let mut slots = Vec::new();
            let note = |found: Found| {
                slots.push(found.slot);
                ControlFlow::Continue(())
            };
            let _ = Each(self.0, self.1, note).run::<V>();
            slots
        }
    }

    /// What [`Repulsions`] writes.
    struct Pushes<'a>(&'a Grid, [Position; 19], f32);

    impl Kernel for Pushes<'_> {
        type Output = [IVec2; 19];

        #[inline(always)]
        fn run<V: Vector>(self) -> Self::Output {
            let (Self(grid, points, strength), mut pushes) = (self, [IVec2::MAX; 19]);
            Repulsions { grid, points: &points, radius: 12.0, strength, pushes: &mut pushes }
                .run::<V>();
            pushes
        }
    }

    #[test]
    fn every_width_gives_the_same_bits() {
        let mut registry = Registry::new();
        registry.template("Small", |setup| setup.set_geometry(Geometry::sphere(2.0)));
        registry.template("Large", |setup| setup.set_geometry(Geometry::sphere(30.0)));
        registry.template("Vast", |setup| setup.set_geometry(Geometry::sphere(90.0)));
        let content = registry.load(&[]);
        let settings = Settings::default().map_size(Vec2::splat(500.0));
        let mut simulation = Simulation::new(content, settings).unwrap();
        let team = simulation.add_team("blue", 1).unwrap();
        let random = RefCell::new(Random::keyed(&[5]));
        // Whole coordinates make many ties.
        let place = || {
            Vec2::from_array([(); 2].map(|()| random.borrow_mut().below(130) as f32 * 4.0 - 10.0))
        };
        let spawn = |n: u32| {
            let at = place();
            let spawn = Spawn::new(
                Id::from_index(if n.is_multiple_of(101) { 2 } else { n % 2 }),
                at.extend(0.0),
            );
            // One side holds each flank, and they mingle between.
            if at.x + (n % 100) as f32 > 300.0 { spawn.team(team) } else { spawn }
        };
        simulation.spawn_all((0..3000).map(spawn)).unwrap();

        let grid = simulation.view().grid();
        let mut matches = 0;
        for round in 0..400u32 {
            let mut probe = Probe::new(place(), (round % 40) as f32);
            probe.to_edges = round % 2 == 0;
            let (mut strangers, side) = (Vec::new(), (round % 3) as u8);
            let _ = grid.each(&probe, |it| {
                strangers.extend((it.tag.side() != side).then_some(it.slot));
                ControlFlow::Continue(())
            });
            probe.exclude_side(side);
            let found = run_everywhere(|| Slots(grid, &probe));
            assert_eq!(found, strangers);
            assert_eq!(run_everywhere(|| Nearest(grid, &probe)).is_some(), !found.is_empty());
            for strength in [3.7, 1e5, f32::NAN] {
                let mut sum = IVec2::ZERO;
                let _ = grid.each(&probe, |found| {
                    sum = sum.wrapping_add(found.repulsion(&probe, strength));
                    ControlFlow::Continue(())
                });
                assert_eq!(run_everywhere(|| Repulsion(grid, &probe, strength)), sum);
            }
            matches += found.len();
        }
        assert!(matches > 5000);

        for (round, strength) in (0..300u16).zip([3.7, -900.0, 1e7].into_iter().cycle()) {
            let (first, spread) = (place(), f32::from((round % 10).pow(3)) / 1000.0);
            let mut points = [(); 19].map(|()| Position(first.lerp(place(), spread).extend(0.0)));
            points[12].0.x *= [1.0, f32::NAN][usize::from(round % 7 == 0)];
            let expected = points.map(|at| grid.repulsion(&Probe::new(at.xy(), 12.0), strength));
            assert_eq!(run_everywhere(|| Pushes(grid, points, strength)), expected);
        }
    }
}
