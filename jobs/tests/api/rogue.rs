//! The loops on third-party executors, with a schedule that is scripted or even wrong.

use std::thread;

use phalanx_jobs::Executor;

/// Claims three threads, leaves `run` to a function, and drops background jobs.
struct Scripted(fn(usize, &(dyn Fn(usize) + Sync)));

impl Executor for Scripted {
    fn threads(&self) -> usize {
        3
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        self.0(count, job);
    }

    fn spawn(&self, _: Box<dyn FnOnce() + Send>) {}
}

#[test]
fn repeated_and_stray_indices_lend_nothing_twice() {
    let jobs: &dyn Executor = &Scripted(|count, job| {
        thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| (0..count + 2).chain([usize::MAX]).for_each(job));
            }
        });
    });
    let mut items = [0; 40];
    let mut calls = [0; 5];
    jobs.share(&mut calls, 40, |calls, _| *calls += 1);
    jobs.for_each_chunk_mut(&mut items, 7, |_, chunk| chunk.iter_mut().for_each(|item| *item += 1));
    jobs.share_mut(&mut [(); 3], &mut items, |_, _, item| *item += 1);
    jobs.share_picked(&mut [(); 3], &mut items, &Vec::from_iter(0..40), |_, _, item| *item += 1);
    assert_eq!(calls, [1, 1, 1, 0, 0]);
    assert_eq!(items, [3; 40]);
}

#[test]
fn a_lane_takes_its_own_share_and_then_steals_from_the_ends_of_the_others() {
    let jobs: &dyn Executor = &Scripted(|_, job| [1, 0, 2].into_iter().for_each(job));
    let mut lanes = [vec![], vec![], vec![]];
    jobs.share(&mut lanes, 8, |lane, indices| lane.extend(indices));
    assert_eq!(lanes, [vec![], vec![3, 4, 5, 7, 6, 2, 1, 0], vec![]]);
}

#[test]
fn one_lane_or_one_index_does_not_reach_the_executor() {
    let jobs: &dyn Executor = &Scripted(|_, _| unreachable!());
    let mut lanes = [vec![], vec![]];
    jobs.share(&mut lanes[..1], 3, |lane, indices| lane.extend(indices));
    jobs.share(&mut lanes, 1, |lane, indices| lane.extend(indices));
    assert_eq!(lanes, [vec![0, 1, 2, 0], vec![]]);
}

#[test]
fn fetch_runs_a_job_that_the_executor_lost() {
    let jobs: &dyn Executor = &Scripted(|_, _| unreachable!());
    assert_eq!(jobs.start(|| 7).fetch(), 7);
}
