//! The floor: the minimal battle written by hand, with no engine under it but the thread pool.
//!
//! Each team keeps its units in map order, and one thread does each team's bookkeeping.

use std::sync::Arc;

use anyhow::Result;
use phalanx::jobs::Executor;
use phalanx::math::Vec2;

use super::Minimal;
use super::plane::Plane;
use super::rules::{self, CHUNK, DAMAGE, HEALTH, SteeringState};
use crate::harness::THREADS;

const SORT_PERIOD: u32 = 16;
/// Stands for no id and for no row. It is out of range for both.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Unit {
    id: u32,
    position: Vec2,
    steering: SteeringState,
    target: u32,
    health: i32,
}

/// What others can see of a team during a tick.
struct PublishedTeam {
    plane: Plane,
    /// The position of each row.
    positions: Vec<Vec2>,
    /// The row of each unit, indexed by id.
    rows: Vec<u32>,
}

struct Army {
    units: Vec<Unit>,
    published: PublishedTeam,
    order: Vec<u32>,
    spare: Vec<Unit>,
}

/// The rows of one team that one thread has shot at, on a cache line of their own.
#[derive(Default)]
#[repr(align(128))]
struct Shots(Vec<u32>);

pub struct Floor {
    side: f32,
    tick: u32,
    pool: Arc<dyn Executor>,
    armies: [Army; 2],
    shots: [[Shots; THREADS]; 2],
}

impl Floor {
    pub fn new(units: usize, pool: Arc<dyn Executor>) -> Self {
        let side = rules::side(units);
        let armies = [0, 1].map(|team| {
            let starting_units = rules::starting_units(units).filter(|start| start.team == team);
            let to_unit = |rules::UnitStart { id, position, steering, .. }| Unit {
                id,
                position,
                steering,
                target: NONE,
                health: HEALTH,
            };
            let (plane, rows) = (Plane::new(side), vec![NONE; units]);
            let published = PublishedTeam { plane, positions: Vec::new(), rows };
            let units = starting_units.map(to_unit).collect();
            Army { units, published, order: Vec::new(), spare: Vec::new() }
        });
        Self { side, tick: 0, pool, armies, shots: Default::default() }
    }
}

impl Minimal for Floor {
    fn step(&mut self) -> Result<()> {
        let Self { side, tick, .. } = *self;
        self.pool.for_each_chunk_mut(&mut self.armies, 1, |_, army| army[0].publish(tick));

        let [first, second] = &mut self.armies;
        let teams = [
            (&mut first.units, &first.published, &second.published),
            (&mut second.units, &second.published, &first.published),
        ];
        for ((units, own, enemy), shots) in teams.into_iter().zip(self.shots.iter_mut().rev()) {
            let mut chunks: Vec<_> = units.chunks_mut(CHUNK).collect();
            self.pool.share_mut(shots, &mut chunks, |Shots(shots), _, units| {
                for row in rules::scanning(units, |unit| unit.id, tick) {
                    units[row].target = enemy.plane.nearest(units[row].position).unwrap_or(NONE);
                }
                for unit in units.iter_mut() {
                    let row = enemy.rows.get(unit.target as usize).copied().unwrap_or(NONE);
                    let target = enemy.positions.get(row as usize).copied();
                    let (velocity, shoots) = unit.steering.steer(unit.position, target);
                    if shoots {
                        shots.push(row);
                    }
                    let push = Plane::push([&own.plane, &enemy.plane], unit.position);
                    unit.position = rules::advance(unit.position, velocity, push, side);
                }
            });
        }

        self.armies.iter_mut().zip(&mut self.shots).for_each(|(army, shots)| army.suffer(shots));
        self.tick += 1;
        Ok(())
    }

    fn alive(&self) -> usize {
        self.armies.iter().map(|army| army.units.len()).sum()
    }

    fn checksum(&mut self) -> u64 {
        let units = self.armies.iter().flat_map(|army| &army.units);
        units
            .map(|unit| rules::digest(unit.id, unit.position, unit.health))
            .fold(0, u64::wrapping_add)
    }
}

impl Army {
    fn publish(&mut self, tick: u32) {
        let Self { units, published: PublishedTeam { plane, positions, rows }, order, spare } =
            self;
        positions.clear();
        positions.extend(units.iter().map(|unit| unit.position));
        plane.fill(units.iter().map(|unit| (unit.id, unit.position)));
        if tick.is_multiple_of(SORT_PERIOD) {
            plane.order(order);
            spare.clear();
            spare.extend(order.iter().map(|&row| units[row as usize]));
            std::mem::swap(units, spare);
            for ((row, unit), position) in (0..).zip(&*units).zip(positions) {
                (rows[unit.id as usize], *position) = (row, unit.position);
            }
        }
    }

    fn suffer(&mut self, shots: &mut [Shots]) {
        let (units, rows) = (&mut self.units, &mut self.published.rows);
        let mut fallen = Vec::new();
        for row in shots.iter_mut().flat_map(|Shots(shots)| shots.drain(..)) {
            let unit = &mut units[row as usize];
            if (1..=DAMAGE).contains(&unit.health) {
                fallen.push(unit.id);
            }
            unit.health -= DAMAGE;
        }
        for id in fallen {
            let row = std::mem::replace(&mut rows[id as usize], NONE);
            units.swap_remove(row as usize);
            if let Some(moved) = units.get(row as usize) {
                rows[moved.id as usize] = row;
            }
        }
    }
}
