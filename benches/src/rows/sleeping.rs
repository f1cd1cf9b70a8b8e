//! Sleeping objects against the same awake. Their update is as light as one can be.

use anyhow::{Result, ensure};
use phalanx::prelude::*;

use crate::crowd;
use crate::harness::{Bench, Rival, Row, Run, grouped, timed};

/// Counts its updates.
struct Counter(Sleep);

impl Module for Counter {
    type State = u32;
    type Own<'a> = ();
}

impl Update for Counter {
    fn update(&self, count: &mut u32, (): (), _: &mut Context) -> Sleep {
        *count += 1;
        self.0
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    const TICKS: usize = 50;
    let objects = bench.size(1_000_000, 1000);
    let rival = |name, sleep, awake: usize| -> Result<Rival> {
        let mut registry = Registry::new();
        registry.class(class!(Counter));
        registry.template("Counter", move |setup| setup.attach("counter", Counter(sleep)));
        let mut simulation = crowd::settled(bench, &registry, objects, |_| ("Counter", 0))?;
        Ok(Rival::new(name, move || {
            let earlier = updates(&simulation);
            let (stepped, time) = timed(|| (0..TICKS).try_for_each(|_| simulation.step()));
            stepped?;
            let updates = updates(&simulation) - earlier;
            ensure!(updates == (awake * TICKS) as u64, "there were {updates} updates");
            Ok(Run::new(time, simulation.object_count() as u64).per(TICKS))
        }))
    };
    let [asleep, awake] = bench.race([
        rival("asleep", Sleep::For(Ticks(1_000_000)), 0)?,
        rival("awake", Sleep::NONE, objects)?,
    ])?;
    let name = format!("{} objects: asleep / awake", grouped(objects));
    bench.report(Row::ratio(name, &asleep, &awake).percent().at_most(2.0));
    Ok(())
}

fn updates(simulation: &Simulation) -> u64 {
    simulation.profile().modules.iter().map(|module| module.updates).sum()
}
