//! The viewer's camera, which circles a point on the ground.

use glam::{Vec2, Vec3};
use phalanx_render_vk::frame::Camera;
use phalanx_snapshot::{Ground, Object, Snapshot};

use super::options::CameraArgument;

const NEAREST: f32 = 20.0;
const PITCHES: [f32; 2] = [0.2, 1.55];
/// Armies that need the camera further away than this are shown in part.
const WIDEST_OPENING: f32 = 1100.0;
const CLOSE_OPENING: f32 = 440.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Orbit {
    pub(super) target: Vec2,
    pub(super) distance: f32,
    yaw: f32,
    pitch: f32,
}

impl Orbit {
    /// Shows all units if they fit, and otherwise a front near their middle.
    pub(super) fn opening(
        snapshot: &Snapshot,
        asked: Option<&CameraArgument>,
        size: [u32; 2],
    ) -> Self {
        let owned = || snapshot.objects().filter(|object| object.team().0 != 0);
        let cast: Vec<_> =
            if owned().next().is_some() { owned().collect() } else { snapshot.objects().collect() };
        let corners = cast.iter().map(|object| [object.position().truncate(); 2]);
        let bounds = corners.reduce(|[a, b], [c, d]| [a.min(c), b.max(d)]);
        let [low, high] =
            bounds.or(snapshot.ground.as_deref().map(Ground::bounds)).unwrap_or_default();

        let span = (high - low + 80.0) / Vec2::new(size[0] as f32 / size[1] as f32, 1.1);
        let distance = (1.9 * span.max_element()).max(180.0);
        let mut orbit = Self { target: low.midpoint(high), distance, yaw: 1.4, pitch: 0.8 };
        if distance > WIDEST_OPENING {
            orbit.target = front(snapshot, &cast, orbit.target).unwrap_or(orbit.target);
            orbit.distance = CLOSE_OPENING;
        }
        if let Some(CameraArgument(numbers)) = asked {
            let degrees = |index: usize| numbers.get(index).map(|angle| angle.to_radians());
            orbit.target = Vec2::from_slice(numbers);
            orbit.distance = numbers.get(2).copied().unwrap_or(orbit.distance);
            (orbit.yaw, orbit.pitch) =
                (degrees(3).unwrap_or(orbit.yaw), degrees(4).unwrap_or(orbit.pitch));
        }
        orbit
    }

    /// Brings it back within its limits first.
    pub(super) fn camera(&mut self, ground: Option<&Ground>) -> Camera {
        let [low, high] = ground.map_or([Vec2::splat(-1e4), Vec2::splat(1e4)], Ground::bounds);
        self.target = self.target.max(low).min(high);
        self.distance = self.distance.min(3.0 * low.distance(high) + 1000.0).max(NEAREST);
        self.pitch = self.pitch.clamp(PITCHES[0], PITCHES[1]);
        let height = ground.map_or(0.0, |ground| ground.height(self.target));
        Camera::orbit(self.target.extend(height), self.distance, self.yaw, self.pitch)
    }

    /// Moves to the right and ahead, by shares of its distance.
    pub(super) fn pan(&mut self, by: Vec2) {
        self.target += (-Vec2::from_angle(self.yaw).perp()).rotate(by) * self.distance;
    }

    /// Turns to the left and tilts down, by radians.
    pub(super) fn turn(&mut self, by: Vec2) {
        self.yaw += by.x;
        self.pitch += by.y;
    }

    /// Multiplies its distance. Coming closer, it keeps a point where it is in the picture.
    pub(super) fn zoom(&mut self, factor: f32, towards: Option<Vec2>) {
        let factor = factor.max(NEAREST / self.distance);
        self.distance *= factor;
        if let Some(point) = towards.filter(|_| factor < 1.0) {
            self.target = point.lerp(self.target, factor);
        }
    }
}

/// The middle of the gap between enemies that is nearest to a point. A player who sees no enemy
/// gets the nearest object.
fn front(snapshot: &Snapshot, cast: &[Object<'_>], near: Vec2) -> Option<Vec2> {
    let alliance =
        |it: &Object<'_>| snapshot.teams.get(usize::from(it.team().0)).map(|it| it.alliance);
    let nearest = |to: Vec3, enemy_of: Option<Option<u32>>| {
        let distance = |object: &Object<'_>| object.position().distance_squared(to);
        let eligible = cast.iter().filter(|object| Some(alliance(object)) != enemy_of);
        eligible.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    let foe = |of: &Object<'_>| nearest(of.position(), Some(alliance(of)));
    let first = nearest(near.extend(0.0), None)?;
    let pair = foe(first).and_then(|enemy| Some([enemy.position(), foe(enemy)?.position()]));
    let gap = pair.filter(|[a, b]| a.distance(*b) < CLOSE_OPENING);
    Some(gap.map_or(first.position(), |[a, b]| a.midpoint(b)).truncate())
}

/// The lowest and the highest corner of the part of the map that is in the picture, short of the horizon.
pub(super) fn area_in_view(camera: &Camera, size: Vec2, ground: Option<&Ground>) -> [Vec2; 2] {
    let (middle, reach) = (camera.target.truncate(), 2.5 * camera.distance());
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| {
        let far = || {
            middle + camera.ray(corner * size, size).truncate().normalize_or_zero() * 2.0 * reach
        };
        let at = ground_under(camera, corner * size, size, ground).unwrap_or_else(far);
        at.clamp(middle - reach, middle + reach)
    });
    // Lower ground between the corners shows more, and the camera may move before the answer comes.
    let margin = 0.1 * camera.distance();
    let area = [
        corners.into_iter().fold(middle, Vec2::min) - margin,
        corners.into_iter().fold(middle, Vec2::max) + margin,
    ];
    ground.map(Ground::bounds).map_or(area, |[low, high]| area.map(|it| it.max(low).min(high)))
}

/// Where the ray through a pixel meets the ground, unless it points at the sky.
pub(super) fn ground_under(
    camera: &Camera,
    pixel: Vec2,
    size: Vec2,
    ground: Option<&Ground>,
) -> Option<Vec2> {
    let ray = camera.ray(pixel, size);
    let at_height = |height: f32| (camera.eye + ray * (height - camera.eye.z) / ray.z).truncate();
    // Halving each correction keeps the search from swinging on a steep slope.
    let refine =
        |height: f32, _| ground.map_or(0.0, |it| height.midpoint(it.height(at_height(height))));
    (ray.z < -1e-3).then(|| at_height((0..12).fold(camera.target.z, refine)))
}
