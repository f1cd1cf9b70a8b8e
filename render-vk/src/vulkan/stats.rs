//! What a frame cost.

use std::time::Duration;

/// The counts and times of one frame.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The draw commands that were recorded.
    pub draw_calls: u32,
    /// The models that were in view with all their detail.
    pub near_models: u32,
    /// The models that were in view with less.
    pub far_models: u32,
    /// The models that were in view as icons.
    pub icons: u32,
    /// How long it took to copy the frame and record its commands, in the driver too.
    pub cpu_time: Duration,
    /// How long the GPU took, or zero if it cannot tell.
    pub gpu_time: Duration,
    /// The parts of `gpu_time`, in order.
    pub passes: Vec<(&'static str, Duration)>,
}
