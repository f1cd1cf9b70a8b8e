//! The `SwayClientUpdate` class, which rocks a drawable in the wind.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};
use phalanx_content::Params;

use crate::stage::values::Millis;
use crate::stage::{Context, Drawable, Pass, Setup, ViewModule};

/// Rocks it about its foot, along the wind.
#[derive(Params)]
pub(super) struct Sway {
    /// How many degrees it leans each way.
    #[param(default = 2.5)]
    angle: f32,
    /// How long a whole swing takes.
    #[param(via = Millis, default = 3.5)]
    period: f32,
}

impl ViewModule for Sway {
    type Params = Self;
    /// Where in the swing it started.
    type State = Option<f32>;
    const PASS: Pass = Pass::Pose;

    fn new(params: Self, _: &mut Setup<'_>) -> Self {
        Self { angle: params.angle.to_radians(), period: params.period.max(1e-3) }
    }

    fn frame(&self, phase: &mut Option<f32>, drawable: &mut Drawable, cx: &mut Context<'_>) {
        let phase = *phase.get_or_insert_with(|| cx.random()) + cx.time() / self.period;
        let axis: Vec3 = cx.wind().truncate().normalize_or(Vec2::X).perp().extend(0.0);
        drawable.rotation =
            Quat::from_axis_angle(axis, self.angle * (TAU * phase).sin()) * drawable.rotation;
    }
}
