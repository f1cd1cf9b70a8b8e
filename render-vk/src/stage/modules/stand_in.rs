//! Chooses a model for a template that has no art.

use glam::Vec3;
use phalanx_content::Params;
use phalanx_snapshot::column::Turrets;

use crate::model::{Kind, ModelId, Models, StandIn};
use crate::stage::Setup;

#[derive(Params)]
struct Faction {
    side: String,
}

pub(super) fn kind(setup: &Setup<'_>) -> Kind {
    Kind::from_flags(|flag| setup.template.is(flag))
}

/// A model of a kind that fills the template's geometry.
pub(super) fn stand_in(kind: Kind, setup: &mut Setup<'_>) -> ModelId {
    // A deck is drawn with the ground.
    if setup.template.is("BRIDGE") {
        return ModelId::NOTHING;
    }
    let mut stand_in = StandIn::new(kind, size(setup));
    let is_armed = setup.batch.column::<Turrets>().is_some();
    stand_in.armed = is_armed && (kind != Kind::Structure || setup.template.is("CAN_ATTACK"));
    stand_in.style = setup.facet::<Faction>().side.bytes().map(u32::from).sum();
    setup.models.stand_in(&stand_in)
}

/// The file that has the template's name, or else the model whose built-in name it ends with. Only
/// a file keeps its own size.
pub(super) fn model_named_like(setup: &mut Setup<'_>) -> Option<ModelId> {
    let name = &setup.template.name;
    let is_like = |model: &&str| name.ends_with(model) || name.eq_ignore_ascii_case(model);
    let ending = Models::built_in().filter(is_like).max_by_key(|it| it.len());
    let mut from_file =
        |name: &str| setup.models.file(name).is_some().then(|| setup.model(name))?;
    let art = from_file(name).or_else(|| from_file(ending?));
    art.or_else(|| setup.models.fitted(ending?, size(setup)))
}

fn size(setup: &Setup<'_>) -> Vec3 {
    let [low, high] = setup.template.bounds.map(Vec3::from);
    high - low
}
