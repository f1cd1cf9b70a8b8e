//! The `ParticleSystem` block. As in SAGE, times are in frames of a thirtieth of a second.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Affine3A, Vec2, Vec3, Vec4};
use phalanx_content::{Field, Params};

use super::SystemId;
use super::keyframes::Keyframes;
use super::live_particle::{LiveParticle, ParticleStyle, sprite_for};
use crate::frame::{Blend, Sprite};
use crate::stage::values::{Span, Xyz};

/// No particle lasts more frames than this.
const LONGEST_LIFE: f32 = 1800.0;

#[derive(Field, Clone, Copy, Default, PartialEq)]
enum Shader {
    None,
    #[default]
    Additive,
    Alpha,
    AlphaTest,
    Multiply,
}

#[derive(Field, Clone, Copy, Default)]
enum Volume {
    None,
    #[default]
    Point,
    Line,
    Box,
    Sphere,
    Cylinder,
}

#[derive(Field, Clone, Copy, Default)]
enum Launch {
    None,
    #[default]
    Ortho,
    Spherical,
    Hemispherical,
    Cylindrical,
    Outward,
}

/// How particles are born, move and look.
#[derive(Params)]
#[params(unused = "Priority IsOneShot Type IsEmitAboveGroundOnly IsParticleUpTowardsEmitter")]
#[params(unused = "AngleX AngleY AngularRateX AngularRateY StartSizeRate WindMotion")]
#[params(unused = "WindAngleChangeMin WindAngleChangeMax WindPingPongStartAngleMin")]
#[params(unused = "WindPingPongStartAngleMax WindPingPongEndAngleMin WindPingPongEndAngleMax")]
pub(super) struct ParticleSystem {
    shader: Shader,
    particle_name: String,
    is_ground_aligned: bool,
    brightness: Option<f32>,
    wind_response: Option<f32>,
    #[param(flatten)]
    keyframes: Keyframes,
    color_scale: Span,

    pub(super) initial_delay: Span,
    pub(super) system_lifetime: f32,
    pub(super) burst_delay: Span,
    #[param(default = Span::of(1.0))]
    pub(super) burst_count: Span,
    pub(super) slave_system: Option<SystemId>,
    #[param(via = Xyz)]
    pub(super) slave_pos_offset: Vec3,
    pub(super) per_particle_attached_system: Option<SystemId>,

    lifetime: Span,
    #[param(default = Span::of(1.0))]
    size: Span,
    size_rate: Span,
    #[param(default = Span::of(1.0))]
    size_rate_damping: Span,
    angle_z: Span,
    angular_rate_z: Span,
    #[param(default = Span::of(1.0))]
    angular_damping: Span,
    #[param(default = Span::of(1.0))]
    velocity_damping: Span,
    gravity: f32,
    #[param(via = Xyz)]
    drift_velocity: Vec3,

    volume_type: Volume,
    is_hollow: bool,
    #[param(via = Xyz)]
    vol_line_start: Vec3,
    #[param(via = Xyz)]
    vol_line_end: Vec3,
    #[param(via = Xyz)]
    vol_box_half_size: Vec3,
    vol_sphere_radius: f32,
    vol_cylinder_radius: f32,
    vol_cylinder_length: f32,

    velocity_type: Launch,
    vel_ortho_x: Span,
    vel_ortho_y: Span,
    vel_ortho_z: Span,
    vel_spherical: Span,
    vel_hemispherical: Span,
    vel_cylindrical_radial: Span,
    vel_cylindrical_normal: Span,
    vel_outward: Span,
    vel_outward_other: Span,
}

impl ParticleSystem {
    pub(super) fn style(&self) -> ParticleStyle {
        let blend = match self.shader {
            Shader::None | Shader::Additive => Blend::ADDITIVE,
            Shader::Alpha | Shader::AlphaTest => Blend::ALPHA,
            Shader::Multiply => Blend::MULTIPLY,
        };
        let longest = life(self.lifetime.0.max(self.lifetime.1));
        let sprite = sprite_for(&self.particle_name);
        let is_texture = self.particle_name.contains('.');
        let tint = if is_texture { texture_tint(sprite, blend) } else { Vec4::ONE };
        let ramp = self.keyframes.ramp(blend, self.color_scale.at(0.5) / 255.0, tint, longest);
        let usual = ParticleStyle::new(sprite, blend, ramp);
        ParticleStyle {
            // Such systems were made for a screen that cannot be brighter than white.
            blend: if is_texture && blend == Blend::ADDITIVE { Blend::GLOWING } else { blend },
            is_level: self.is_ground_aligned,
            brightness: self.brightness.unwrap_or(usual.brightness),
            wind_response: self.wind_response.unwrap_or(usual.wind_response),
            force: Vec3::Z * self.gravity,
            drift: self.drift_velocity,
            ..usual
        }
    }

    pub(super) fn live_particle(&self, place: &Affine3A, random: &mut Rng) -> LiveParticle {
        let point = self.point(random);
        let drag = |damping: Span, random: &mut Rng| -damping.draw(random).max(1e-3).ln();
        LiveParticle {
            position: place.transform_point3(point),
            velocity: place.transform_vector3(self.velocity(point, random)),
            drag: drag(self.velocity_damping, random),
            size: self.size.draw(random),
            growth: self.size_rate.draw(random),
            growth_drag: drag(self.size_rate_damping, random),
            angle: self.angle_z.draw(random),
            spin: self.angular_rate_z.draw(random),
            spin_drag: drag(self.angular_damping, random),
            age: 0.0,
            lifetime: life(self.lifetime.draw(random)),
            seed: random.u8(..),
        }
    }

    fn point(&self, random: &mut Rng) -> Vec3 {
        let depth = if self.is_hollow { 1.0 } else { random.f32() };
        match self.volume_type {
            Volume::None | Volume::Point => Vec3::ZERO,
            Volume::Line => self.vol_line_start.lerp(self.vol_line_end, random.f32()),
            Volume::Box => {
                let mut point = in_cube(random);
                if self.is_hollow {
                    let axis = random.usize(..3);
                    point[axis] = point[axis].signum();
                }
                point * self.vol_box_half_size
            }
            Volume::Sphere => on_sphere(random) * self.vol_sphere_radius * depth,
            Volume::Cylinder => (on_circle(random) * self.vol_cylinder_radius * depth)
                .extend(self.vol_cylinder_length * (random.f32() - 0.5)),
        }
    }

    fn velocity(&self, point: Vec3, random: &mut Rng) -> Vec3 {
        match self.velocity_type {
            Launch::None => Vec3::ZERO,
            Launch::Ortho => [self.vel_ortho_x, self.vel_ortho_y, self.vel_ortho_z]
                .map(|span| span.draw(random))
                .into(),
            Launch::Spherical => on_sphere(random) * self.vel_spherical.draw(random),
            Launch::Hemispherical => {
                let direction = on_sphere(random);
                direction.with_z(direction.z.abs()) * self.vel_hemispherical.draw(random)
            }
            Launch::Cylindrical => (on_circle(random) * self.vel_cylindrical_radial.draw(random))
                .extend(self.vel_cylindrical_normal.draw(random)),
            Launch::Outward => {
                let [speed, rise] =
                    [self.vel_outward, self.vel_outward_other].map(|it| it.draw(random));
                let across = match self.volume_type {
                    Volume::Cylinder => point.truncate(),
                    Volume::Line => (self.vol_line_end - self.vol_line_start).truncate().perp(),
                    _ => return point.normalize_or(on_sphere(random)) * speed,
                };
                (across.normalize_or(on_circle(random)) * speed).extend(rise)
            }
        }
    }
}

/// The mean colour of the texture that a sprite stands for. A system that names a texture file is
/// often plain white, since the file would have given the fire its colour and the flare its dark.
fn texture_tint(sprite: Sprite, blend: Blend) -> Vec4 {
    match (sprite, blend) {
        (Sprite::FLAME, _) => Vec4::new(0.72, 0.39, 0.15, 1.0),
        (Sprite::SPARK, _) => Vec4::new(1.0, 0.8, 0.5, 1.0),
        (_, Blend::ADDITIVE) => Vec4::new(0.36, 0.32, 0.27, 1.0),
        (Sprite::SMOKE, _) => Vec4::new(0.7, 0.7, 0.7, 0.35),
        _ => Vec4::new(0.8, 0.8, 0.8, 1.0),
    }
}

/// A lifetime of 0 means until it has faded.
fn life(frames: f32) -> f32 {
    if frames > 0.0 { frames.min(LONGEST_LIFE) } else { LONGEST_LIFE }
}

/// A point whose coordinates are from -1 to 1.
pub(in crate::stage) fn in_cube(random: &mut Rng) -> Vec3 {
    Vec3::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0
}

pub(super) fn on_circle(random: &mut Rng) -> Vec2 {
    Vec2::from_angle(random.f32() * TAU)
}

pub(in crate::stage) fn on_sphere(random: &mut Rng) -> Vec3 {
    let z = 2.0 * random.f32() - 1.0;
    (on_circle(random) * (1.0 - z * z).sqrt()).extend(z)
}
