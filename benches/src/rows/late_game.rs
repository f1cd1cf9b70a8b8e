//! A match of eight computer players, once their bases stand and their armies are huge.

use anyhow::{Context as _, Result, ensure};
use phalanx::prelude::*;
use phalanx::rts::players::{Capabilities, Strength};
use phalanx::rts::scenario::{Staging, bot_match, outcome};
use phalanx::rts::{Starts, faction_of, resource};
use phalanx::{Ground, Terrain};

use crate::harness::{Bench, Rival, Row, Run, grouped, timed};
use crate::minimal::{self, Floor};

const PLAYERS: u32 = 8;
const MINUTE: u32 = 1800;
/// The distance between two recruits.
const PITCH: f32 = 24.0;

pub fn run(bench: &mut Bench) -> Result<()> {
    let (units, ticks) = bench.size((30_000, 2 * MINUTE), (80, 40));
    let mut simulation = opening(bench)?;
    reinforce(&mut simulation, units / PLAYERS as usize)?;
    let save = simulation.save()?;

    let floor_units = bench.size(100_000, 1000);
    // A run repeats exactly, so each tick's best time counts.
    let (mut best, mut fewest) = (vec![[f64::INFINITY; 2]; ticks as usize], usize::MAX);
    let [floor, _] = bench.race([
        Rival::new("floor", || minimal::fight(Floor::new(floor_units, bench.pool()))).yardstick(),
        Rival::new("late game", || {
            simulation.load(&save)?;
            let (kills, mut total) = (simulation.kills(), Default::default());
            for [tick, thought] in &mut best {
                let before = thinking(&simulation);
                let (stepped, time) = timed(|| simulation.step());
                stepped?;
                *tick = tick.min(time.as_secs_f64());
                *thought = thought.min(thinking(&simulation) - before);
                total += time;
            }
            fewest = living_units(&mut simulation);
            ensure!(simulation.kills() >= kills + bench.size(1000, 0), "they have hardly fought");
            ensure!(fewest >= bench.size(20_000, 1), "only {fewest} units are left");
            Ok(Run::new(total, simulation.hash()))
        }),
    ])?;
    let mean = |of: usize| best.iter().map(|it| it[of]).sum::<f64>() / best.len() as f64;
    let worst = |of: usize| best.iter().map(|it| it[of]).fold(0.0, f64::max);
    let name = format!("Late game of {} to {} units", grouped(units), grouped(fewest));
    let floor = floor.best() * floor_units as f64;
    for (what, seconds, whole, most) in [
        ("mean tick / floor", mean(0), floor, 3.0),
        ("worst tick / floor", worst(0), floor, 10.0),
        ("8 players / tick", mean(1), mean(0), 0.1),
        ("longest turn / mean tick", worst(1), mean(0), 1.0),
    ] {
        let row = Row::figure(format!("{name}: {what}"), seconds / whole, "x");
        bench.report(row.detail(format!("{:.2} ms", 1e3 * seconds)).at_most(most));
    }
    Ok(())
}

/// The first minutes of `run --bots 8`, on a map with room for what is to come.
fn opening(bench: &Bench) -> Result<Simulation> {
    let content = phalanx::rts::registry().load(&[Layer::builtin()]);
    let mut scenario = bot_match(PLAYERS, 1, &content)?;
    scenario.map.generate.as_mut().context("no map")?.size = bench.size(Some(12_000.0), None);
    scenario.players.iter_mut().for_each(|it| it.strength = Some(Strength::Hard));
    let file = scenario.into();
    let staging = Staging::new(&file, &content)?;
    let mut simulation =
        Simulation::new(content.clone(), staging.settings().executor(bench.pool()).profile(true))?;
    staging.apply(&mut simulation)?;
    (0..bench.size(5 * MINUTE, 40)).try_for_each(|_| simulation.step())?;
    ensure!(outcome(&simulation).is_none(), "the match is over");
    Ok(simulation)
}

/// Gives each player money, and its side's fighters on the open ground round its start.
fn reinforce(simulation: &mut Simulation, each: usize) -> Result<()> {
    let content = simulation.content().clone();
    for team in simulation.teams().players().map(|it| it.0).collect::<Vec<_>>() {
        let faction = faction_of(simulation, team).and_then(|it| content.definition(it));
        let side = &faction.context("no faction")?.side;
        let kinds = content.templates().iter().filter(|it| it.name().starts_with(side.as_str()));
        let kinds: Vec<_> = kinds
            .filter(|it| Capabilities::of(&content, it.id()).is_some_and(Capabilities::is_fighter))
            .collect();

        let (start, world) =
            (Starts::of(simulation, team).context("no start")?.at, simulation.view());
        let land = world.find::<dyn Terrain>().context("no terrain")?;
        let grid = (0..200 * 200)
            .map(|n| start + PITCH * Vec2::new((n % 200 - 100) as f32, (n / 200 - 100) as f32));
        let mut places: Vec<_> = grid
            .filter(|&at| at.min_element() > PITCH && (world.map_size() - at).min_element() > PITCH)
            .filter(|&at| land.ground(at) == Ground::Clear && at.distance(start) > 500.0)
            .collect();
        places.sort_by_key(|at| at.distance(start) as u32);
        ensure!(places.len() >= each, "there is no room for the army");
        let recruit = |(at, kind): (&Vec2, &&Template)| {
            Spawn::new(kind.id(), at.extend(world.height(*at))).team(team)
        };
        let recruits: Vec<_> =
            places[..each].iter().zip(kinds.iter().cycle()).map(recruit).collect();
        simulation.spawn_all(recruits)?;
        simulation.deposit(team, resource::MONEY, 100_000);
    }
    Ok(())
}

fn living_units(simulation: &mut Simulation) -> usize {
    let (simulation, world) = simulation.with_view();
    let is_unit = |it: &Template| {
        Capabilities::of(simulation.content(), it.id())
            .is_some_and(|it| it.is_piece && !it.is_structure)
    };
    let living =
        simulation.objects().filter(|&id| world.object(id).is_some_and(|it| it.is_alive()));
    living.filter(|&id| simulation.template_of(id).is_some_and(is_unit)).count()
}

/// The seconds that the players have taken so far.
fn thinking(simulation: &Simulation) -> f64 {
    let steps = simulation.profile().steps;
    steps.iter().filter(|it| it.1 == "Commander").map(|it| it.2.as_secs_f64()).sum()
}
