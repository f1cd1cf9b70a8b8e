//! Stands in for the client when Tracy is not built.

use std::sync::Arc;

use phalanx_core::Tracer;

pub(crate) const RELEASE: Option<&str> = None;

pub(crate) fn start(_: bool) {}

pub(crate) fn is_running() -> bool {
    false
}

pub(crate) fn tracer() -> Option<Arc<dyn Tracer>> {
    None
}

pub(crate) fn name_thread(_: &str) {}

pub(crate) fn is_connected() -> bool {
    false
}
