//! The `AnimationSteeringUpdate` class, which sets conditions as a drawable turns.

use phalanx_content::Params;

use crate::stage::values::Millis;
use crate::stage::{Context, Drawable, Pass, Setup, ViewModule};

/// It counts as turning from this many radians a second.
const TURNING: f32 = 0.2;

/// Sets the flags `CENTER_TO_LEFT`, `LEFT_TO_CENTER` and their mirror images as it turns.
#[derive(Params)]
pub(super) struct SteeringParams {
    /// The least time for which each flag stays.
    #[param(via = Millis)]
    min_transition_time: f32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Lean {
    IntoLeft,
    OutOfLeft,
    IntoRight,
    OutOfRight,
    #[default]
    Straight,
}

pub(super) struct AnimationSteering {
    least: f32,
    /// The condition flags, indexed by [`Lean`].
    flags: [u128; 4],
}

impl ViewModule for AnimationSteering {
    type Params = SteeringParams;
    /// How it leans, and until when at least.
    type State = (Lean, f32);
    const PASS: Pass = Pass::Pose;

    fn new(params: SteeringParams, setup: &mut Setup<'_>) -> Self {
        let flags = ["CENTER_TO_LEFT", "LEFT_TO_CENTER", "CENTER_TO_RIGHT", "RIGHT_TO_CENTER"];
        Self { least: params.min_transition_time, flags: flags.map(|flag| setup.condition(flag)) }
    }

    fn frame(
        &self,
        (lean, until): &mut Self::State,
        drawable: &mut Drawable,
        cx: &mut Context<'_>,
    ) {
        let (left, right) = (drawable.turn_rate > TURNING, drawable.turn_rate < -TURNING);
        let next = match *lean {
            Lean::Straight | Lean::IntoLeft if left => Lean::IntoLeft,
            Lean::Straight | Lean::IntoRight if right => Lean::IntoRight,
            Lean::IntoLeft => Lean::OutOfLeft,
            Lean::IntoRight => Lean::OutOfRight,
            _ => Lean::Straight,
        };
        if next != *lean && cx.time() >= *until {
            (*lean, *until) =
                (next, if next == Lean::Straight { 0.0 } else { cx.time() + self.least });
        }
        drawable.conditions |= self.flags.get(*lean as usize).unwrap_or(&0);
    }
}
