//! Describes content to a view that cannot see it.

use phalanx_snapshot::{Legend, TemplateInfo};

use crate::base::{Condition, Flags, Kind, Solid};
use crate::object::{Content, Template};

/// A facet that gives a template `Draw` and `ClientUpdate` blocks from code, as INI text. Logic
/// never reads it: snapshots carry it to the view.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Looks(pub String);

pub(crate) fn legend(content: &Content) -> Legend {
    let mut legend = Legend::default();
    legend.ticks_per_second = content.scale().ticks_per_second as f32;
    legend.templates = content.templates().iter().map(|each| describe(each, content)).collect();
    legend.conditions = content.names::<Condition>().map(str::to_owned).collect();
    for (kind, &domain) in &content.showing().cue_names {
        legend.cues.insert(kind.0, content.symbols().names(domain).map(str::to_owned).collect());
    }
    legend
}

fn describe(template: &Template, content: &Content) -> TemplateInfo {
    let geometry = template.geometry();
    let length = geometry.major_radius;
    let (width, bottom, top) = match geometry.solid {
        Solid::Sphere => (length, -length, length),
        Solid::Cylinder => (length, 0.0, geometry.height),
        Solid::Box => (geometry.minor_radius, 0.0, geometry.height),
    };
    let kinds = template.part::<Flags<Kind>>().into_iter().flat_map(Flags::iter);
    let mut info = TemplateInfo::default();
    info.name = template.name().to_owned();
    info.kinds = kinds.map(|kind| content.name(kind).to_owned()).collect();
    info.bounds = [[-length, -width, bottom], [length, width, top]];
    info.looks = template.facet::<Looks>().map(|looks| looks.0.clone()).unwrap_or_default();
    info
}
