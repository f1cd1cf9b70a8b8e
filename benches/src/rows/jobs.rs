//! Our pool against rayon, which is called from inside its own pool.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::{hint, thread};

use anyhow::Result;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::harness::{Bench, Rival, Row, Run, THREADS, grouped, timed};

fn rayon_pool() -> Result<ThreadPool> {
    Ok(ThreadPoolBuilder::new().num_threads(THREADS).build()?)
}

/// Makes both threads take part in a fork: the first half waits until the second has run.
#[derive(Default)]
#[repr(align(128))]
struct Rendezvous(AtomicUsize);

impl Rendezvous {
    fn attend(&self, fork: usize, half: usize) {
        if half == 1 {
            return self.0.store(fork, Release);
        }
        let mut polls = 0;
        while self.0.load(Acquire) != fork {
            polls += 1;
            if polls < 10_000 { hint::spin_loop() } else { thread::yield_now() }
        }
    }

    fn time(forks: usize, fork: impl Fn(&Self, usize)) -> Run {
        let rendezvous = Self::default();
        fork(&rendezvous, 1);
        let ((), time) = timed(|| (2..2 + forks).for_each(|number| fork(&rendezvous, number)));
        Run::new(time, rendezvous.0.into_inner() as u64).per(forks)
    }
}

pub fn fork(bench: &mut Bench) -> Result<()> {
    let (forks, pool, rayon) = (bench.size(5000, 5), bench.pool(), rayon_pool()?);
    let ours =
        |rendezvous: &Rendezvous, fork| pool.for_each(2, |half| rendezvous.attend(fork, half));
    let theirs = |rendezvous: &Rendezvous, fork| {
        rayon::join(|| rendezvous.attend(fork, 0), || rendezvous.attend(fork, 1));
    };
    let rivals = [
        Rival::new("Phalanx", || Ok(Rendezvous::time(forks, ours))),
        Rival::new("rayon", || Ok(rayon.install(|| Rendezvous::time(forks, theirs)))),
    ];
    let [ours, rayon] = bench.race_often(5, rivals)?;
    let name = "Fork and join on a hot pool: rayon / Phalanx";
    bench.report(Row::ratio(name, &rayon, &ours).at_least(3.0));
    Ok(())
}

pub fn uneven(bench: &mut Bench) -> Result<()> {
    const CHUNK: usize = 64;
    let (items, pool, rayon) = (bench.size(200_000, 1000), bench.pool(), rayon_pool()?);
    let time = |run: &dyn Fn(&mut [u64])| {
        // The first eighth holds over half of the work, and there are spikes throughout.
        let cost = |index| if index < items / 8 || index % 97 == 0 { 400 } else { 30 };
        let mut items: Vec<u64> = (0..items).map(cost).collect();
        let ((), time) = timed(|| run(&mut items));
        Run::new(time, items.into_iter().fold(0, u64::wrapping_add))
    };
    let ours = |items: &mut [u64]| pool.for_each_chunk_mut(items, CHUNK, |_, chunk| churn(chunk));
    let theirs = |items: &mut [u64]| items.par_chunks_mut(CHUNK).for_each(churn);
    let rivals = [
        Rival::new("Phalanx", || Ok(time(&ours))),
        Rival::new("rayon", || Ok(rayon.install(|| time(&theirs)))),
    ];
    let [ours, rayon] = bench.race_often(5, rivals)?;
    let name = format!("An uneven loop over {}: Phalanx / rayon", grouped(items));
    bench.report(Row::ratio(name, &ours, &rayon).level());
    Ok(())
}

/// Takes as many dependent steps for each item as its value says.
#[inline(never)]
fn churn(items: &mut [u64]) {
    for item in items {
        *item = (0..*item)
            .fold(*item, |bits, step| (bits ^ bits >> 29 ^ step).wrapping_mul(0x2545_f491));
    }
}
