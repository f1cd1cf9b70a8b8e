//! What `Pool` promises beyond the `Executor` contract.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Barrier};
use std::thread;
use std::time::Duration;

use phalanx_jobs::{Executor, Pool, PoolError};

use crate::Visits;

fn wait_until_asleep(pool: &Pool, workers: usize) {
    for _ in 0..60_000 {
        if pool.sleeping_workers() == workers {
            return;
        }
        thread::sleep(Duration::from_millis(1));
    }
    panic!("{} workers sleep, not {workers}", pool.sleeping_workers());
}

/// Keeps one worker in a background job until the result is dropped.
fn occupy_a_worker(pool: &Pool) -> Sender<()> {
    let (begin, begun) = channel();
    let (release, released) = channel();
    pool.spawn(Box::new(move || {
        begin.send(()).unwrap();
        released.recv().unwrap_err();
    }));
    begun.recv().unwrap();
    release
}

/// Runs a loop that ends only if `threads` threads take part.
fn meet(pool: &Pool, threads: usize) {
    let barrier = Barrier::new(threads);
    pool.run(threads, &|_| _ = barrier.wait());
}

#[test]
fn the_thread_count_is_checked() {
    assert!(matches!(Pool::new(0), Err(PoolError::ThreadCount(0))));
    let error = Pool::new(Pool::MAX_THREADS + 1).unwrap_err();
    assert_eq!(error.to_string(), "a pool needs 1 to 1024 threads, not 1025");
    assert_eq!(Pool::new(3).unwrap().threads(), 3);
}

#[test]
fn the_hook_runs_on_each_named_worker() {
    let (sender, receiver) = channel();
    let hook = move |n| sender.send(format!("{n} {}", thread::current().name().unwrap())).unwrap();
    drop(Pool::with_start_hook(3, hook).unwrap());
    let mut calls = Vec::from_iter(receiver);
    calls.sort();
    assert_eq!(calls, ["1 phalanx-worker-1", "2 phalanx-worker-2"]);
}

#[test]
fn workers_survive_a_panic_in_the_hook() {
    meet(&Pool::with_start_hook(3, |_| panic!("no profiler")).unwrap(), 3);
}

#[test]
fn idle_workers_sleep_and_wake_for_work() {
    let pool = Pool::new(4).unwrap();
    for threads in 2..=4 {
        wait_until_asleep(&pool, 3);
        meet(&pool, threads);
    }
    pool.wake();
    wait_until_asleep(&pool, 3);
}

#[test]
fn nested_loops_wake_more_workers() {
    let pool = Pool::new(4).unwrap();
    wait_until_asleep(&pool, 3);
    let barrier = Barrier::new(4);
    pool.run(2, &|_| pool.run(2, &|_| _ = barrier.wait()));
}

#[test]
fn lane_k_runs_on_worker_k_when_all_turn_up() {
    let pool: &dyn Executor = &Pool::new(4).unwrap();
    let barrier = Barrier::new(4);
    let mut lanes = [const { None }; 4];
    pool.share(&mut lanes, 4, |lane, _| {
        *lane = Some(thread::current());
        barrier.wait();
    });
    let [caller, workers @ ..] = lanes.map(Option::unwrap);
    assert_eq!(caller.id(), thread::current().id());
    for (worker, k) in workers.iter().zip(1..) {
        assert_eq!(worker.name().unwrap(), format!("phalanx-worker-{k}"));
    }
}

#[test]
fn busy_workers_hold_up_neither_a_loop_nor_a_fetch() {
    let pool = Pool::new(3).unwrap();
    let jobs: &dyn Executor = &pool;
    let _first = occupy_a_worker(&pool);
    wait_until_asleep(&pool, 1);
    meet(&pool, 2);

    let _second = occupy_a_worker(&pool);
    let visits = Visits::new(100);
    jobs.for_each(100, |index| visits.visit(index));
    visits.assert_once_each();
    assert_eq!(jobs.start(|| thread::current().id()).fetch(), thread::current().id());
}

#[test]
fn dropping_the_pool_finishes_background_jobs_in_order() {
    let pool = Pool::new(2).unwrap();
    let (sender, receiver) = channel();
    for n in 0..50 {
        let sender = sender.clone();
        pool.spawn(Box::new(move || sender.send(n).unwrap()));
    }
    drop(pool);
    assert!(receiver.try_iter().eq(0..50));
}

#[test]
#[cfg_attr(miri, ignore = "the last worker is never joined, which Miri reports")]
fn a_background_job_may_use_the_pool_and_drop_it() {
    let pool = Arc::new(Pool::new(3).unwrap());
    let (give, take) = channel::<Arc<Pool>>();
    let (finish, finished) = channel();
    pool.spawn(Box::new(move || {
        let pool = take.recv().unwrap();
        meet(&pool, 2);
        drop(pool);
        finish.send(()).unwrap();
    }));
    give.send(pool).unwrap();
    finished.recv().unwrap();
}
