//! What ties the layers together: the registry that every game starts from, and `class!`.

#[doc(hidden)]
pub mod detect;
#[doc(hidden)]
pub mod listing;

use crate::base::{condition, damage, death, kind, rank, refusal, status};
use crate::object::{Registry, Spawned, register_events};
use crate::{features, hosted, load, observer, sim};

/// The [version](Registry::rules) of the engine's own rules.
const RULES: u32 = 3;

impl Registry {
    /// A registry with only what the engine itself needs, and no module class.
    pub fn new() -> Self {
        let mut registry = Self::empty();
        registry.rules("phalanx", RULES).refusals(refusal::ALL).message::<Spawned>();
        registry.keywords(kind::KEYWORDS).keywords(status::KEYWORDS).keywords(condition::KEYWORDS);
        registry.keywords(damage::KEYWORDS).keywords(death::KEYWORDS).keywords(rank::KEYWORDS);
        register_events(&mut registry);
        load::register(&mut registry);
        sim::register(&mut registry);
        features::register(&mut registry);
        observer::register(&mut registry);
        hosted::register(&mut registry);
        registry
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}
