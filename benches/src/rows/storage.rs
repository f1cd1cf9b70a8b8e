//! Basic jobs of an ECS, each against the best of bevy_ecs, hecs and flecs.

use anyhow::Result;
use phalanx::Random;

use crate::harness::{Bench, Rival, Row, Run, Samples, grouped, timed};
use crate::storage::{Bevy, Bodies, Flecs, Hecs, Library, Phalanx, Scheduler, digest};

/// Races one generic job in each library.
macro_rules! race {
    ($bench:ident, $heats:literal, $name:expr, $job:ident($input:expr)) => {
        race!($bench, $heats, $name, $job($input), Bevy "bevy_ecs", Hecs "hecs", Flecs "flecs")
    };
    ($bench:ident, $heats:literal, $name:expr, $job:ident($input:expr), $($peer:ident $label:literal),+) => {{
        let input = $input;
        let ours = Rival::new("Phalanx", || $job::<Phalanx>(input));
        let rivals = [ours, $(Rival::new($label, || $job::<$peer>(input))),+];
        let row = against_best($name, &$bench.race_often($heats, rivals)?);
        $bench.report(row);
        Ok(())
    }};
}

fn against_best(name: String, rivals: &[Samples]) -> Row {
    let best = rivals[1..].iter().min_by(|a, b| a.best().total_cmp(&b.best()));
    Row::ratio(name + ": Phalanx / best peer", &rivals[0], best.unwrap_or(&rivals[0]))
        .times(rivals)
        .level()
}

pub fn spawn(bench: &mut Bench) -> Result<()> {
    fn job<L: Library>(bodies: &Bodies) -> Result<Run> {
        let mut world = L::new();
        let (done, time) =
            timed(|| bodies.rows().try_for_each(|body| world.spawn_one(body).map(drop)));
        done.map(|()| Run::new(time, digest(&mut world)))
    }
    let count = bench.size(10_000, 100);
    race!(bench, 10, format!("Spawn {} singly", grouped(count)), job(&Bodies::new(count)))
}

pub fn batch(bench: &mut Bench) -> Result<()> {
    fn job<L: Library>(bodies: &Bodies) -> Result<Run> {
        let mut world = L::new();
        let (done, time) = timed(|| world.spawn_many(bodies));
        done.map(|()| Run::new(time, digest(&mut world)))
    }
    let count = bench.size(10_000, 100);
    race!(bench, 10, format!("Spawn {} in a batch", grouped(count)), job(&Bodies::new(count)))
}

pub fn iterate(bench: &mut Bench) -> Result<()> {
    fn job<L: Library>(bodies: &Bodies) -> Result<Run> {
        const PASSES: usize = 20;
        let mut world = L::new();
        world.spawn_many(bodies)?;
        Ok(Run::new(world.integrate(PASSES)?, digest(&mut world)).per(PASSES))
    }
    let count = bench.size(1_000_000, 100);
    race!(bench, 2, format!("Iterate over {}", grouped(count)), job(&Bodies::new(count)))
}

pub fn fragmented(bench: &mut Bench) -> Result<()> {
    const TABLES: usize = 26;
    const ROWS: usize = 20;
    fn job<L: Library>(passes: usize) -> Result<Run> {
        let (mut world, ids) = populated::<L>(TABLES * ROWS)?;
        ids.iter().enumerate().try_for_each(|(index, &id)| world.add_tags(id, index % TABLES))?;
        Ok(Run::new(world.integrate(passes)?, digest(&mut world)).per(passes))
    }
    race!(bench, 10, format!("Iterate over {TABLES} tables of {ROWS}"), job(bench.size(2000, 2)))
}

pub fn change(bench: &mut Bench) -> Result<()> {
    fn job<L: Library>(count: usize) -> Result<Run> {
        let (mut world, ids) = populated::<L>(count)?;
        // The first time makes room, and shows that the component arrives.
        world.stun(&ids)?;
        let stunned = digest(&mut world);
        world.release(&ids)?;
        let (done, time) = timed(|| world.stun(&ids).and_then(|()| world.release(&ids)));
        done.map(|()| Run::new(time, stunned.rotate_left(1) ^ digest(&mut world)))
    }
    let count = bench.size(10_000, 100);
    race!(bench, 5, format!("Add and remove a component on {}", grouped(count)), job(count))
}

pub fn despawn(bench: &mut Bench) -> Result<()> {
    fn job<L: Library>(count: usize) -> Result<Run> {
        // A few survive, to show that the right ones went.
        let (mut world, ids) = populated::<L>(count + 16)?;
        let ids = shuffled(ids);
        let (done, time) = timed(|| world.despawn_each(&ids[..count]));
        done.map(|()| Run::new(time, digest(&mut world)))
    }
    let count = bench.size(10_000, 100);
    race!(bench, 10, format!("Despawn {} at random", grouped(count)), job(count))
}

pub fn access(bench: &mut Bench) -> Result<()> {
    fn job<L: Library>(count: usize) -> Result<Run> {
        let (mut world, ids) = populated::<L>(count)?;
        let ids = shuffled(ids);
        world.gather(&ids)?;
        let (sum, time) = world.gather(&ids)?;
        Ok(Run::new(time, sum.into()))
    }
    let count = bench.size(100_000, 100);
    race!(bench, 3, format!("Look up {} at random", grouped(count)), job(count))
}

/// hecs has no schedule.
pub fn schedule(bench: &mut Bench) -> Result<()> {
    fn job<L: Scheduler>(ticks: usize) -> Result<Run> {
        let (mut world, _) = populated::<L>(4)?;
        Ok(Run::new(world.run_schedule(ticks)?, digest(&mut world)).per(ticks))
    }
    let (name, ticks) = ("Run three systems on four entities".to_owned(), bench.size(5000, 5));
    race!(bench, 5, name, job(ticks), Bevy "bevy_ecs", Flecs "flecs")
}

fn populated<L: Library>(count: usize) -> Result<(L, Vec<L::Id>)> {
    let mut world = L::new();
    let ids = Bodies::new(count).rows().map(|body| world.spawn_one(body)).collect::<Result<_>>()?;
    Ok((world, ids))
}

fn shuffled<T>(mut items: Vec<T>) -> Vec<T> {
    let mut random = Random::keyed(&[1]);
    for last in 1..items.len() {
        items.swap(last, random.below(last as u64 + 1) as usize);
    }
    items
}
