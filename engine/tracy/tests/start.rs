//! The client of the chosen release links, and runs only once it is started.

use std::time::Duration;

use phalanx_tracy::{Listen, is_running, start, tracer, wait_for_profiler};

#[test]
fn the_client_starts_when_it_is_told() {
    assert_eq!(is_running(), cfg!(any(feature = "localhost", feature = "remote")));
    start(Listen::Localhost);
    assert!(is_running() && tracer().is_some());
    assert!(!wait_for_profiler(Duration::from_millis(500)));
}
