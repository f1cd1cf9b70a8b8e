//! `Pose`.

use phalanx_core::math::{Rotation, Transform};
use phalanx_core::prelude::*;
use phalanx_core::units::Coordinates;

#[derive(Params)]
pub(super) struct RotationAndScale {
    /// Degrees about x, then y, and then z.
    #[param(via = Coordinates)]
    rotation: Vec3,
    /// The default is 1.
    #[param(default = 1.0)]
    scale: f32,
}

impl RotationAndScale {
    pub(super) fn at(&self, position: Vec3) -> Transform {
        Transform::at(position).rotated(rotation(self.rotation)).scaled(self.scale)
    }
}

fn rotation(degrees: Vec3) -> Rotation {
    Rotation::from_angles(degrees.map(f32::to_radians))
}

/// Lets the object be tilted, scaled and spun, along with its children. A child takes its first
/// rotation and its scale from whatever attaches it.
#[derive(Params)]
pub(super) struct Pose {
    #[param(flatten)]
    transform: RotationAndScale,
    /// Degrees a second about its own x, y and z.
    #[param(via = Coordinates)]
    spin: Vec3,
    #[param(skip)]
    step: Rotation,
}

impl Module for Pose {
    type State = ();
    type Own<'a> = &'a mut phalanx_core::Pose;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_part(phalanx_core::Pose::new(self.transform.at(Vec3::ZERO)));
        self.step = rotation(self.spin.map(|rate| setup.scale().per_second(rate)));
    }
}

impl Update for Pose {
    fn update(&self, (): &mut (), pose: Self::Own<'_>, _: &mut Context<'_>) -> Sleep {
        if self.spin == Vec3::ZERO {
            return Sleep::Forever;
        }
        // Going through an array restores the length that rounding wears away.
        pose.local.rotation = Rotation::from_array((pose.local.rotation * self.step).to_array());
        Sleep::NONE
    }
}
