//! The solids that models are assembled from.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::mesh_builder::{MeshBuilder, Point};
use super::paint::FLASH;

impl MeshBuilder {
    /// A box between two corners.
    pub(super) fn block(&mut self, [x0, y0, z0]: Point, [x1, y1, z1]: Point) -> &mut Self {
        self.plate(&[[x0, y0], [x1, y0], [x1, y1], [x0, y1]], z0, z1)
    }

    /// A box whose upright and upper edges are cut off.
    pub(super) fn slab(&mut self, min: Point, max: Point, bevel: f32) -> &mut Self {
        if !self.near {
            return self.block(min, max);
        }
        let ([x0, y0, z0], [x1, y1, z1]) = (min, max);
        let half = 0.5 * (y1 - y0);
        let top = [x0 + bevel, x1 - bevel, half - bevel, z1];
        let floors = [[x0, x1, half, z0], [x0, x1, half, z1 - bevel], top];
        self.at([0.0, y0 + half, 0.0], |s| s.stack(&floors, bevel))
    }

    /// A solid through level rectangles, each given as back, front, half its width and height.
    pub(super) fn stack(&mut self, floors: &[[f32; 4]], corner: f32) -> &mut Self {
        let cut = self.near && corner > 0.0;
        let ring = |&[back, front, half, z]: &[f32; 4]| {
            let c = corner.min(0.9 * half);
            let left = match cut {
                true => {
                    vec![[front, half - c], [front - c, half], [back + c, half], [back, half - c]]
                }
                false => vec![[front, half], [back, half]],
            };
            let right = left.iter().rev().map(|&[x, y]| [x, -y]);
            left.iter().copied().chain(right).map(|[x, y]| Vec3::new(x, y, z)).collect()
        };
        self.loft(&floors.iter().map(ring).collect::<Vec<_>>())
    }

    /// An outline in x and y, between two heights.
    pub(super) fn plate(&mut self, outline: &[[f32; 2]], z0: f32, z1: f32) -> &mut Self {
        self.loft(&[z0, z1].map(|z| outline.iter().map(|&[x, y]| Vec3::new(x, y, z)).collect()))
    }

    /// An outline in x and z, between two values of y.
    pub(super) fn profile(&mut self, outline: &[[f32; 2]], y0: f32, y1: f32) -> &mut Self {
        self.loft(&[y0, y1].map(|y| outline.iter().map(|&[x, z]| Vec3::new(x, y, z)).collect()))
    }

    /// An outline in y and z, between two values of x.
    pub(super) fn section(&mut self, outline: &[[f32; 2]], x0: f32, x1: f32) -> &mut Self {
        self.loft(&[x0, x1].map(|x| outline.iter().map(|&[y, z]| Vec3::new(x, y, z)).collect()))
    }

    /// A round solid, where each stop is a share of the way and a radius.
    pub(super) fn lathe(&mut self, from: Point, to: Point, stops: &[[f32; 2]]) -> &mut Self {
        let (from, along) = (Vec3::from(from), Vec3::from(to) - Vec3::from(from));
        let (across, up) = along.normalize().any_orthonormal_pair();
        let widest = stops.iter().map(|stop| stop[1]).fold(0.0, f32::max);
        let sides = match self.near {
            true => (5.0 + 2.0 * widest.sqrt()).round() as u8,
            false => 4 + 2 * u8::from(widest > 3.0),
        };
        let ring = |&[share, radius]: &[f32; 2]| {
            let spokes =
                (0..sides).map(|n| Vec2::from_angle(TAU * f32::from(n) / f32::from(sides)));
            spokes.map(|at| from + along * share + (across * at.x + up * at.y) * radius).collect()
        };
        self.loft(&stops.iter().map(ring).collect::<Vec<_>>())
    }

    pub(super) fn rod(&mut self, from: Point, to: Point, radius: f32) -> &mut Self {
        self.lathe(from, to, &[[0.0, radius], [1.0, radius]])
    }

    /// An upright cylinder.
    pub(super) fn drum(&mut self, [x, y, z]: Point, radius: f32, height: f32) -> &mut Self {
        self.rod([x, y, z], [x, y, z + height], radius)
    }

    /// An ellipsoid.
    pub(super) fn ball(&mut self, centre: Point, radii: Point) -> &mut Self {
        let stops: &[_] = match self.near {
            true => &[[0.0, 0.35], [0.25, 0.9], [0.55, 1.0], [0.85, 0.72], [1.0, 0.25]],
            false => &[[0.0, 0.6], [0.5, 1.1], [1.0, 0.5]],
        };
        let place =
            Affine3A::from_scale_rotation_translation(radii.into(), Quat::IDENTITY, centre.into());
        self.within(place, |s| s.lathe([0.0, 0.0, -1.0], [0.0, 0.0, 1.0], stops))
    }

    /// The bones `MuzzleNN` and `FlashNN`, and a tongue of flame along +x.
    pub(super) fn muzzle(&mut self, number: u8, at: Point, length: f32) -> &mut Self {
        self.at(at, |s| {
            s.marker(&format!("Muzzle{number:02}"), [0.0; 3]);
            s.bone(&format!("Flash{number:02}"), [0.0; 3]).paint(FLASH);
            s.lathe([0.0; 3], [length, 0.0, 0.0], &[[0.0, 0.0], [0.3, 0.2 * length], [1.0, 0.0]])
        })
    }
}
