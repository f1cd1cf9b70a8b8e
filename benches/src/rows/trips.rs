//! Whole paths on one thread, beside other crates' pathfinders.

use anyhow::{Context, Result};
use phalanx::Random;

use crate::harness::{Bench, Rival, Row, Run, heap, timed};
use crate::trips::{Build, Query, Workload, grid_peers, navmesh, ours};

const PEERS: [(&str, Build); 4] = [
    ("polyanya", navmesh::polyanya),
    ("hierarchical_pathfinding", grid_peers::hierarchical),
    ("grid_pathfinding", grid_peers::jump_points),
    ("pathfinding", grid_peers::a_star),
];

pub fn run(bench: &mut Bench) -> Result<()> {
    let (side, count) = bench.size((768, 1000), (96, 3));
    let mut random = Random::keyed(&[1]);
    let mut workloads = vec![Workload::lakes(side, count, |n| random.below(n as u64) as i32)?];
    for path in &bench.options().grids {
        workloads.push(Workload::read(path, count)?);
    }
    let contracts = bench.options().contract;
    let contracted = contracts.then_some(("fast_paths", grid_peers::contracted as Build));
    for workload in &workloads {
        let mut own = Finder::new("Phalanx", ours, workload)?;
        for (name, build) in PEERS.into_iter().chain(contracted) {
            let mut peer = Finder::new(name, build, workload)?;
            let [its, our] = bench.race([peer.rival(workload), own.rival(workload)])?;
            let title = format!("A path on {}: {name} / Phalanx", workload.name);
            let [a, b] = [(&peer, &its), (&own, &our)].map(|(finder, times)| {
                format!("{} {:.1} µs, {}", finder.name, 1e6 * times.best(), finder.costs)
            });
            bench.report(Row::ratio(title, &its, &our).detail(format!("{a}; {b}")).at_least(2.0));
        }
    }
    Ok(())
}

struct Finder<'a> {
    name: &'static str,
    query: Query<'a>,
    /// Its mean length, build time and peak memory.
    costs: String,
}

impl<'a> Finder<'a> {
    fn new(name: &'static str, build: Build, workload: &'a Workload) -> Result<Self> {
        let (built, usage) = heap::watched(|| {
            let (mut query, time) = timed(|| build(workload));
            total_length(&mut query, workload).map(|length| (query, time, length))
        });
        let (query, time, length) = built.with_context(|| format!("running {name}"))?;
        let (length, ms) = (length / workload.trips.len() as f64, 1e3 * time.as_secs_f64());
        let megabytes = usage.peak_bytes as f64 / 1e6;
        Ok(Self {
            name,
            query,
            costs: format!("{length:.1} cells, built in {ms:.0} ms, {megabytes:.1} MB"),
        })
    }

    /// The paths differ between finders, so each need only repeat its own.
    fn rival<'b>(&'b mut self, workload: &'b Workload) -> Rival<'b> {
        let Self { name, query, .. } = self;
        let run = move || {
            let (length, time) = timed(|| total_length(query, workload));
            Ok(Run::new(time, length?.to_bits()).per(workload.trips.len()))
        };
        Rival::new(name, run).yardstick()
    }
}

fn total_length(query: &mut Query<'_>, workload: &Workload) -> Result<f64> {
    let length = |&[from, to]: &[_; 2]| {
        query(from, to).map(f64::from).with_context(|| format!("no path from {from} to {to}"))
    };
    workload.trips.iter().map(length).sum()
}
