//! The `SquashAndStretch` class, which makes a drawable wobble.

use std::f32::consts::TAU;

use glam::Vec3;
use phalanx_content::Params;
use phalanx_snapshot::{Cue, CueKind};

use crate::stage::values::Millis;
use crate::stage::{Context, Drawable, Pass, Setup, Spot, ViewModule};

/// Makes it wobble, with its volume kept, as it appears, lands, fires or is hurt.
#[derive(Params)]
pub(super) struct SquashAndStretch {
    /// The share of its height that it loses at first.
    #[param(default = 0.2)]
    amount: f32,
    /// How long the wobble lasts.
    #[param(via = Millis, default = 0.4)]
    duration: f32,
}

#[derive(Default)]
pub(super) struct Wobble {
    began: Option<f32>,
    /// Its health and whether it was falling, in the last frame.
    was: Option<(Option<f32>, bool)>,
}

impl ViewModule for SquashAndStretch {
    type Params = Self;
    type State = Wobble;
    const PASS: Pass = Pass::Pose;

    fn new(params: Self, _: &mut Setup<'_>) -> Self {
        Self { amount: params.amount.clamp(-0.9, 0.9), ..params }
    }

    fn frame(&self, wobble: &mut Wobble, drawable: &mut Drawable, cx: &mut Context<'_>) {
        const SWINGS: f32 = 1.5;
        let (health, falls) = (drawable.health, drawable.velocity.z < -20.0);
        let was = wobble.was.replace((health, falls));
        if !drawable.is_entering && was.is_none_or(|(had, fell)| health < had || (fell && !falls)) {
            wobble.began = Some(cx.time());
        }
        if let Some(share @ ..1.0) = wobble.began.map(|began| (cx.time() - began) / self.duration) {
            let height = 1.0 - self.amount * (1.0 - share) * (TAU * SWINGS * share).cos();
            drawable.scale *= Vec3::splat(height.sqrt().recip()).with_z(height);
        }
    }

    fn cue(
        &self,
        wobble: &mut Wobble,
        cue: &Cue,
        _: &mut Spot,
        _: &Drawable,
        cx: &mut Context<'_>,
    ) {
        if cue.kind == CueKind::SHOT {
            wobble.began = Some(cx.time());
        }
    }
}
