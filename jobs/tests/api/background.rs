//! `spawn`, `start` and `fetch`.

use std::cell::Cell;
use std::sync::mpsc::channel;

use phalanx_jobs::Job;

use crate::{on_every_executor, panic_message};

#[test]
fn a_job_is_send_and_sync_even_if_its_result_is_not_sync() {
    fn check<T: Send + Sync>() {}
    check::<Job<Cell<u8>>>();
}

#[test]
fn results_can_be_fetched_in_any_order() {
    on_every_executor(|jobs| {
        let started: Vec<_> = (0..20).map(|n| jobs.start(move || n * n)).collect();
        assert!(started.into_iter().rev().map(Job::fetch).eq((0..20).rev().map(|n| n * n)));
    });
}

#[test]
fn a_panic_waits_for_fetch() {
    on_every_executor(|jobs| {
        let job = jobs.start(|| panic!("no route"));
        assert_eq!(panic_message(|| job.fetch()), "no route");
    });
}

#[test]
fn jobs_run_without_being_fetched_even_after_one_panics() {
    on_every_executor(|jobs| {
        let (sender, receiver) = channel();
        jobs.spawn(Box::new(|| panic!("goes no further")));
        drop(jobs.start(move || sender.send(7)));
        assert_eq!(receiver.recv(), Ok(7));
    });
}
