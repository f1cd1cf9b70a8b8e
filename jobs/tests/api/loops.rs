//! `run` and the loops built on it.

use std::panic::panic_any;
use std::thread;

use phalanx_jobs::{Executor, Serial};

use crate::{COUNTS, Visits, draw, on_every_executor, panic_message};

#[test]
fn each_index_runs_once() {
    on_every_executor(|jobs| {
        for &count in COUNTS {
            let visits = Visits::new(2 * count);
            jobs.run(count, &|index| visits.visit(index));
            jobs.wake();
            jobs.for_each(count, |index| visits.visit(count + index));
            visits.assert_once_each();
        }
    });
}

#[test]
fn chunks_tile_the_slice() {
    on_every_executor(|jobs| {
        for &len in COUNTS {
            for size in [1, 4, 64, usize::MAX] {
                let mut items = vec![0; len];
                jobs.for_each_chunk_mut(&mut items, size, |offset, chunk| {
                    assert_eq!((offset % size, chunk.len()), (0, size.min(len - offset)));
                    chunk.iter_mut().zip(offset..).for_each(|(item, index)| *item += index);
                });
                let visits = Visits::new(len);
                jobs.for_each_chunk(&items, size, |offset, chunk| {
                    assert_eq!(chunk[0], offset);
                    chunk.iter().for_each(|&index| visits.visit(index));
                });
                visits.assert_once_each();
            }
        }
    });
}

#[test]
fn share_hands_out_each_index_once_and_visits_a_lane_at_most_once() {
    on_every_executor(|jobs| {
        for &count in COUNTS {
            for lanes in [1, 2, 5, 80] {
                let visits = Visits::new(count);
                let mut calls = vec![0; lanes];
                jobs.share(&mut calls, count, |calls, indices| {
                    *calls += 1;
                    for index in indices {
                        visits.visit(index);
                        if draw(index, 500) == 0 {
                            thread::yield_now();
                        }
                    }
                });
                visits.assert_once_each();
                assert!(calls.iter().all(|&calls| calls <= 1));
            }
        }
    });
}

#[test]
fn share_mut_and_share_picked_lend_the_right_items() {
    on_every_executor(|jobs| {
        for &len in COUNTS {
            let picked = |index| draw(index, 3) == 0;
            let picks: Vec<u32> = (0..len as u32).filter(|&index| picked(index as usize)).collect();
            let mut items = vec![0; len];
            let mut lanes = vec![0; jobs.threads()];
            let add_index = |lane: &mut usize, index, item: &mut usize| {
                *lane += 1;
                *item += index;
            };
            jobs.share_mut(&mut lanes, &mut items, add_index);
            jobs.share_picked(&mut lanes, &mut items, &picks, add_index);
            assert!(items.into_iter().eq((0..len).map(|i| if picked(i) { 2 * i } else { i })));
            assert_eq!(lanes.iter().sum::<usize>(), len + picks.len());
        }
    });
}

#[test]
fn loops_nest() {
    on_every_executor(|jobs| {
        let visits = Visits::new(4 * 4 * 4);
        jobs.for_each(4, |a| {
            jobs.for_each(4, |b| jobs.for_each(4, |c| visits.visit(16 * a + 4 * b + c)));
        });
        visits.assert_once_each();
    });
}

#[test]
fn loops_nest_deeper_than_a_pool_has_slots() {
    fn descend(jobs: &dyn Executor, depth: usize, visits: &Visits) {
        jobs.for_each(2, |index| match index {
            0 if depth > 0 => descend(jobs, depth - 1, visits),
            0 => {}
            _ => visits.visit(depth),
        });
    }
    on_every_executor(|jobs| {
        let visits = Visits::new(24);
        descend(jobs, 23, &visits);
        visits.assert_once_each();
    });
}

#[test]
fn several_threads_run_loops_at_once() {
    let rounds = if cfg!(miri) { 3 } else { 200 };
    on_every_executor(|jobs| {
        thread::scope(|scope| {
            for caller in 0..4 {
                scope.spawn(move || {
                    for round in 0..rounds {
                        let count = draw(caller * rounds + round, 40);
                        let visits = Visits::new(count);
                        jobs.run(count, &|index| visits.visit(index));
                        visits.assert_once_each();
                    }
                });
            }
        });
    });
}

#[test]
fn the_lowest_panic_reaches_the_caller_after_all_jobs_ran() {
    on_every_executor(|jobs| {
        let visits = Visits::new(50);
        let job = |index| {
            visits.visit(index);
            assert!(index % 20 != 7, "job {index}");
        };
        assert_eq!(panic_message(|| jobs.run(50, &job)), "job 7");
        visits.assert_once_each();

        let fail = |_: &mut (), index, _: &mut u8| assert!(index != 5, "item {index}");
        assert_eq!(panic_message(|| jobs.share_mut(&mut [(); 4], &mut [0; 9], fail)), "item 5");
    });
}

#[test]
fn a_payload_that_panics_when_dropped_does_not_cut_a_loop_short() {
    struct Bomb;
    impl Drop for Bomb {
        fn drop(&mut self) {
            panic!("dropped");
        }
    }
    on_every_executor(|jobs| {
        let visits = Visits::new(4);
        let job = |index| {
            visits.visit(index);
            assert!(index > 0, "first");
            panic_any(Bomb);
        };
        assert_eq!(panic_message(|| jobs.run(4, &job)), "first");
        visits.assert_once_each();
    });
}

#[test]
fn bad_arguments_panic_with_the_cause() {
    let jobs: &dyn Executor = &Serial;
    let pick = |picks: &[u32]| {
        panic_message(|| jobs.share_picked(&mut [()], &mut [0; 4], picks, |_, _, _| unreachable!()))
    };
    assert_eq!(pick(&[1, 1]), "pick 1 comes twice");
    assert_eq!(pick(&[2, 0, 3, 2]), "pick 2 comes twice");
    assert_eq!(pick(&[0, 4]), "pick 4 is out of range for 4 items");

    let no_lanes = |count| jobs.share(&mut [(); 0], count, |_, _| unreachable!());
    no_lanes(0);
    assert_eq!(panic_message(|| no_lanes(3)), "there are no lanes to share 3 indices among");

    let no_size = || jobs.for_each_chunk(&[1], 0, |_, _| unreachable!());
    assert_eq!(panic_message(no_size), "the chunk size must be at least 1");
}
