//! What a class of view module implements.

use phalanx_content::Params;
use phalanx_snapshot::Cue;

use super::{Context, Drawable, Setup, Spot};
use crate::model::ModelId;

/// When in a frame a module runs. Those of one pass run in the order they are declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    /// Changes the drawable: sways it, say.
    Pose,
    /// Adds its models.
    Draw,
    /// Adds what hangs on those models, such as smoke.
    Dress,
}

/// A `Draw` or `ClientUpdate` class. A value is shared by all drawables of one template.
///
/// ```
/// use phalanx_content::Params;
/// use phalanx_render_vk::stage::{Classes, Context, Drawable, Pass, Setup, ViewModule};
///
/// /// Floats up and down.
/// #[derive(Params)]
/// struct Bob {
///     height: f32,
/// }
///
/// impl ViewModule for Bob {
///     type Params = Self;
///     type State = f32;
///     const PASS: Pass = Pass::Pose;
///
///     fn new(params: Self, _: &mut Setup<'_>) -> Self {
///         params
///     }
///
///     fn frame(&self, phase: &mut f32, drawable: &mut Drawable, cx: &mut Context<'_>) {
///         *phase += cx.elapsed();
///         drawable.position.z += self.height * phase.sin();
///     }
/// }
///
/// Classes::standard().add::<Bob>("Bob");
/// ```
pub trait ViewModule: Sized + Send + 'static {
    /// The keys of its block.
    type Params: Params;
    /// What it remembers for each drawable.
    type State: Default + Send;
    /// When it runs.
    const PASS: Pass;

    /// Prepares it for a template, when that template's first object appears.
    fn new(params: Self::Params, setup: &mut Setup<'_>) -> Self;

    /// Runs in each frame that shows the drawable in detail. See [`Drawable::is_entering`].
    fn frame(&self, state: &mut Self::State, drawable: &mut Drawable, cx: &mut Context<'_>);

    /// The model that stands for the drawable when it is only a few pixels wide. The first that a
    /// template's modules give is used. If none gives one, a distant drawable is not shown.
    fn distant(&self) -> Option<ModelId> {
        None
    }

    /// Hears a cue about a drawable that this frame has shown. It may move the cue's effect.
    fn cue(
        &self,
        state: &mut Self::State,
        cue: &Cue,
        spot: &mut Spot,
        drawable: &Drawable,
        cx: &mut Context<'_>,
    ) {
        let _ = (state, cue, spot, drawable, cx);
    }

    /// Runs as the drawable ends, between frames. It may start effects.
    fn leave(&self, state: Self::State, drawable: &Drawable, cx: &mut Context<'_>) {
        let _ = (state, drawable, cx);
    }
}
