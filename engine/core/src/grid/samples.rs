//! A few objects that stand for a pile.
//!
//! If each member of a pile went through all of it, a tick would cost the square of its size. So
//! searches from about the same place share one pass, which keeps a few objects of each tag.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Arc, PoisonError, RwLock};

use super::{Found, Grid, Probe};
use crate::base::math::Vec2;

/// How many objects of one tag are kept.
const PER_TAG: usize = 32;

/// The bits of a probe.
type Key = [u32; 8];

/// The samples made since the grid last changed. Each follows from the grid and its key alone, so it
/// does not matter who asks first.
#[derive(Default)]
pub(super) struct Samples(RwLock<BTreeMap<Key, Arc<[Found]>>>);

impl Samples {
    pub(super) fn clear(&mut self) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).clear();
    }
}

impl Grid {
    /// Some of what a probe matches, ordered by tag. Searches share a sample if their centres are in
    /// one square, whose side is half their radius and at least `least_side`.
    #[cold]
    pub(crate) fn sample(&self, probe: &Probe, least_side: f32) -> impl Iterator<Item = Found> {
        let side = (probe.radius / 2.0).max(least_side);
        let center = ((probe.center / side).floor() + 0.5) * side;
        let shared = self.shared_sample(&Probe {
            center,
            radius: probe.radius + side,
            to_spheres: false,
            spared: u32::MAX,
            ..*probe
        });
        let (shift, probe) = (center - probe.center, *probe);
        let all = (0..shared.len()).map(move |index| shared[index]);
        all.map(move |found| Found { offset: found.offset + shift, ..found }).filter(move |found| {
            let reach = probe.radius + if probe.to_edges { found.radius } else { 0.0 };
            found.offset.length_squared() <= reach * reach && found.slot != probe.spared
        })
    }

    fn shared_sample(&self, probe: &Probe) -> Arc<[Found]> {
        let Probe { center: Vec2 { x, y }, radius, to_edges, required, excluded, .. } = *probe;
        let [x, y, radius] = [x, y, radius].map(f32::to_bits);
        let key = [x, y, radius, to_edges.into(), required.0, required.1, excluded.0, excluded.1];
        let Samples(samples) = &self.samples;
        let known = samples.read().unwrap_or_else(PoisonError::into_inner).get(&key).cloned();
        known.unwrap_or_else(|| {
            let sample = self.nearest_of_each_tag(probe);
            let mut samples = samples.write().unwrap_or_else(PoisonError::into_inner);
            Arc::clone(samples.entry(key).or_insert(sample))
        })
    }

    fn nearest_of_each_tag(&self, probe: &Probe) -> Arc<[Found]> {
        // Floats that are not negative are ordered like their bits.
        let rank = |found: &Found| (found.offset.length_squared().to_bits(), found.slot);
        let mut by_tag = BTreeMap::<u32, Vec<Found>>::new();
        let _ = self.each(probe, |found| {
            by_tag.entry(found.tag.0).or_default().push(found);
            ControlFlow::Continue(())
        });
        for alike in by_tag.values_mut() {
            if alike.len() > PER_TAG {
                alike.select_nth_unstable_by_key(PER_TAG, rank);
                alike.truncate(PER_TAG);
            }
            alike.sort_unstable_by_key(rank);
        }
        by_tag.into_values().flatten().collect()
    }
}
