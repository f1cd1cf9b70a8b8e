//! Picks the point lights that matter, and finds the part of the picture that each can reach.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::frame::{Camera, Light};

const MAX_LIGHTS: usize = 128;
/// The most lights that cast shadows.
pub(super) const MAX_LAMPS: usize = 4;
const STRIPS: usize = 32;

/// The end of `Scene` in `scene.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Lights {
    /// For each column and then each row of the picture, a bit for each light that reaches it.
    strips: [[[u32; MAX_LIGHTS / 32]; STRIPS]; 2],
    /// Position and radius, and then colour.
    lights: [[[f32; 4]; 2]; MAX_LIGHTS],
}

impl Lights {
    /// The lights in view that are nearest to the camera's target, and how many of the first ones
    /// cast shadows.
    pub(super) fn choose(all: &[Light], camera: &Camera, size: Vec2) -> (Self, u32) {
        let view =
            View { eye: camera.eye, axes: camera.axes(), zoom: camera.focal_length(size) / size };
        let lit =
            all.iter().filter(|light| light.color.is_finite() && light.color.max_element() > 0.0);
        let mut seen: Vec<_> = lit.filter_map(|light| Some((light, view.strips(light)?))).collect();
        let gap = |light: &Light| light.position.distance_squared(camera.target);
        let nearer = |a: &(&Light, _), b: &(&Light, _)| gap(a.0).total_cmp(&gap(b.0));
        if seen.len() > MAX_LIGHTS {
            seen.select_nth_unstable_by(MAX_LIGHTS, nearer);
            seen.truncate(MAX_LIGHTS);
        }
        seen.sort_by(|a, b| b.0.casts_shadows.cmp(&a.0.casts_shadows).then(nearer(a, b)));

        let mut chosen = Self::zeroed();
        for (index, (light, bounds)) in seen.iter().enumerate() {
            chosen.lights[index] =
                [light.position.extend(light.radius).into(), light.color.extend(0.0).into()];
            for (strips, &[first, last]) in chosen.strips.iter_mut().zip(bounds) {
                strips[first..=last]
                    .iter_mut()
                    .for_each(|strip| strip[index / 32] |= 1 << (index % 32));
            }
        }
        let lamps = seen.iter().take(MAX_LAMPS).filter(|(light, _)| light.casts_shadows);
        (chosen, lamps.count() as u32)
    }
}

struct View {
    eye: Vec3,
    axes: [Vec3; 3],
    /// The share of the picture's width and height that a length of 1 covers at a depth of 1.
    zoom: Vec2,
}

impl View {
    /// The first and last column, and row, that the box around a light covers.
    fn strips(&self, light: &Light) -> Option<[[usize; 2]; 2]> {
        let [right, up, depth] = self.axes.map(|axis| axis.dot(light.position - self.eye));
        let (centre, radius) = (Vec2::new(right, -up), light.radius);
        let (near, far) = ((depth - radius).max(1e-3), depth + radius);
        let least = ((centre - radius) / near).min((centre - radius) / far) * self.zoom + 0.5;
        let most = ((centre + radius) / near).max((centre + radius) / far) * self.zoom + 0.5;
        let seen =
            radius > 0.0 && far > 0.0 && least.max_element() < 1.0 && most.min_element() > 0.0;
        let strip = |share: f32| ((share * STRIPS as f32) as usize).min(STRIPS - 1);
        seen.then(|| {
            [0, 1].map(|axis| [strip(least[axis]), strip(most[axis]).max(strip(least[axis]))])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Vec2 = Vec2::new(640.0, 360.0);

    fn light(x: f32, y: f32) -> Light {
        Light {
            position: Vec3::new(x, y, 10.0),
            radius: 30.0,
            color: Vec3::ONE,
            casts_shadows: true,
        }
    }

    #[test]
    fn a_light_is_in_the_strips_of_all_that_it_reaches_and_few_others() {
        let (camera, light) = (Camera::default(), light(120.0, 40.0));
        let (Lights { strips, .. }, _) = Lights::choose(&[light], &camera, SIZE);
        for way in [Vec3::X, Vec3::Y, Vec3::Z, Vec3::ONE.normalize()]
            .into_iter()
            .flat_map(|way| [way, -way])
        {
            let strip =
                camera.project(light.position + way * light.radius, SIZE).unwrap() / SIZE * 32.0;
            assert_eq!(strips[0][strip.x as usize][0] & strips[1][strip.y as usize][0], 1);
        }
        assert!(strips[0].iter().filter(|strip| strip[0] == 1).count() < 10);
    }

    #[test]
    fn the_nearest_lights_in_view_are_kept_and_cast_the_shadows() {
        let mut all: Vec<_> = (0..500).rev().map(|n| light(0.2 * n as f32, 0.0)).collect();
        all.extend([light(0.0, -5000.0), light(f32::NAN, 0.0)]);
        all[499].casts_shadows = false;
        let (chosen, lamps) = Lights::choose(&all, &Camera::default(), SIZE);
        let steps = chosen.lights.map(|light| (light[0][0] / 0.2).round() as usize);
        assert_eq!((lamps, &steps[..4], steps[126], steps[127]), (4, &[1, 2, 3, 4][..], 127, 0));
    }
}
