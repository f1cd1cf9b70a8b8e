//! How a simulation is set up.

use std::sync::Arc;

use phalanx_jobs::{Executor, Serial};

use crate::base::math::Vec2;

use super::{Tracer, WarningHandler};
use crate::object::Warning;

/// The arguments of [`Simulation::new`](crate::Simulation::new). Only the seed and the map's size
/// can change a result.
#[derive(Clone)]
#[must_use]
pub struct Settings {
    pub(crate) seed: u64,
    pub(crate) map_size: Vec2,
    pub(crate) executor: Arc<dyn Executor>,
    pub(crate) chaos: Option<u64>,
    pub(crate) hash_every_tick: bool,
    pub(crate) max_objects: usize,
    pub(crate) max_messages: usize,
    pub(crate) profile: bool,
    pub(crate) tracer: Option<Arc<dyn Tracer>>,
    pub(crate) on_warning: Option<WarningHandler>,
}

impl Default for Settings {
    /// Seed 1 on a map of 2,000 by 2,000, run on the calling thread.
    fn default() -> Self {
        Self {
            seed: 1,
            map_size: Vec2::splat(2000.0),
            executor: Arc::new(Serial),
            chaos: None,
            hash_every_tick: false,
            max_objects: Self::USUAL_OBJECTS,
            max_messages: 1 << 22,
            profile: false,
            tracer: None,
            on_warning: None,
        }
    }
}

impl Settings {
    /// The default for [`max_objects`](Self::max_objects).
    pub const USUAL_OBJECTS: usize = 1 << 22;
    /// The highest limit that [`max_objects`](Self::max_objects) can set.
    pub const MOST_OBJECTS: usize = 1 << 30;

    pub(crate) fn is_map_size(size: Vec2) -> bool {
        size.to_array().iter().all(|&side| side > 0.0 && side <= 1e9)
    }

    /// Sets what all random numbers are keyed by.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the far corner of the map, whose near corner is the origin.
    pub fn map_size(self, map_size: Vec2) -> Self {
        Self { map_size, ..self }
    }

    /// Sets what runs the parallel work.
    pub fn executor(self, executor: Arc<dyn Executor>) -> Self {
        Self { executor, ..self }
    }

    /// Shuffles rows and jobs in every tick with this seed, to prove that their order is harmless.
    pub fn chaos(self, chaos: Option<u64>) -> Self {
        Self { chaos, ..self }
    }

    /// Has [`Simulation::is_hash_due`](crate::Simulation::is_hash_due) always hold, so that recordings
    /// and lockstep name the very tick at which large worlds part. Their ticks then take twice as long.
    pub fn hash_every_tick(self, hash_every_tick: bool) -> Self {
        Self { hash_every_tick, ..self }
    }

    /// Sets how many objects there may be before a tick fails. The default is 4,194,304.
    pub fn max_objects(self, max_objects: usize) -> Self {
        Self { max_objects, ..self }
    }

    /// Sets how many messages, effects and spawns may be on their way at once before a tick fails,
    /// beyond four for each object. The default is 4,194,304.
    pub fn max_messages(self, max_messages: usize) -> Self {
        Self { max_messages, ..self }
    }

    /// Times steps and modules, for [`Simulation::profile`](crate::Simulation::profile).
    pub fn profile(self, profile: bool) -> Self {
        Self { profile, ..self }
    }

    /// Takes each [`Warning`], on the thread that ticks. By default the first 50 are written to
    /// standard error.
    pub fn on_warning(self, handler: impl Fn(&Warning) + Send + Sync + 'static) -> Self {
        Self { on_warning: Some(Arc::new(handler)), ..self }
    }

    /// Reports zones of work as they happen.
    pub fn tracer(self, tracer: Option<Arc<dyn Tracer>>) -> Self {
        Self { tracer, ..self }
    }
}
