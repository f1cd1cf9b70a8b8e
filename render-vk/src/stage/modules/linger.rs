//! The `Linger` class, which keeps a drawable after its object is removed.

use phalanx_content::Params;

use crate::stage::values::Millis;
use crate::stage::{Context, Drawable, Pass, Setup, ViewModule};

/// Keeps the drawable and all its modules going after its object is removed.
#[derive(Params)]
pub(super) struct Linger {
    /// How long the drawable stays.
    #[param(via = Millis, default = 10.0)]
    duration: f32,
    /// How much of the end of that time it spends sinking into the ground.
    #[param(via = Millis, default = 1.5)]
    sink_time: f32,
}

impl ViewModule for Linger {
    type Params = Self;
    type State = ();
    const PASS: Pass = Pass::Pose;

    fn new(params: Self, setup: &mut Setup<'_>) -> Self {
        setup.outlive(params.duration);
        params
    }

    fn frame(&self, (): &mut (), drawable: &mut Drawable, _: &mut Context<'_>) {
        let sinking = drawable.orphaned.map(|age| age - (self.duration - self.sink_time));
        if let Some(seconds) = sinking.filter(|&seconds| seconds > 0.0 && self.sink_time > 0.0) {
            drawable.position.z -= drawable.extent.z * (seconds / self.sink_time).powi(2);
        }
    }
}
