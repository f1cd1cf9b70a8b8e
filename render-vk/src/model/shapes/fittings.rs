//! The parts that buildings share.

use super::mesh_builder::{MeshBuilder, Point};
use super::paint::*;

impl MeshBuilder {
    /// A concrete apron, the bones where damage shows, and the scaffolding.
    pub(super) fn site(&mut self, [length, width, height]: Point) -> &mut Self {
        let (x, y, top) = (0.5 * length, 0.5 * width, 0.7 * height);
        self.marker("Smoke01", [-0.3 * x, 0.3 * y, top])
            .marker("Smoke02", [0.3 * x, -0.3 * y, top]);
        self.marker("Fire01", [0.0, 0.0, top]);
        self.at([0.0; 3], |s| {
            s.paint(CONCRETE).slab([-x, -y, -2.0], [x, y, 0.6], 0.5);
            s.bone("Scaffold", [0.0; 3]).paint(HAZARD).both(|s| {
                for along in [-x, 0.0, x] {
                    s.drum([along, y, 0.0], 0.45, top).rod(
                        [along, 0.0, top],
                        [along, y, top],
                        0.35,
                    );
                }
                s.rod([-x, y, top], [x, y, top], 0.35);
                s.rod([-x, y, 0.0], [0.0, y, top], 0.3).rod([x, y, 0.0], [0.0, y, top], 0.3)
            })
        })
    }

    /// Walls with a team-coloured band, a ribbon of windows and a flat roof.
    pub(super) fn hall(&mut self, [x0, y0, z0]: Point, [x1, y1, z1]: Point) -> &mut Self {
        let ColorScheme { body, trim } = self.scheme;
        self.paint(body).block([x0, y0, z0], [x1, y1, z1 - 1.0]);
        self.paint(TEAM).slab([x0 - 0.5, y0 - 0.5, z1 - 1.8], [x1 + 0.5, y1 + 0.5, z1], 0.4);
        self.paint(trim).block([x0 + 1.4, y0 + 1.4, z1], [x1 - 1.4, y1 - 1.4, z1 + 0.15]);
        let panes = |from: f32, to: f32| {
            let count = ((to - from) / 5.0).floor();
            (0..count as u8).map(move |n| from + (to - from) * (f32::from(n) + 0.5) / count)
        };
        self.detail(|s| {
            s.paint(GLASS);
            for x in panes(x0, x1) {
                s.block([x - 1.5, y0 - 0.1, z1 - 5.2], [x + 1.5, y1 + 0.1, z1 - 3.0]);
            }
            for y in panes(y0, y1) {
                s.block([x0 - 0.1, y - 1.5, z1 - 5.2], [x1 + 0.1, y + 1.5, z1 - 3.0]);
            }
            s
        })
    }

    /// A vaulted shed along x, with a door at its front.
    pub(super) fn hangar(&mut self, back: f32, front: f32, half: f32, height: f32) -> &mut Self {
        let arch = |grow: f32| {
            let left = [[1.0, 0.0], [0.95, 0.45], [0.7, 0.82], [0.26, 1.0]];
            let all = left.into_iter().chain(left.into_iter().rev().map(|[y, z]| [-y, z]));
            all.map(|[y, z]| [y * (half + grow), z * (height + grow)]).collect::<Vec<_>>()
        };
        let ColorScheme { body, trim } = self.scheme;
        self.paint(body).section(&arch(0.0), back, front);
        self.paint(TEAM).section(&arch(0.5), front - 4.0, front - 0.5);
        for share in [0.02, 0.3, 0.58] {
            let x = back + share * (front - back);
            self.detail(|s| s.paint(trim).section(&arch(0.35), x, x + 1.0));
        }
        self.door([front, 0.0, 0.0], 0.5 * half, 0.66 * height)
    }

    /// A dark opening that faces +x, with a lamp over it.
    pub(super) fn door(&mut self, at: Point, half: f32, height: f32) -> &mut Self {
        self.at(at, |s| {
            s.paint(RUBBER).block([-0.5, -half, 0.0], [0.4, half, height]).detail(|s| {
                s.paint(HAZARD).block([-0.5, -half - 0.7, 0.0], [0.25, half + 0.7, height + 0.7]);
                s.paint(LAMP).block([0.0, -1.0, height + 0.9], [0.6, 1.0, height + 1.4])
            })
        })
    }

    pub(super) fn vent(&mut self, at: Point) -> &mut Self {
        self.detail(|s| {
            s.at(at, |s| {
                s.paint(STEEL).slab([-2.2, -2.2, 0.0], [2.2, 2.2, 1.8], 0.3);
                s.paint(RUBBER).drum([0.0, 0.0, 1.8], 1.5, 0.1)
            })
        })
    }

    /// A storage tank with a band of team colour.
    pub(super) fn silo(&mut self, at: Point, radius: f32, height: f32) -> &mut Self {
        self.at(at, |s| {
            let shell = [[0.0, radius], [0.88, radius], [1.0, 0.3 * radius]];
            s.paint(WHITE).lathe([0.0; 3], [0.0, 0.0, height], &shell);
            s.paint(TEAM).drum([0.0, 0.0, 0.6 * height], radius * 1.03, 0.14 * height)
        })
    }

    pub(super) fn flag(&mut self, at: Point, height: f32) -> &mut Self {
        self.at(at, |s| {
            s.paint(STEEL).drum([0.0; 3], 0.25, height);
            s.paint(TEAM).block([-6.0, -0.1, height - 4.0], [0.0, 0.1, height - 0.3])
        })
    }

    /// A wooden box with straps.
    pub(super) fn packing_case(&mut self, at: Point, side: f32, turn: f32) -> &mut Self {
        let (half, strap) = (0.5 * side, 0.06 * side);
        self.tilted(at, [0.0, 0.0, turn], |s| {
            s.paint(WOOD).slab([-half, -half, 0.0], [half, half, side], strap).detail(|s| {
                let (out, y) = (half + 0.05, 0.5 * half);
                s.both(|s| s.paint(RUST).block([-out, y, 0.0], [out, y + 2.0 * strap, side + 0.05]))
            })
        })
    }
}
