//! Godot has y up, and Phalanx has z up. A map's +y is Godot's -z.

use godot::builtin::Vector3;
use phalanx::math::Vec3;
use phalanx::snapshot::Matrix;

pub(crate) fn to_godot(point: Vec3) -> Vector3 {
    Vector3::new(point.x, point.z, -point.y)
}

pub(crate) fn from_godot(point: Vector3) -> Vec3 {
    Vec3::new(point.x, -point.z, point.y)
}

/// The same transform for a mesh that has y up. It still faces +x.
#[inline]
pub(crate) fn matrix_to_godot([x, y, z]: Matrix) -> [f32; 12] {
    [x[0], x[2], -x[1], x[3], z[0], z[2], -z[1], z[3], -y[0], -y[2], y[1], -y[3]]
}
