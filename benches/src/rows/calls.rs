//! What a game calls must cost the same in a small world and a large one, and from C as from Rust.

use std::io::Cursor;

use anyhow::{Result, ensure};
use phalanx::math::Vec2;
use phalanx::prelude::*;
use phalanx::save::{Notes, Recorder, Recording, Replay, Save};

use crate::calls::{Calls, FromC, FromRust};
use crate::harness::{Bench, Rival, Row, Run, Samples, grouped, timed};
use crate::real::Battle;

const CALLS: [&str; 7] =
    ["spawn", "order", "read", "search", "remove", "spawn and search", "snapshot"];
/// How often each call is made between two ticks.
const REPEATS: usize = 200;

pub fn objects(bench: &mut Bench) -> Result<()> {
    let [few, many] = bench.size([3000, 300_000], [100, 200]);
    let rounds = bench.size(bench.options().runs.get(), 1);
    let small = time_calls::<FromRust>("small", few, rounds)?;
    let large = time_calls::<FromRust>("large", many, rounds)?;
    let from_c = time_calls::<FromC>("C", many, rounds)?;
    let (few, many) = (grouped(few as usize), grouped(many as usize));
    for (index, call) in CALLS.into_iter().enumerate() {
        let call = if call == "snapshot" { "snapshot, per unit," } else { call };
        bench.report(Row::ratio(
            format!("One {call} among {many} / among {few}"),
            &large[index],
            &small[index],
        ));
        let in_rust = Samples { name: "Rust", ..large[index].clone() };
        bench.report(Row::ratio(
            format!("One {call} among {many}: C / Rust"),
            &from_c[index],
            &in_rust,
        ));
    }
    Ok(())
}

fn time_calls<C: Calls>(
    name: &'static str,
    units: u32,
    rounds: usize,
) -> Result<[Samples; CALLS.len()]> {
    fn each<T, R>(all: &[T], call: impl FnMut(&T) -> Result<R>) -> Result<(Vec<R>, f64)> {
        let (results, time) = timed(|| all.iter().map(call).collect::<Result<Vec<_>>>());
        Ok((results?, time.as_secs_f64() / all.len() as f64))
    }
    let places: Vec<_> = (0..REPEATS)
        .map(|it| Vec2::new((it % 20) as f32, (it / 20) as f32) * 30.0 + 200.0)
        .collect();
    let mut game = C::open(units)?;
    let mut samples = CALLS.map(|_| Samples { name, rounds: Vec::new() });
    for _ in 0..rounds {
        game.step()?;
        // The first search brings the grid up to date, which the next tick is then spared.
        game.find(Vec2::ZERO)?;
        let (ids, spawn) = each(&places, |&at| game.spawn(at))?;
        let (_, order) = each(&ids, |&id| game.order(id, places[0]))?;
        let (healths, read) = each(&ids, |&id| game.read(id))?;
        let (found, search) = each(&places, |&at| game.find(at))?;
        ensure!(
            healths.iter().all(|&it| it > 0.0) && !found.contains(&0),
            "a new object is missing"
        );
        let (_, remove) = each(&ids, |&id| game.remove(id))?;
        let (ids, both) =
            each(&places, |&at| game.spawn(at).and_then(|id| game.find(at).map(|_| id)))?;
        each(&ids, |&id| game.remove(id))?;
        let (_, snapshot) = each(&[(); 2], |()| game.capture())?;
        let times = [spawn, order, read, search, remove, both, snapshot / f64::from(units)];
        samples.iter_mut().zip(times).for_each(|(samples, time)| samples.rounds.push(time));
    }
    Ok(samples)
}

/// A battle in its thick, and what has been stored of it.
struct World<'a> {
    bench: &'a Bench,
    units: usize,
    battle: Battle,
    simulation: Simulation,
    file: Vec<u8>,
    /// The ten ticks from there on, and the save after them.
    recording: Vec<u8>,
    later: Save,
}

type Job = fn(&mut World<'_>) -> Result<u64>;

const JOBS: [(&str, Job); 10] = [
    ("starting up, to the end of the first tick", |it| {
        let mut simulation = Battle::new(it.bench, it.units)?.stage(it.bench.pool())?;
        Ok(simulation.step().map(|()| simulation.object_count() as u64)?)
    }),
    ("reloading the content", |it| {
        let content = Battle::new(it.bench, it.units)?.content();
        let mut simulation =
            Simulation::new(content, Settings::default().executor(it.bench.pool()))?;
        ensure!(simulation.load(&it.simulation.save()?)?.is_exact(), "reloading lost something");
        Ok(simulation.object_count() as u64)
    }),
    ("staging", |it| Ok(it.battle.stage(it.bench.pool())?.object_count() as u64)),
    ("a tick", |it| Ok(it.simulation.step().map(|()| it.simulation.kills())?)),
    ("a tick with all events", |it| {
        it.simulation.record_all(true);
        Ok(it.simulation.step().map(|()| it.simulation.events().count() as u64)?)
    }),
    ("the hash", |it| Ok(it.simulation.hash())),
    ("saving", |it| Ok(it.simulation.save()?.to_bytes().len() as u64)),
    ("loading a save", |it| {
        Ok(it.simulation.load(&Save::read(&it.file[..])?).map(|_| it.simulation.kills())?)
    }),
    ("a diff of two saves", |it| Ok(Save::read(&it.file[..])?.diff(&it.later, 20)?.count as u64)),
    ("seeking ten ticks", |it| {
        let recording = Recording::read(Cursor::new(it.recording.clone()))?;
        Replay::new(recording, &mut it.simulation)?.seek(&mut it.simulation, it.later.tick())?;
        Ok(it.simulation.kills())
    }),
];

/// What concerns the whole world must cost the same for each unit.
pub fn worlds(bench: &mut Bench) -> Result<()> {
    let [few, many] = bench.size([3000, 300_000], [100, 200]);
    let (mut small, mut large, mut rows) =
        (World::new(bench, few)?, World::new(bench, many)?, Vec::new());
    for (name, job) in JOBS {
        let [large, small] = bench.race([
            Rival::new("large", || large.time(job)),
            Rival::new("small", || small.time(job)).yardstick(),
        ])?;
        let name = format!("Per unit, {name}: {} units / {}", grouped(many), grouped(few));
        rows.push(Row::ratio(name, &large, &small));
    }
    rows.into_iter().for_each(|row| bench.report(row));
    Ok(())
}

impl<'a> World<'a> {
    fn new(bench: &'a Bench, units: usize) -> Result<Self> {
        let battle = Battle::new(bench, units)?;
        let mut simulation = battle.stage(bench.pool())?;
        (0..40).try_for_each(|_| simulation.step())?;
        let file = simulation.save()?.to_bytes();
        let mut recorder = Recorder::new(Vec::new(), &simulation, Notes::default())?;
        (0..10).try_for_each(|_| recorder.step(&mut simulation))?;
        let (recording, later) = (recorder.finish(&simulation)?, simulation.save()?);
        Ok(Self { bench, units, battle, simulation, file, recording, later })
    }

    fn time(&mut self, job: Job) -> Result<Run> {
        self.simulation.load(&Save::read(&self.file[..])?)?;
        self.simulation.record_all(false);
        self.simulation.step()?;
        let (result, time) = timed(|| job(self));
        Ok(Run::new(time, result?).per(self.battle.units))
    }
}
