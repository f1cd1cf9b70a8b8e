//! Which templates lift the fog, and how often that is worked out.

use phalanx_core::prelude::*;
use phalanx_core::{Content, Sighting};

use crate::model::{Stock, Traits, kind, stat, status};

/// Each alliance has its turn once in this many milliseconds.
const PERIOD: u32 = 200;

/// The keys of `Object` that lift the fog.
#[derive(Params)]
pub(super) struct ShroudRanges {
    /// How far its alliance sees around it. The default is its `VisionRange`.
    shroud_clearing_range: Option<f32>,
    /// How far everyone sees around it.
    shroud_reveal_to_all_range: f32,
}

/// How far the objects of a template lift the fog.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub(super) range: f32,
    pub(super) template: TemplateId,
    /// Whether it is for everyone.
    pub(super) is_public: bool,
    /// Whether the range is the `VISION` stat.
    pub(super) is_modifiable: bool,
}

/// How far its alliance sees around an object with no modifier.
pub(crate) fn own_range(template: &Template) -> f32 {
    let own = template.facet::<ShroudRanges>().and_then(|it| it.shroud_clearing_range);
    let vision = template.facet::<Traits>().map(|traits| traits.vision_range);
    own.filter(|&range| range >= 0.0).or(vision).unwrap_or(0.0)
}

#[derive(Default)]
pub(super) struct Scratch {
    /// How many templates have been sorted into the two lists.
    pub(super) known: usize,
    /// By range.
    pub(super) sources: Vec<Source>,
    structures: Vec<TemplateId>,
    /// Whether any modifier changes how far objects see.
    pub(super) minds_vision: bool,
    /// The structures that can be seen in this tick.
    pub(super) standing: Vec<Landmark>,
    pub(super) canvases: Vec<Canvas>,
    /// Those whose objects each have a range of their own.
    pub(super) varying: Vec<TemplateId>,
}

/// The room in which one thread works out one alliance after another.
#[derive(Default)]
pub(super) struct Canvas {
    pub(super) viewers: Vec<u64>,
    pub(super) lit: Vec<u64>,
    pub(super) known: Vec<Sighting>,
}

/// A structure, as whoever sees it will remember it.
pub(super) struct Landmark {
    pub(super) sighting: Sighting,
    pub(super) radius: f32,
}

impl Landmark {
    pub(super) fn new(sighting: Sighting, content: &Content) -> Self {
        Self { sighting, radius: content.template(sighting.template).map_or(0.0, Template::radius) }
    }
}

impl Scratch {
    pub(super) fn list_structures(&mut self, simulation: &Simulation) {
        let all = self.structures.iter().flat_map(|&template| simulation.objects_of(template));
        let present = all.filter_map(|id| sighting(simulation, id));
        self.standing.clear();
        self.standing.extend(present.map(|it| Landmark::new(it, simulation.content())));
    }

    /// Keeps the lists to the templates that have had objects. Those that have none add nothing.
    pub(super) fn catch_up(&mut self, simulation: &Simulation) {
        let count = simulation.spawned_templates().count();
        if std::mem::replace(&mut self.known, count) == count {
            return;
        }
        self.minds_vision = simulation.content().can_modify(stat::VISION);
        self.sources.clear();
        self.structures.clear();
        self.varying.clear();
        for template in simulation.spawned_templates() {
            let is = |kind| template.part::<Flags<Kind>>().is_some_and(|kinds| kinds.has(kind));
            let public = template.facet::<ShroudRanges>().map(|it| it.shroud_reveal_to_all_range);
            let varies = template.part::<ShroudRange>().is_some();
            self.varying.extend(varies.then_some(template.id()));
            let own = Source {
                range: if varies { 0.0 } else { own_range(template) },
                template: template.id(),
                is_public: is(kind::REVEAL_TO_ALL),
                is_modifiable: true,
            };
            let public = Source {
                range: public.unwrap_or(0.0),
                is_public: true,
                is_modifiable: false,
                ..own
            };
            self.sources.extend([own, public].into_iter().filter(|source| source.range > 0.0));
            self.structures.extend(
                (is(kind::STRUCTURE) || template.part::<Stock>().is_some())
                    .then_some(template.id()),
            );
        }
        self.sources.sort_by(|a, b| a.range.total_cmp(&b.range));
    }
}

pub(super) fn period(simulation: &Simulation) -> Ticks {
    simulation.content().scale().milliseconds(PERIOD)
}

/// The part of an object that lifts the fog by a range of its own.
#[derive(State, Clone, Default)]
pub(crate) struct ShroudRange(pub(crate) f32);

impl Part for ShroudRange {}

fn sighting(simulation: &Simulation, id: ObjectId) -> Option<Sighting> {
    let flags = simulation.get::<Flags<Status>>(id)?;
    let is_cloaked = flags.has(status::STEALTHED) && !flags.has(status::DETECTED);
    if is_cloaked || flags.has(status::ENCLOSED) || flags.has(status::REMOVED) {
        return None;
    }
    Some(Sighting {
        id,
        template: simulation.template_of(id)?.id(),
        team: *simulation.get(id)?,
        position: simulation.get::<Position>(id)?.0,
        heading: simulation.get::<Heading>(id)?.0,
        health: simulation.get::<Health>(id).map_or(1.0, |health| health.ratio()),
    })
}
