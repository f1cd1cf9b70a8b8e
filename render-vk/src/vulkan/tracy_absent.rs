//! Stands in for `tracy.rs` when Tracy is not built.

pub(super) struct Zone;

pub(super) fn zone(_name: &'static str) -> Zone {
    Zone
}

#[derive(Default)]
pub(super) struct GpuZones {}

impl GpuZones {
    pub(super) fn report(&mut self, _names: &[&'static str], _ticks: &[u64], _period: f32) {}
}
