//! `FXList`: things that play together.

use glam::Vec3;
use phalanx_content::{Field, Params};

use super::{EffectId, SystemId};
use crate::frame::Color;
use crate::stage::values::{Millis, Span, Xyz};

#[derive(Params)]
#[params(unused = "RayEffect")]
pub(super) struct FxList {
    #[param(key = "ParticleSystem", block)]
    pub(super) systems: Vec<SystemEntry>,
    #[param(key = "Tracer", block)]
    pub(super) tracers: Vec<Tracer>,
    #[param(key = "LightPulse", block)]
    pub(super) pulses: Vec<LightPulse>,
    #[param(key = "Sound", block)]
    pub(super) sounds: Vec<SoundEntry>,
    #[param(key = "ViewShake", block)]
    pub(super) shakes: Vec<ViewShake>,
    #[param(key = "TerrainScorch", block)]
    pub(super) scorches: Vec<TerrainScorch>,
    #[param(key = "FXListAtBonePos", block)]
    pub(super) nested: Vec<Nested>,
}

#[derive(Params)]
#[params(unused = "UseCallersRadius")]
pub(super) struct SystemEntry {
    pub(super) name: Option<SystemId>,
    #[param(default = 1)]
    pub(super) count: i32,
    #[param(via = Xyz)]
    pub(super) offset: Vec3,
    pub(super) radius: Span,
    pub(super) height: Span,
    /// The delay before the system starts, in milliseconds.
    pub(super) initial_delay: Span,
    pub(super) rotate_x: f32,
    pub(super) rotate_y: f32,
    pub(super) rotate_z: f32,
    pub(super) orient_to_object: bool,
    pub(super) ricochet: bool,
    pub(super) attach_to_object: bool,
    pub(super) create_at_ground_height: bool,
}

#[derive(Params, Clone, Copy)]
#[params(unused = "TracerName BoneName")]
pub(super) struct Tracer {
    pub(super) speed: f32,
    #[param(default = 10.0)]
    pub(super) length: f32,
    #[param(default = 1.0)]
    pub(super) width: f32,
    #[param(default = Color::WHITE)]
    pub(super) color: Color,
    #[param(default = 1.0)]
    pub(super) probability: f32,
    #[param(default = 1.0)]
    pub(super) decay_at: f32,
}

#[derive(Params, Clone, Copy)]
pub(super) struct LightPulse {
    #[param(default = Color::WHITE)]
    pub(super) color: Color,
    #[param(default = 3.0)]
    pub(super) brightness: f32,
    pub(super) radius: f32,
    pub(super) radius_as_percent_of_object_size: f32,
    #[param(via = Millis)]
    pub(super) increase_time: f32,
    #[param(via = Millis)]
    pub(super) decrease_time: f32,
    pub(super) cast_shadows: bool,
}

#[derive(Params)]
pub(super) struct SoundEntry {
    pub(super) name: String,
}

#[derive(Params)]
pub(super) struct ViewShake {
    #[param(key = "Type")]
    pub(super) force: Force,
}

#[derive(Field, Clone, Copy, Default)]
pub(super) enum Force {
    Subtle,
    #[default]
    Normal,
    Strong,
    Severe,
    CineExtreme,
    CineInsane,
}

#[derive(Params)]
#[params(unused = "Type")]
pub(super) struct TerrainScorch {
    pub(super) radius: f32,
}

/// It plays where its parent does.
#[derive(Params)]
#[params(unused = "BoneName OrientToBone")]
pub(super) struct Nested {
    #[param(key = "FX")]
    pub(super) effect: Option<EffectId>,
}
