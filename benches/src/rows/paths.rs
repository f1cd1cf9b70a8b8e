//! Armies on a map: in a maze, walled in, and at a gap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use phalanx::prelude::*;
use phalanx::rts::{self, Map, Move, status};
use phalanx::{Ground, Random, Terrain};

use crate::harness::{Bench, Rival, Row, Run, grouped, timed};

const CELL: f32 = 10.0;
/// The side of a room of the maze with one wall, and the thickness of that.
const ROOM: f32 = 160.0;
const WALL: f32 = 20.0;
const PITCH: f32 = 14.0;

/// The soldiers of our pack, with nobody to fight.
struct Field {
    simulation: Simulation,
    team: Team,
}

impl Field {
    fn new(bench: &Bench, side: f32) -> Result<Self> {
        let content = rts::registry().load(&[Layer::builtin()]);
        let settings = Settings::default().map_size(Vec2::splat(side)).executor(bench.pool());
        let mut simulation = Simulation::new(content, settings)?;
        Ok(Self { team: simulation.add_team("blue", 1)?, simulation })
    }

    fn paint(&mut self, from: Vec2, to: Vec2, ground: Ground) -> Result<()> {
        Map::of(&mut self.simulation)?.paint(from, to, |_| Some(ground));
        Ok(())
    }

    /// Each room opens to the east or to the north, and one in five to both.
    fn build_maze(&mut self, rooms: u32) -> Result<()> {
        let mut random = Random::keyed(&[1]);
        for (x, y) in (0..rooms).flat_map(|y| (0..rooms).map(move |x| (x, y))) {
            let corner = Vec2::new((x + 1) as f32, (y + 1) as f32) * ROOM;
            let reach = match random.below(5) {
                _ if x + 1 == rooms || y + 1 == rooms => continue,
                0 => continue,
                1 | 2 => Vec2::new(ROOM + WALL, WALL),
                _ => Vec2::new(WALL, ROOM + WALL),
            };
            self.paint(corner - reach, corner, Ground::Cliff)?;
        }
        Ok(())
    }

    /// Fills a growing square from a corner, leaving out the places that `is_free` refuses.
    fn deploy(
        &mut self,
        count: usize,
        corner: Vec2,
        is_free: impl Fn(Vec2) -> bool,
    ) -> Result<Vec<ObjectId>> {
        let template = self.simulation.content().find("MeridianRifleman").context("no soldier")?;
        let shell = |n: i32| (-n..=n).map(move |k| IVec2::new(n + k.min(0), n - k.max(0)));
        let places = (0..).flat_map(shell).map(|it| corner + it.as_vec2() * PITCH);
        let spawn = |at: Vec2| Spawn::new(template, at.extend(0.0)).team(self.team);
        Ok(self.simulation.spawn_all(places.filter(|&at| is_free(at)).take(count).map(spawn))?)
    }

    fn send(&mut self, units: &[ObjectId], to: Vec2) -> Result<()> {
        Ok(self.simulation.order(Command::new(units.iter().copied(), Move { to }))?)
    }

    fn run(&mut self, ticks: usize) -> Result<Vec<Duration>> {
        let tick = |_| {
            let (stepped, time) = timed(|| self.simulation.step());
            Ok(stepped.map(|()| time)?)
        };
        (0..ticks).map(tick).collect()
    }

    fn place(&self, unit: ObjectId) -> Vec2 {
        self.simulation.get::<Position>(unit).map_or(Vec2::ZERO, |at| at.xy())
    }

    fn is_moving(&self, unit: ObjectId) -> bool {
        self.simulation.get::<Flags<Status>>(unit).is_some_and(|flags| flags.has(status::MOVING))
    }
}

fn is_off_the_walls(at: Vec2) -> bool {
    (at % ROOM).max_element() < ROOM - WALL
}

pub fn maze(bench: &mut Bench) -> Result<()> {
    let (count, rooms, orders) = bench.size((10_000, 25, 6), (50, 5, 1));
    let side = rooms as f32 * ROOM;
    let march = |has_walls: bool| {
        let mut field = Field::new(bench, side)?;
        if has_walls {
            field.build_maze(rooms)?;
        }
        let units = field.deploy(count, Vec2::splat(CELL), is_off_the_walls)?;
        let starts: Vec<_> = units.iter().map(|&unit| field.place(unit)).collect();
        let mut ticks = Vec::new();
        for far in [(0.82, 0.78), (0.86, 0.58), (0.58, 0.86)].into_iter().cycle().take(orders) {
            field.send(&units, Vec2::from(far) * side)?;
            ticks.extend(field.run(150)?);
        }
        let moved =
            units.iter().zip(starts).filter(|&(&it, at)| field.place(it).distance(at) > 30.0);
        ensure!(moved.count() >= count * 9 / 10, "too few units are on their way");
        ticks.sort_unstable();
        Ok(Run::new(ticks[ticks.len() * 99 / 100], field.simulation.hash()))
    };
    let [maze, open] = bench.race([
        Rival::new("maze", || march(true)),
        Rival::new("open ground", || march(false)).yardstick(),
    ])?;
    let name =
        format!("{} units ordered every 5 s: p99 tick in a maze / in the open", grouped(count));
    bench.report(Row::ratio(name, &maze, &open).at_most(3.0));
    Ok(())
}

pub fn walled(bench: &mut Bench) -> Result<()> {
    walled_after(bench, bench.size(1800, 320), "as the crowd loosens")?;
    walled_after(bench, bench.size(7200, 400), "at rest")
}

fn walled_after(bench: &mut Bench, ticks: usize, when: &str) -> Result<()> {
    let (count, pen, watched) = bench.size((500, 450.0, 3000), (9, 80.0, 10));
    let wait = |has_goal: bool| {
        let mut field = Field::new(bench, 3.0 * pen)?;
        let (inside, outside) = (Vec2::splat(pen), Vec2::splat(pen + WALL));
        field.paint(Vec2::ZERO, outside, Ground::Cliff)?;
        field.paint(Vec2::ZERO, inside, Ground::Clear)?;
        let units = field.deploy(count, Vec2::splat(CELL), |_| true)?;
        if has_goal {
            field.send(&units, 2.0 * inside)?;
        }
        field.run(ticks)?;
        let (stepped, time) = timed(|| (0..watched).try_for_each(|_| field.simulation.step()));
        stepped?;
        field.paint(Vec2::ZERO, outside, Ground::Clear)?;
        field.run(4 * pen as usize)?;
        let left = units.iter().filter(|&&unit| field.place(unit).max_element() > pen).count();
        ensure!(left == if has_goal { count } else { 0 }, "{left} units left when the wall fell");
        Ok(Run::new(time, field.simulation.hash()).per(watched))
    };
    let [walled, idle] = bench.race([
        Rival::new("walled in", || wait(true)),
        Rival::new("idle", || wait(false)).yardstick(),
    ])?;
    let name = format!("{count} units with a goal that is cut off, {when} / idle");
    bench.report(Row::ratio(name, &walled, &idle).at_most(2.0));
    Ok(())
}

pub fn gap(bench: &mut Bench) -> Result<()> {
    let (count, wall) = bench.size((2000, 800.0), (16, 150.0));
    let mut field = Field::new(bench, 2.5 * wall)?;
    field.paint(Vec2::new(wall, 0.0), Vec2::new(wall + WALL, 2.5 * wall), Ground::Cliff)?;
    field.paint(Vec2::splat(wall), Vec2::new(wall + WALL, wall + 5.0 * CELL), Ground::Clear)?;
    let units = field.deploy(count, Vec2::splat(wall / 10.0), |_| true)?;
    field.send(&units, Vec2::new(1.8, 0.6) * wall)?;
    let mut seconds = 0;
    while seconds == 0 || (seconds < 600 && units.iter().any(|&unit| field.is_moving(unit))) {
        field.run(30)?;
        seconds += 1;
    }
    let through = units.iter().filter(|&&unit| field.place(unit).x > wall + WALL).count();
    let name = format!("{} units through a gap of 5 cells", grouped(count));
    let row = Row::figure(name, through as f64 / count as f64, "").percent().at_least(100.0);
    bench.report(row.detail(format!("all stand after {seconds} s of game time")));
    Ok(())
}

pub fn length(bench: &mut Bench) -> Result<()> {
    let (trips, rooms) = bench.size((100, 12), (2, 3));
    let mut field = Field::new(bench, rooms as f32 * ROOM)?;
    field.build_maze(rooms)?;
    let (map, mut random) = (Map::of(&mut field.simulation)?.clone(), Random::keyed(&[2]));
    let cells = (rooms as f32 * ROOM / CELL) as i32;
    let mut places = std::iter::repeat_with(|| [(); 2].map(|()| random.below(cells as u64) as i32))
        .map(IVec2::from)
        .filter(|&cell| is_off_the_walls(center(cell)));
    let mut excesses = Vec::new();
    while excesses.len() < trips {
        let (from, to) = places.next().zip(places.next()).context("no places")?;
        let Some(shortest) = shortest(&map, cells, from, to).filter(|&it| it > 5.0 * CELL) else {
            continue;
        };
        let unit = field.deploy(1, center(from), |_| true)?[0];
        field.send(&[unit], center(to))?;
        let (mut at, mut covered) = (center(from), 0.0);
        while at.distance(center(to)) > CELL / 2.0 {
            field.run(1)?;
            covered += std::mem::replace(&mut at, field.place(unit)).distance(at);
            ensure!(field.is_moving(unit) && covered < 3.0 * shortest, "a unit is lost at {at}");
        }
        excesses.push(f64::from((covered + at.distance(center(to))) / shortest - 1.0));
        field.simulation.remove(unit)?;
    }
    let mean = 100.0 * excesses.iter().sum::<f64>() / trips as f64;
    let name = format!("The worst of {trips} trips in a maze: longer than the shortest by");
    let row = Row::figure(name, excesses.into_iter().fold(0.0, f64::max), "").percent();
    bench.report(row.detail(format!("{mean:.1}% on average")).at_most(10.0));
    Ok(())
}

fn center(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * CELL
}

/// Dijkstra's search over cells, by steps of up to three in any direction. That is within 1.3% of
/// the shortest way from centre to centre.
fn shortest(map: &Map, cells: i32, from: IVec2, to: IVec2) -> Option<f32> {
    let mut is_done = vec![false; (cells * cells) as usize];
    let mut open = BinaryHeap::from([Reverse((0, from.to_array()))]);
    while let Some(Reverse((bits, at))) = open.pop() {
        let (cost, at) = (f32::from_bits(bits), IVec2::from(at));
        if at == to {
            return Some(cost);
        }
        if std::mem::replace(&mut is_done[(at.y * cells + at.x) as usize], true) {
            continue;
        }
        for next in (0..49).map(|step| at + IVec2::new(step % 7, step / 7) - 3) {
            let mut line = (1..=12).map(|step| center(at).lerp(center(next), step as f32 / 12.0));
            if (next.min_element() >= 0 && next.max_element() < cells)
                && !is_done[(next.y * cells + next.x) as usize]
                && line.all(|point| map.ground(point) == Ground::Clear)
            {
                let cost = cost + center(at).distance(center(next));
                open.push(Reverse((cost.to_bits(), next.to_array())));
            }
        }
    }
    None
}
