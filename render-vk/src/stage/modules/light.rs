//! The `Light` class, a point light on a drawable.

use glam::Vec3;
use phalanx_content::{Field, Params};

use crate::frame::Light;
use crate::stage::values::Xyz;
use crate::stage::{Anchor, Context, Drawable, Pass, Setup, ViewModule};

#[derive(Field, Clone, Copy, Default)]
enum LightType {
    #[default]
    Point,
    LightPoint,
}

/// A point light that moves with the drawable.
#[derive(Params)]
pub(super) struct LightParams {
    /// `POINT`, the only type.
    light_type: LightType,
    /// Amounts of red, green and blue, where 1 is about daylight.
    #[param(default = [1.0; 3])]
    color: [f32; 3],
    /// Multiplies the light's colour.
    #[param(default = 1.0)]
    brightness: f32,
    /// The distance at which it has faded to nothing.
    #[param(default = 40.0)]
    range: f32,
    /// Whether models cast shadows in it.
    cast_shadows: bool,
    /// The seconds in which it dies down. With 0 it is steady.
    fade_time: f32,
    /// The bone that it is on, or else the origin.
    bone: Option<String>,
    /// The offset from the bone.
    #[param(via = Xyz)]
    offset: Vec3,
}

pub(super) struct PointLight {
    light: Light,
    fade_time: f32,
    anchor: Anchor,
}

impl ViewModule for PointLight {
    type Params = LightParams;
    /// When it was first shown.
    type State = Option<f32>;
    const PASS: Pass = Pass::Dress;

    fn new(params: LightParams, setup: &mut Setup<'_>) -> Self {
        let (LightType::Point | LightType::LightPoint) = params.light_type;
        setup.reach(params.range);
        let light = Light {
            position: Vec3::ZERO,
            radius: params.range,
            color: Vec3::from(params.color) * params.brightness,
            casts_shadows: params.cast_shadows,
        };
        Self { light, fade_time: params.fade_time, anchor: Anchor::new(params.bone, params.offset) }
    }

    fn frame(&self, lit: &mut Option<f32>, drawable: &mut Drawable, cx: &mut Context<'_>) {
        let age = cx.time() - *lit.get_or_insert(cx.time());
        let strength = if self.fade_time > 0.0 { 1.0 - age / self.fade_time } else { 1.0 };
        if strength > 0.0 {
            let position = cx.locate(drawable, &self.anchor, 0).translation.into();
            let radius = self.light.radius * drawable.scale.x;
            let color = self.light.color * strength;
            cx.frame().lights.push(Light { position, radius, color, ..self.light });
        }
    }
}
