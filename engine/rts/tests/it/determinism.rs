//! Nothing but content, seed and orders decides what the classes do.

use std::sync::Arc;

use phalanx_jobs::{Executor, Pool, Rayon, Serial};
use phalanx_rts::scenario::Rect;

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

/// The sanitizers run this too. The wall and the fog bring in the searches in the background.
#[test]
fn the_built_in_battle_is_the_same_on_a_pool() {
    let mut scenario = scenario::battle(100);
    scenario.map.cliffs.push(Rect { from: (530.0, 280.0), to: (550.0, 360.0) });
    scenario.fog = true;
    let (content, file) = (registry().load(&[Layer::builtin()]), scenario.into());
    let staging = scenario::Staging::new(&file, &content).unwrap();
    let fight = |settings| {
        let mut sim = Simulation::new(content.clone(), settings).unwrap();
        staging.apply(&mut sim).unwrap();
        (0..240).for_each(|_| sim.step().unwrap());
        assert!(sim.kills() > 0);
        sim.hash()
    };
    let pooled = staging.settings().executor(Arc::new(Pool::new(4).unwrap())).chaos(Some(1));
    assert_eq!(fight(pooled), fight(staging.settings()));
}
