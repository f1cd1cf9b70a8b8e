//! Draw modules with one model and no states.

use glam::{Quat, Vec3};
use phalanx_content::Params;

use super::stand_in::{kind, stand_in};
use crate::model::{Kind, ModelId};
use crate::stage::effects::on_sphere;
use crate::stage::{Context, Drawable, Pass, Setup, ViewModule};

/// Shows one model.
#[derive(Params)]
#[params(unused = "TextureName DoTopple DoShadow ToppleFX BounceFX KillWhenFinishedToppling")]
#[params(unused = "SinkDistance SinkTime StumpName MoveOutwardTime MoveInwardTime")]
#[params(unused = "MoveOutwardDistanceFactor DarkeningFactor InitialVelocityPercent")]
#[params(unused = "InitialAccelPercent BounceVelocityPercent MinimumToppleSpeed")]
pub(super) struct Named {
    /// The name of the model.
    model_name: Option<String>,
}

impl Named {
    fn model(&self, kind: Kind, setup: &mut Setup<'_>) -> ModelId {
        setup.needs.has_body = true;
        let art = self.model_name.as_ref().and_then(|name| setup.model(name));
        art.unwrap_or_else(|| stand_in(kind, setup))
    }
}

/// `W3DTreeDraw` and `W3DPropDraw`.
pub(super) struct TreeDraw(ModelId);

impl ViewModule for TreeDraw {
    type Params = Named;
    type State = ();
    const PASS: Pass = Pass::Draw;

    fn new(params: Named, setup: &mut Setup<'_>) -> Self {
        Self(params.model(kind(setup), setup))
    }

    fn frame(&self, (): &mut (), drawable: &mut Drawable, cx: &mut Context<'_>) {
        cx.draw(drawable, drawable.instance(self.0));
    }

    fn distant(&self) -> Option<ModelId> {
        Some(self.0)
    }
}

/// `W3DDebrisDraw`: a fragment that tumbles while it flies.
pub(super) struct DebrisDraw(ModelId);

impl ViewModule for DebrisDraw {
    type Params = Named;
    /// The axis that it tumbles about, and how far it has turned.
    type State = Option<(Vec3, f32)>;
    const PASS: Pass = Pass::Draw;

    fn new(params: Named, setup: &mut Setup<'_>) -> Self {
        Self(params.model(Kind::Debris, setup))
    }

    fn frame(&self, tumble: &mut Self::State, drawable: &mut Drawable, cx: &mut Context<'_>) {
        const RADIANS_A_SECOND: f32 = 9.0;
        let (axis, angle) = tumble.get_or_insert_with(|| (on_sphere(cx.effects.random()), 0.0));
        if drawable.velocity.z != 0.0 {
            *angle += RADIANS_A_SECOND * cx.elapsed();
            drawable.rotation = Quat::from_axis_angle(*axis, *angle);
        }
        cx.draw(drawable, drawable.instance(self.0));
    }
}
