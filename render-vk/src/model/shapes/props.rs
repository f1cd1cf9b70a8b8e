//! Scenery, stores and remains.

use super::mesh_builder::MeshBuilder;
use super::paint::*;

const BARK: Paint = Paint::new(0x5e4630, 0);
const LEAVES: [Paint; 3] =
    [Paint::new(0x557a30, 10), Paint::new(0x6b8e38, 10), Paint::new(0x47692e, 10)];
const NEEDLES: Paint = Paint::new(0x35603c, 10);
const STONE: Paint = Paint::new(0x968f82, 15);

/// `count` points that fill a circle evenly, each with a number from 0 to 1 that looks random.
fn strewn(count: u8, radius: f32) -> impl Iterator<Item = (f32, f32, f32)> {
    (0..count).map(f32::from).map(move |n| {
        let (sin, cos) = (2.4 * n).sin_cos();
        let reach = radius * (n / f32::from(count)).sqrt();
        (reach * cos, reach * sin, (0.7 + 0.755 * n).fract())
    })
}

pub(super) fn tree(s: &mut MeshBuilder) {
    s.paint(BARK).lathe([0.0, 0.0, -1.0], [0.4, 0.0, 12.0], &[[0.0, 1.4], [1.0, 0.7]]);
    s.paint(LEAVES[1]).ball([0.0, 0.0, 18.0], [6.0; 3]);
    for ((x, y, chance), leaves) in strewn(5, 6.0).skip(1).zip(LEAVES.into_iter().cycle()) {
        s.paint(leaves).tilted([x, y, 12.0 + 3.0 * chance], [chance, x, y], |s| {
            s.ball([0.0; 3], [4.0 + chance; 3])
        });
    }
}

pub(super) fn pine(s: &mut MeshBuilder) {
    s.paint(BARK).drum([0.0, 0.0, -1.0], 1.0, 7.0).paint(NEEDLES);
    for (z, radius) in [(4.5, 7.0), (10.0, 5.6), (15.0, 4.2), (19.5, 2.8)] {
        s.lathe([0.0, 0.0, z], [0.0, 0.0, z + 9.0], &[[0.0, radius], [1.0, 0.0]]);
    }
}

pub(super) fn bush(s: &mut MeshBuilder) {
    for ((x, y, chance), leaves) in strewn(3, 2.4).zip(LEAVES) {
        s.paint(leaves).ball([x, y, 0.9], [1.5 + chance, 1.5 + chance, 1.2 + chance]);
    }
}

pub(super) fn rock(s: &mut MeshBuilder) {
    s.paint(STONE).tilted([0.0, 0.0, 1.6], [0.5, 0.3, 0.0], |s| s.ball([0.0; 3], [4.6, 3.6, 3.4]));
    s.detail(|s| {
        s.tilted([3.6, -2.6, 0.5], [1.0, 0.2, 1.0], |s| s.ball([0.0; 3], [2.2, 1.6, 1.8]))
    });
}

pub(super) fn supply_pile(s: &mut MeshBuilder) {
    for (x, y, chance) in strewn(11, 18.0) {
        s.packing_case([x, y, 0.0], 7.5, 3.0 * chance);
        if x.hypot(y) < 10.0 {
            s.packing_case([x, y, 7.5], 6.0, 5.0 * chance);
        }
    }
}

pub(super) fn packing_case(s: &mut MeshBuilder) {
    s.packing_case([0.0; 3], 6.0, 0.0);
}

pub(super) fn mine(s: &mut MeshBuilder) {
    s.paint(GUNMETAL).lathe([0.0; 3], [0.0, 0.0, 0.9], &[[0.0, 2.2], [1.0, 1.7]]);
    s.paint(TEAM).drum([0.0, 0.0, 0.9], 0.8, 0.3);
}

pub(super) fn rubble(s: &mut MeshBuilder) {
    s.marker("Smoke01", [0.0, 0.0, 4.0]).marker("Fire01", [5.0, -4.0, 3.0]);
    s.paint(SOOT).lathe([0.0; 3], [0.0, 0.0, 3.0], &[[0.0, 19.0], [1.0, 9.0]]);
    s.paint(CONCRETE).profile(&[[-17.0, 0.0], [-2.0, 0.0], [-9.0, 5.0], [-17.0, 8.0]], 15.0, 16.5);
    s.section(&[[16.5, 0.0], [3.0, 0.0], [16.5, 8.0]], -18.0, -16.5);
    for ((x, y, chance), paint) in
        strewn(16, 17.0).zip([CONCRETE, ASPHALT, RUST].into_iter().cycle())
    {
        s.paint(paint).tilted([x, y, 1.5], [chance - 0.5, 0.4, x], |s| {
            s.block([-2.0 - 2.0 * chance, -2.0, -1.0], [2.0, 2.0, 1.0 + chance])
        });
    }
}

pub(super) fn hull_plate(s: &mut MeshBuilder) {
    s.paint(SOOT).plate(&[[-1.8, -1.0], [1.2, -1.4], [2.0, 0.6], [-0.8, 1.3]], 0.0, 0.4);
    s.paint(RUST).block([-1.0, -0.2, 0.4], [1.2, 0.2, 0.8]);
}

pub(super) fn road_wheel(s: &mut MeshBuilder) {
    s.paint(RUBBER).drum([0.0; 3], 1.4, 0.8).paint(RUST).drum([0.0, 0.0, -0.1], 0.8, 1.0);
}

/// A length of road along x, which is at a height of 3.
pub(super) fn bridge_span(s: &mut MeshBuilder) {
    s.paint(ASPHALT).block([-20.0, -20.0, 0.0], [20.0, 20.0, 3.0]);
    s.paint(WHITE).block([-8.0, -0.5, 3.0], [8.0, 0.5, 3.1]);
    s.both(|s| {
        s.paint(CONCRETE).block([-20.0, 20.0, -1.0], [20.0, 22.0, 6.0]);
        s.block([-1.5, 19.6, -1.0], [1.5, 22.6, 8.0])
    });
}

pub(super) fn bridge_pier(s: &mut MeshBuilder) {
    s.paint(CONCRETE).block([-4.0, -24.0, 0.0], [4.0, 24.0, 40.0]);
}
