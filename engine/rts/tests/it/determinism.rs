//! Nothing but content, seed and orders decides what the classes do.

use std::sync::Arc;

use phalanx_core::jobs::{Executor, Pool, Rayon, Serial};

use crate::menagerie::{EXHIBITS, Exhibit};
use crate::support::*;

/// The hash after every tenth tick.
fn play(exhibit: &Exhibit, adjust: impl FnOnce(Settings) -> Settings) -> Vec<u64> {
    let mut sim = exhibit.stage(adjust);
    let stretch = |_| {
        (0..10).for_each(|_| sim.step().unwrap());
        sim.hash()
    };
    (0..exhibit.ticks().div_ceil(10)).map(stretch).collect()
}

#[test]
fn every_exhibit_is_the_same_on_any_executor_and_under_chaos() {
    let pool = |threads| Arc::new(Pool::new(threads).unwrap());
    // Only chaos makes so small a world use more than one thread.
    let manners: [(&str, Arc<dyn Executor>, _); 7] = [
        ("1 thread", pool(1), None),
        ("2 threads", pool(2), None),
        ("serial chaos", Arc::new(Serial), Some(1)),
        ("2 threads in chaos", pool(2), Some(2)),
        ("3 threads in chaos", pool(3), Some(3)),
        ("16 threads in chaos", pool(16), Some(4)),
        ("rayon in chaos", Arc::new(Rayon::global()), Some(5)),
    ];
    for exhibit in &*EXHIBITS {
        let expected = play(exhibit, |settings| settings);
        for (manner, executor, chaos) in &manners {
            let got = play(exhibit, |settings| settings.executor(executor.clone()).chaos(*chaos));
            let parted = expected.iter().zip(got).position(|(&expected, got)| expected != got);
            let tick = parted.map(|stretch| 10 * (stretch + 1));
            assert_eq!(tick, None, "`{}` on {manner} differs by this tick", exhibit.name);
        }
    }
}
