//! The view's half of `SubObjectsUpgrade`. Logic decides when it has fired.

use phalanx_content::Params;
use phalanx_snapshot::column::Fittings;

use crate::model::ModelId;
use crate::stage::{Context, Drawable, Pass, Setup, ViewModule};

/// Shows and hides bones once its upgrade has fired.
#[derive(Params)]
#[params(unused = "TriggeredBy ConflictsWith RequiresAllTriggers RemovesUpgrades FXListUpgrade")]
pub(super) struct SubObjectsUpgrade {
    /// The bones to show.
    show_sub_objects: Vec<String>,
    /// The bones to hide.
    hide_sub_objects: Vec<String>,
    #[param(skip)]
    bit: u32,
}

impl ViewModule for SubObjectsUpgrade {
    type Params = Self;
    /// The last model that it changed, and what that became.
    type State = [ModelId; 2];
    const PASS: Pass = Pass::Dress;

    fn new(params: Self, setup: &mut Setup<'_>) -> Self {
        let bit = 1_u32.unbounded_shl(setup.needs.fittings);
        setup.needs.fittings += 1;
        Self { bit, ..params }
    }

    fn frame(
        &self,
        [plain, fitted]: &mut Self::State,
        drawable: &mut Drawable,
        cx: &mut Context<'_>,
    ) {
        let has_fired = cx.get::<Fittings>(drawable).is_some_and(|fired| fired.0 & self.bit != 0);
        let Some(body) = drawable.body.filter(|_| has_fired) else { return };
        let shown = &mut cx.frame.instances[body.instance].model;
        if std::mem::replace(plain, *shown) != *shown {
            let model = &cx.models[*shown];
            let mut rig = model.rig().clone();
            for bone in self.hide_sub_objects.iter().filter_map(|name| model.bone(name)) {
                rig.hide(bone);
            }
            for bone in self.show_sub_objects.iter().filter_map(|name| model.bone(name)) {
                rig.show(bone);
            }
            *fitted = cx.models.rigged(*shown, &rig);
        }
        *shown = *fitted;
    }
}
