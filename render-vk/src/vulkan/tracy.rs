//! Shows the render thread and the GPU's passes in Tracy.

use tracy_client::{Client, GpuContext, GpuContextType, Span};

/// A zone on this thread, until it is dropped.
pub(super) fn zone(name: &'static str) -> Span {
    Client::start().span_alloc(Some(name), "", file!(), line!(), 0)
}

#[derive(Default)]
pub(super) struct GpuZones {
    context: Option<GpuContext>,
}

impl GpuZones {
    /// Reports a finished frame, whose passes lie between `ticks` of `period` nanoseconds.
    pub(super) fn report(&mut self, names: &[&'static str], ticks: &[u64], period: f32) {
        let client = Client::start();
        let Some(&now) = ticks.last().filter(|_| Client::is_connected()) else { return };
        if self.context.is_none() {
            let kind = GpuContextType::Vulkan;
            self.context = client.new_gpu_context(Some("GPU"), kind, now as i64, period).ok();
        }
        let Some(context) = &self.context else { return };
        for (name, bounds) in names.iter().zip(ticks.windows(2)) {
            let Ok(mut span) = context.span_alloc(name, "", file!(), line!()) else { return };
            span.end_zone();
            span.upload_timestamp_start(bounds[0] as i64);
            span.upload_timestamp_end(bounds[1] as i64);
        }
    }
}
