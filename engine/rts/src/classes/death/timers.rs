//! The part that an object's slow and instant deaths share.

use phalanx_core::prelude::*;

use crate::model::HasAi;

/// How an object is leaving. Its slow and instant deaths share this, since only one runs.
#[derive(State, Clone, Default)]
#[state(name = "Demise")]
pub(super) struct DeathTimers {
    pub(super) claimed: bool,
    /// Whether it has been flung and has yet to land. Its timers wait for that.
    pub(super) flying: bool,
    /// The ticks since it died or landed are counted from here.
    pub(super) began: Tick,
    pub(super) sink_after: Ticks,
    pub(super) midpoint_after: Ticks,
    pub(super) end_after: Ticks,
}

impl Part for DeathTimers {}

impl DeathTimers {
    /// On an object with an AI, only the first slow or instant death acts.
    pub(super) fn claim(&mut self, template: &Template) -> bool {
        !std::mem::replace(&mut self.claimed, true) || template.facet::<HasAi>().is_none()
    }
}
