//! What must stay bounded: a pile, a very long battle, and very much content.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use phalanx::prelude::*;
use phalanx::rts::{self, AttackMove};

use crate::harness::{Bench, Rival, Row, Run, grouped, heap, timed};

type Army = (Team, Vec<TemplateId>);

/// An empty map with two enemies, each with its templates of our pack.
fn arena(bench: &Bench, side: f32) -> Result<(Simulation, [Army; 2])> {
    let content = rts::registry().load(&[Layer::builtin()]);
    let settings = Settings::default().map_size(Vec2::splat(side)).executor(bench.pool());
    let mut simulation = Simulation::new(content.clone(), settings)?;
    let mut army = |name, alliance, templates: [&str; 3]| -> Result<_> {
        let templates = templates.iter().map(|each| content.find(each).context("no template"));
        Ok((simulation.add_team(name, alliance)?, templates.collect::<Result<_>>()?))
    };
    let meridian = army("meridian", 1, ["MeridianRifleman", "MeridianLancer", "MeridianTank"])?;
    let cinder = army("cinder", 2, ["CinderRaider", "CinderRocketeer", "CinderTank"])?;
    Ok((simulation, [meridian, cinder]))
}

pub fn pile(bench: &mut Bench) -> Result<()> {
    let (large, ticks) = bench.size((100_000, 60), (1000, 4));
    let longest_tick = |count: usize| {
        let (mut simulation, [(team, templates), _]) = arena(bench, 10_000.0)?;
        let spawn = Spawn::new(templates[0], Vec3::new(5000.0, 5000.0, 0.0)).team(team);
        simulation.spawn_all(std::iter::repeat_n(spawn, count))?;
        let mut longest = std::time::Duration::ZERO;
        for _ in 0..ticks {
            let (stepped, time) = timed(|| simulation.step());
            longest = stepped.map(|()| longest.max(time))?;
        }
        Ok(Run::new(longest, simulation.hash()).per(count))
    };
    let [many, few] = bench.race([
        Rival::new("large", || longest_tick(large)),
        Rival::new("small", || longest_tick(large / 10)).yardstick(),
    ])?;
    let (large, small) = (grouped(large), grouped(large / 10));
    let name = format!("{large} units on one spot: longest tick per unit / that of {small}");
    bench.report(Row::ratio(name, &many, &few).at_most(3.0));
    Ok(())
}

/// Reinforcements go round a wall that is built and razed again, in fog.
pub fn soak(bench: &mut Bench) -> Result<()> {
    const WAVE: usize = 100;
    let (strength, waves) = bench.size((200_usize, 1000), (12, 10));
    let (peaks, _) = heap::watched(|| {
        let (mut simulation, armies) = arena(bench, 900.0)?;
        rts::Fog::switch_on(&mut simulation)?;
        let mut peaks = Vec::with_capacity(waves);
        for wave in 0..waves {
            let ground = [phalanx::Ground::Cliff, phalanx::Ground::Clear][wave / 7 % 2];
            let wall = [Vec2::new(440.0, 350.0), Vec2::new(460.0, 550.0)];
            rts::Map::of(&mut simulation)?.paint(wall[0], wall[1], |_| Some(ground));
            let alive = simulation.census(|kinds, status| {
                kinds.has(rts::kind::SELECTABLE) && !status.has(rts::status::DEAD)
            });
            for ((team, templates), [home, front]) in
                armies.iter().zip([[150., 700.], [750., 200.]])
            {
                let recruit = |n: usize| {
                    let at =
                        Vec2::new(home + (n / 20) as f32 * 12.0, 150.0 + (n % 20) as f32 * 30.0);
                    Spawn::new(templates[n % 3], at.extend(0.0)).team(*team)
                };
                let missing = strength.saturating_sub(alive[team.index()] as usize);
                let recruits = simulation.spawn_all((0..missing).map(recruit))?;
                simulation
                    .order(Command::new(recruits, AttackMove { to: Vec2::new(front, 450.0) }))?;
            }
            (0..WAVE).try_for_each(|_| simulation.step())?;
            peaks.push(heap::peak_so_far() as f64);
        }
        let kills = simulation.kills();
        ensure!(kills as usize >= waves / 2 * strength / 50, "there were only {kills} kills");
        anyhow::Ok((peaks, kills))
    });
    let (peaks, kills) = peaks?;
    let (ticks, fifth) = (grouped(waves * WAVE), waves / 5);
    let name = format!("{ticks} ticks with reinforcements: peak heap / that of the first fifth");
    let detail = format!("{} kills, {:.1} MB", grouped(kills as usize), peaks[waves - 1] / 1e6);
    bench.report(
        Row::figure(name, peaks[waves - 1] / peaks[fifth], "x").detail(detail).at_most(1.1),
    );
    Ok(())
}

pub fn content(bench: &mut Bench) -> Result<()> {
    let Some(folder) = &bench.options().generals else {
        eprintln!("  left out: it needs `--generals`");
        return Ok(());
    };
    let (registry, times) = (rts::registry(), bench.size(10, 2));
    let original = registry.load(&[Layer::folder(folder)]);
    let mut files = Vec::new();
    read_all(&folder.join("Object"), &mut files)?;
    let copies = (1..times).map(|copy| (format!("{copy}.ini"), renamed(&files, copy)));
    let copies = Layer::memory("copies", copies.collect::<Vec<_>>());
    let layers = [Layer::folder(folder), copies];
    let mut bytes = [0, 0];
    let load = |layers: &[Layer], bytes: &mut usize| {
        let ((content, time), usage) = heap::watched(|| timed(|| registry.load(layers)));
        ensure!(content.diagnostics().errors() == 0, "{}", content.diagnostics());
        let templates = content.templates().len();
        ensure!(layers.len() == 1 || templates > (times - 1) * original.templates().len());
        *bytes = usage.peak_bytes / templates;
        Ok(Run::new(time, templates as u64).per(templates))
    };
    let [large_bytes, small_bytes] = &mut bytes;
    let [large, small] = bench.race([
        Rival::new("large", || load(&layers, large_bytes)),
        Rival::new("small", || load(&layers[..1], small_bytes)).yardstick(),
    ])?;
    let name = format!("Loading Zero Hour's objects {times} times / once");
    bench.report(Row::ratio(format!("{name}: time per template"), &large, &small).at_most(1.5));
    let growth = bytes[0] as f64 / bytes[1] as f64;
    bench.report(Row::figure(format!("{name}: peak heap per template"), growth, "x").at_most(1.5));
    Ok(())
}

fn read_all(folder: &std::path::Path, files: &mut Vec<String>) -> Result<()> {
    for entry in folder.read_dir()? {
        match entry?.path() {
            path if path.is_dir() => read_all(&path, files)?,
            path => files.push(String::from_utf8_lossy(&std::fs::read(path)?).into_owned()),
        }
    }
    Ok(())
}

/// The files as one, with a prefix on the name of each template that they define.
fn renamed(files: &[String], copy: usize) -> String {
    let mut text = String::new();
    for line in files.iter().flat_map(|file| file.lines()) {
        let _ = match line.trim_start().split_once([' ', '\t']) {
            Some((key @ ("Object" | "ObjectReskin"), name)) if !name.trim().starts_with('=') => {
                writeln!(text, "{key} Copy{copy}{}", name.trim_start())
            }
            _ => writeln!(text, "{line}"),
        };
    }
    text
}
