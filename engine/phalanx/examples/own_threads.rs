//! A game's own job system as the executor, shared by several worlds side by side.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use phalanx::jobs::{Executor, Serial};
use phalanx::prelude::*;
use phalanx::rts::scenario::{self, Staging};

/// Stands in for a real job system, which would keep its threads.
struct Jobs(usize);

impl Executor for Jobs {
    fn threads(&self) -> usize {
        self.0
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        let next = AtomicUsize::new(0);
        let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count);
        let work = || std::iter::from_fn(take).for_each(job);
        thread::scope(|scope| {
            (1..self.0).for_each(|_| drop(scope.spawn(work)));
            work();
        });
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        thread::spawn(job);
    }
}

/// Steps three worlds in turn, and returns their hashes. The last has another seed.
fn play() -> Result<Vec<u64>, Box<dyn Error>> {
    // Content is immutable, so worlds share it.
    let content = phalanx::rts::registry().load(&[Layer::builtin()]);
    let battle = scenario::battle(4000).into();
    let staging = Staging::new(&battle, &content)?;

    let jobs: Arc<dyn Executor> = Arc::new(Jobs(3));
    let mut worlds = Vec::new();
    for (executor, seed) in [(jobs.clone(), 1), (Arc::new(Serial), 1), (jobs, 2)] {
        let settings = staging.settings().executor(executor).seed(seed);
        let mut sim = Simulation::new(content.clone(), settings)?;
        staging.apply(&mut sim)?;
        worlds.push(sim);
    }
    for _ in 0..8 {
        worlds.iter_mut().try_for_each(Simulation::step)?;
    }
    Ok(worlds.iter().map(Simulation::hash).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    for (world, hash) in ["own threads", "one thread", "another seed"].iter().zip(play()?) {
        println!("{world:12} {hash:016x}");
    }
    Ok(())
}

#[test]
fn the_seed_matters_and_the_executor_does_not() {
    let hashes = play().unwrap();
    assert_eq!(hashes[0], hashes[1]);
    assert_ne!(hashes[0], hashes[2]);
}
