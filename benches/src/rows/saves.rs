//! Checkpoints against a plain copy and a tick, and loading against ticks.

use std::cell::RefCell;
use std::hint::black_box;

use anyhow::Result;
use phalanx::prelude::*;
use phalanx::save::Save;

use crate::harness::{Bench, Rival, Row, Run, Samples, grouped, timed};
use crate::real::Battle;

/// How many ticks are averaged, from the thick of the battle on.
const TICKS: usize = 20;

pub fn run(bench: &mut Bench) -> Result<()> {
    let battle = Battle::new(bench, bench.size(100_000, 200))?;
    let pool = bench.pool();
    let mut simulation = battle.stage(pool.clone())?;
    (0..battle.length() / 2).try_for_each(|_| simulation.step())?;
    let (start, file) = (simulation.checkpoint()?, simulation.save()?.to_bytes());
    let (mut spare, content) = (simulation.checkpoint()?, simulation.content().clone());
    let original = vec![1_u8; simulation.profile().row_bytes];
    let mut duplicate = original.clone();

    let simulation = RefCell::new(simulation);
    let rewound = || {
        let mut simulation = simulation.borrow_mut();
        simulation.restore(&start).map(|()| simulation)
    };
    let [copy, tick, checkpoint, restore, save, load] = bench.race([
        Rival::new("copy", || {
            Ok(Run::new(timed(|| black_box(&mut duplicate).copy_from_slice(&original)).1, 0))
        })
        .yardstick(),
        Rival::new("tick", || {
            let mut simulation = rewound()?;
            simulation.step()?;
            let (stepped, time) = timed(|| (0..TICKS).try_for_each(|_| simulation.step()));
            Ok(stepped.map(|()| Run::new(time, simulation.hash()).per(TICKS))?)
        })
        .yardstick(),
        Rival::new("checkpoint", || {
            let mut simulation = rewound()?;
            simulation.step()?;
            simulation.checkpoint_into(&mut spare)?;
            simulation.restore(&start)?;
            let (copied, time) = timed(|| simulation.checkpoint_into(&mut spare));
            copied.and_then(|()| simulation.restore(&spare))?;
            Ok(Run::new(time, simulation.hash()))
        }),
        Rival::new("restore", || {
            let mut simulation = rewound()?;
            (0..4).try_for_each(|_| simulation.step())?;
            let (restored, time) = timed(|| simulation.restore(&start));
            Ok(restored.map(|()| Run::new(time, simulation.hash()))?)
        }),
        Rival::new("save", || {
            let simulation = rewound()?;
            let (saved, time) = timed(|| simulation.save().map(|save| save.to_bytes()));
            Ok(saved.map(|_| Run::new(time, simulation.hash()))?)
        }),
        Rival::new("load", || {
            let settings = Settings::default().executor(pool.clone());
            let mut fresh = Simulation::new(content.clone(), settings)?;
            let (loaded, time) = timed(|| fresh.load(&Save::read(&file[..])?));
            Ok(loaded.map(|_| Run::new(time, fresh.hash()))?)
        }),
    ])?;

    let name = format!("Real battle of {}", grouped(battle.units));
    let thrice = copy.rounds.iter().map(|seconds| 3.0 * seconds).collect();
    let thrice = Samples { name: "3 copies", rounds: thrice };
    let allowed = if thrice.best() > tick.best() { &thrice } else { &tick };
    for each in [&checkpoint, &restore] {
        let row = format!("{name}: {} / the greater of 3 plain copies and a tick", each.name);
        bench.report(Row::ratio(row, each, allowed).times([each, &copy, &tick]).at_most(1.0));
    }
    bench.report(Row::ratio(format!("{name}: loading a save / tick"), &load, &tick).at_most(30.0));
    bench.report(Row::ratio(format!("{name}: saving / tick"), &save, &tick));
    let size = file.len().div_ceil(battle.units) as f64;
    bench.report(Row::figure(format!("{name}: size of a save per unit"), size, " B"));
    Ok(())
}
