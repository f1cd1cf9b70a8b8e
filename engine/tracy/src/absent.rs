//! Stands in for the client when Tracy is not built.

use std::sync::Arc;

use phalanx_core::Tracer;

pub(crate) fn tracer() -> Option<Arc<dyn Tracer>> {
    None
}

pub(crate) fn name_thread(_: &str) {}

pub(crate) fn is_connected() -> bool {
    false
}
