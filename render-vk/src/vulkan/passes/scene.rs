//! What every pass knows about the frame.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};

use super::lights::Lights;
use super::{Fog, Land};
use crate::frame::{Camera, Frame};
use crate::vulkan::quality::Settings;

/// The twin of `Scene` in `scene.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Scene {
    view_projection: [f32; 16],
    sun_projection: [f32; 16],
    pub sides: [[f32; 4]; 4],
    pub eye: [f32; 3],
    time: f32,
    right: [f32; 3],
    pub focal_length: f32,
    up: [f32; 3],
    pub distance: f32,
    sun_direction: [f32; 3],
    sun_reach: f32,
    sun_color: [f32; 3],
    pub lamps: u32,
    sky: [f32; 4],
    pub haze: [f32; 4],
    size: [f32; 2],
    ground_min: [f32; 2],
    ground_step: [f32; 2],
    fog_extent: [f32; 2],
    drawn_size: [f32; 2],
    padding: [f32; 2],
    lights: Lights,
}

impl Scene {
    pub(super) fn new(
        frame: &Frame,
        land: &Land,
        fog: &Fog,
        size: [u32; 2],
        settings: &Settings,
    ) -> Self {
        let drawn_size = settings.drawn_size(size).map(|pixels| pixels as f32);
        let Frame { camera, sun, .. } = frame;
        let size = Vec2::from(size.map(|pixels| pixels as f32));
        let view_projection = camera.view_projection(size);
        let [x, y, w] = [0, 1, 3].map(|row| view_projection.row(row));
        let [right, up, _] = camera.axes();
        let sun_direction = sun.direction.normalize_or(Vec3::Z);
        let (centre, sun_reach) = land_in_view(camera, size);
        let (lights, lamps) = Lights::choose(&frame.lights, camera, size);
        Self {
            view_projection: view_projection.to_cols_array(),
            sun_projection: sun_projection(sun_direction, centre, sun_reach, settings.shadow_size)
                .to_cols_array(),
            sides: [w + x, w - x, w + y, w - y]
                .map(|plane| (plane / plane.truncate().length()).into()),
            eye: camera.eye.into(),
            time: frame.time,
            right: right.into(),
            focal_length: camera.focal_length(size),
            up: up.into(),
            distance: camera.distance(),
            sun_direction: sun_direction.into(),
            sun_reach,
            sun_color: sun.color.into(),
            lamps: if settings.has_lamp_shadows { lamps } else { 0 },
            sky: sun.sky.extend(0.0).into(),
            haze: (0.85 * sun.sky + 0.12 * sun.color).extend(1.0).into(),
            size: size.into(),
            ground_min: land.min.into(),
            ground_step: land.step.into(),
            fog_extent: fog.extent,
            drawn_size,
            padding: [0.0; 2],
            lights,
        }
    }
}

/// The centre and radius of a sphere around the land that is in view and not too far away.
fn land_in_view(camera: &Camera, size: Vec2) -> (Vec3, f32) {
    let (height, farthest) = ((camera.eye.z - camera.target.z).abs(), 2.8 * camera.distance());
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| {
        let ray = camera.ray(corner * size, size);
        let point = camera.eye + ray * (height / (-ray.z).max(1e-6)).min(farthest);
        point.with_z(camera.target.z)
    });
    let centre = corners.iter().sum::<Vec3>() / 4.0;
    let radius = corners.iter().map(|corner| corner.distance(centre)).fold(1.0, f32::max);
    // In steps, so that the shadows' edges do not crawl all through a zoom.
    (centre, ((4.0 * (1.05 * radius).log2()).ceil() / 4.0).exp2())
}

/// Looks at a sphere from the sun. It moves by whole texels, so that panning leaves shadows still.
fn sun_projection(to_sun: Vec3, centre: Vec3, radius: f32, texels: u32) -> Mat4 {
    let (right, up) = to_sun.any_orthonormal_pair();
    let texel = 2.0 * radius / texels as f32;
    let across = |axis: Vec3| axis.extend(-(axis.dot(centre) / texel).round() * texel) / radius;
    // Deep enough for aircraft high above the view.
    let depth = to_sun.extend(-to_sun.dot(centre)) / (4.0 * radius + 2000.0) + 0.5 * Vec4::W;
    Mat4::from_cols(across(right), across(up), depth, Vec4::W).transpose()
}
