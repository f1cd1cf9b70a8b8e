//! What a frame shows apart from models and the ground.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::Color;

/// A sprite. It fades where it meets the ground.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Particle {
    /// The particle's centre in the world.
    pub position: [f32; 3],
    /// The particle's width in the world.
    pub size: f32,
    /// Its colour and opacity.
    pub color: Color,
    /// Multiplies the colour. Fire wants 2 to 6; what is brighter than 1 blooms.
    pub brightness: f32,
    /// Radians that it is turned.
    pub angle: f32,
    /// The picture that the particle shows.
    pub sprite: Sprite,
    /// How it mixes with what is behind it.
    pub blend: Blend,
    /// 1 if it lies level, 0 if it faces the camera.
    pub level: u8,
    /// Picks one of the sprite's variations. Keep it for the particle's life.
    pub seed: u8,
}

/// A particle's picture. They are computed, so there are no files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Sprite(u8);

impl Sprite {
    /// A soft round spot.
    pub const GLOW: Self = Self(0);
    /// A billowing puff of smoke or dust.
    pub const SMOKE: Self = Self(1);
    /// A ragged flame with a hot core.
    pub const FLAME: Self = Self(2);
    /// A star with a bright centre, for sparks and muzzle flashes.
    pub const SPARK: Self = Self(3);
    /// A thin ring, for shock waves.
    pub const RING: Self = Self(4);
    /// A hard-edged lump of earth or metal.
    pub const CHUNK: Self = Self(5);
}

/// How a particle mixes with what is behind it. Opacity scales each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Blend(u8);

impl Blend {
    /// Covers it, and is lit by the sun and by point lights.
    pub const ALPHA: Self = Self(0);
    /// Adds light to it.
    pub const ADDITIVE: Self = Self(1);
    /// Darkens it by as much as the particle is darker than white.
    pub const MULTIPLY: Self = Self(2);
    /// Adds light and hides a part of it, so that a heap of flames keeps its colour.
    pub const GLOWING: Self = Self(3);
}

/// A glowing line that is at least a pixel wide.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Beam {
    /// Where the beam starts.
    pub from: [f32; 3],
    /// The beam's width in the world.
    pub width: f32,
    /// Where the beam ends.
    pub to: [f32; 3],
    /// Multiplies the colours. What is brighter than 1 blooms.
    pub brightness: f32,
    /// The colour and opacity of its tail.
    pub from_color: Color,
    /// The colour and opacity of its head.
    pub to_color: Color,
}

/// Light that spreads from a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where it is. Keep it above the ground, and outside models if it casts shadows.
    pub position: Vec3,
    /// The distance at which it has faded to nothing.
    pub radius: f32,
    /// Its linear colour close by, on the [`Sun`](super::Sun)'s scale. A blast wants 3 to 8.
    pub color: Vec3,
    /// Whether models cast shadows in it, while it is among the nearest few that ask.
    pub casts_shadows: bool,
}

/// A shape draped over the ground, under the models.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Mark {
    /// The mark's centre on the ground.
    pub position: [f32; 2],
    /// Half its length and half its width.
    pub radii: [f32; 2],
    /// The unit vector along its length.
    pub heading: [f32; 2],
    /// Its colour and opacity.
    pub color: Color,
    /// What it looks like.
    pub shape: MarkShape,
}

/// What a [`Mark`] looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct MarkShape(u32);

impl MarkShape {
    /// A bright outline, as around a selected unit.
    pub const RING: Self = Self(0);
    /// A bright filled circle.
    pub const DISC: Self = Self(1);
    /// A bright ring with cross hairs, as where an order points.
    pub const TARGET: Self = Self(2);
    /// A ragged stain, lit like the ground.
    pub const SCORCH: Self = Self(3);
    /// Two tread prints along its sides, lit like the ground.
    pub const TRACKS: Self = Self(4);
}

/// A gauge that faces the camera, such as a health bar.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Bar {
    /// The bar's centre in the world.
    pub position: [f32; 3],
    /// Its width in the world. A bar that would be only a few pixels wide is left out.
    pub width: f32,
    /// How full it is, from 0 to 1.
    pub fill: f32,
    /// The colour of the full part. Its opacity fades the whole bar.
    pub color: Color,
}
