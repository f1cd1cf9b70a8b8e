//! Which templates lift the fog, and how often that is worked out.

use phalanx_core::prelude::*;

use crate::model::{Traits, kind};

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

#[derive(Default)]
pub(super) struct Scratch {
    /// How many templates have been sorted into the two lists.
    pub(super) known: usize,
    /// By range, with whether it is for everyone.
    pub(super) sources: Vec<(f32, TemplateId, bool)>,
    pub(super) structures: Vec<TemplateId>,
    pub(super) viewers: Vec<u64>,
    pub(super) lit: Vec<u64>,
}

impl Scratch {
    /// Keeps the lists to the templates that have had objects. Those that have none add nothing.
    pub(super) fn catch_up(&mut self, simulation: &Simulation) {
        let count = simulation.spawned_templates().count();
        if std::mem::replace(&mut self.known, count) == count {
            return;
        }
        self.sources.clear();
        self.structures.clear();
        for template in simulation.spawned_templates() {
            let is = |kind| template.part::<Flags<Kind>>().is_some_and(|kinds| kinds.has(kind));
            let ranges = template.facet::<ShroudRanges>();
            let own = ranges.and_then(|it| it.shroud_clearing_range).filter(|&range| range >= 0.0);
            let own = own.or(template.facet::<Traits>().map(|traits| traits.vision_range));
            let public = ranges.map(|it| it.shroud_reveal_to_all_range);
            for (range, is_public) in [(own, is(kind::REVEAL_TO_ALL)), (public, true)] {
                let range = range.filter(|&range| range > 0.0);
                self.sources.extend(range.map(|range| (range, template.id(), is_public)));
            }
            self.structures.extend(is(kind::STRUCTURE).then_some(template.id()));
        }
        self.sources.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
}

pub(super) fn period(simulation: &Simulation) -> Ticks {
    simulation.content().scale().milliseconds(PERIOD)
}
