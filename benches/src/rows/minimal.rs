//! The minimal battle as Phalanx modules, against its other three versions.

use anyhow::Result;

use crate::harness::{Bench, Rival, Row, Samples, grouped};
use crate::minimal::{Classic, Floor, Minimal, Modules, fight};

pub fn floor(bench: &mut Bench) -> Result<()> {
    for units in sizes(bench) {
        let [ours, floor] = race(bench, units, "floor", || Floor::new(units, bench.pool()))?;
        bench.report(Row::ratio(name(units, "Phalanx / floor"), &ours, &floor).at_most(1.1));
    }
    Ok(())
}

#[cfg(feature = "peers")]
pub fn bevy(bench: &mut Bench) -> Result<()> {
    for units in sizes(bench) {
        let [ours, bevy] = race(bench, units, "bevy_ecs", || crate::minimal::Bevy::new(units))?;
        bench.report(Row::ratio(name(units, "bevy_ecs / Phalanx"), &bevy, &ours).at_least(1.2));
    }
    Ok(())
}

#[cfg(feature = "peers")]
pub fn usual_bevy(bench: &mut Bench) -> Result<()> {
    use crate::minimal::{FlatGrid, KdTree, UsualBevy};
    for units in sizes(bench) {
        let [ours, tree, grid] = bench.race([
            Rival::new("Phalanx", || fight(Modules::new(units, bench.pool())?)),
            Rival::new("with kiddo", || fight(UsualBevy::new::<KdTree>(units))),
            Rival::new("with flat_spatial", || fight(UsualBevy::new::<FlatGrid>(units))),
        ])?;
        let best = if tree.best() < grid.best() { &tree } else { &grid };
        let row = Row::ratio(name(units, "bevy_ecs with a spatial crate / Phalanx"), best, &ours);
        bench.report(row.times([&ours, &tree, &grid]).at_least(3.0));
    }
    Ok(())
}

pub fn classic(bench: &mut Bench) -> Result<()> {
    for (units, target) in sizes(bench).into_iter().zip([4.0, 10.0]) {
        let [ours, classic] = race(bench, units, "classic", || Classic::new(units))?;
        bench
            .report(Row::ratio(name(units, "classic / Phalanx"), &classic, &ours).at_least(target));
    }
    Ok(())
}

fn sizes(bench: &Bench) -> [usize; 2] {
    bench.size([10_000, 100_000], [1000, 2000])
}

fn name(units: usize, ratio: &str) -> String {
    format!("Minimal battle of {}: {ratio}", grouped(units))
}

fn race<M: Minimal>(
    bench: &Bench,
    units: usize,
    name: &'static str,
    rival: impl Fn() -> M,
) -> Result<[Samples; 2]> {
    let ours = Rival::new("Phalanx", || fight(Modules::new(units, bench.pool())?));
    let heats = if units < 100_000 { 3 } else { 1 };
    bench.race_often(heats, [ours, Rival::new(name, || fight(rival()))])
}
