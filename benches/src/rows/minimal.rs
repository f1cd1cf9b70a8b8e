//! The minimal battle as Phalanx modules, against its other versions.

use std::hint::black_box;

use anyhow::{Result, ensure};

use crate::harness::{Bench, Rival, Row, Samples, grouped, timed};
use crate::minimal::{Classic, Floor, InC, Minimal, Modules, fight};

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

pub fn in_c(bench: &mut Bench) -> Result<()> {
    for units in sizes(bench) {
        let rust = Rival::new("Rust", || fight(Modules::new(units, bench.pool())?));
        let [c, rust] = bench.race_often(3, [Rival::new("C", || fight(InC::new(units)?)), rust])?;
        bench.report(Row::ratio(name(units, "classes in C / in Rust"), &c, &rust).at_most(1.15));
    }
    Ok(())
}

/// What a renderer in C pays for the transforms of a tick, against copying them.
pub fn transforms(bench: &mut Bench) -> Result<()> {
    let units = bench.size(100_000, 1000);
    let (mut battle, mut matrices) = (InC::new(units)?, vec![[0.0; 12]; units]);
    let (_, positions, headings) = battle.capture()?;
    let (mut positions, mut headings) = (positions.to_vec(), headings.to_vec());
    let mut samples =
        ["snapshot", "copy", "matrices"].map(|name| Samples { name, rounds: Vec::new() });
    for _ in 0..bench.size(bench.options().runs.get(), 1) {
        battle.step()?;
        let (captured, reading) = timed(|| battle.capture());
        let (ids, new_positions, new_headings) = captured?;
        let rows = ids.len();
        let ((), copying) = timed(|| {
            black_box(&mut positions[..rows]).copy_from_slice(new_positions);
            black_box(&mut headings[..rows]).copy_from_slice(new_headings);
        });
        let (interpolated, blending) = timed(|| battle.interpolate(&mut matrices));
        interpolated?;
        ensure!((matrices[0][3] - positions[0].x).abs() < 1.0, "a matrix is misplaced");
        for (samples, time) in samples.iter_mut().zip([reading, copying, blending]) {
            samples.rounds.push(time.as_secs_f64() / rows as f64);
        }
    }
    let ([snapshot, copy, matrices], units) = (samples, grouped(units));
    let name = format!("{units} transforms from C: a snapshot and its columns / a copy");
    bench.report(Row::ratio(name, &snapshot, &copy));
    let name = format!("{units} transforms from C: interpolated matrices / a copy");
    bench.report(Row::ratio(name, &matrices, &copy));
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
