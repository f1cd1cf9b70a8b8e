//! The built-in battle on a generated map.
//!
//! Each company gets a square of open ground on its own side of the ridge, as near to that as there
//! is room, and advances on its mirror image.

use phalanx_content::Problem;
use phalanx_core::prelude::*;
use phalanx_core::{Ground, Scale};

use super::battle::{self, Company};
use crate::generator::FairMap;
use crate::map::{Area, MapLayout};
use crate::scenario::file::{Map, Scenario};

const TICKS: u32 = 900;
/// The side of a company's square, in cells.
const SQUARE: i32 = 24;
/// Squares are tried at multiples of this many cells.
const STRIDE: usize = 4;
/// About how many cells of the whole map it takes to find room for a company on each side.
const CELLS_A_FIELD: f32 = 7500.0;

/// [The built-in battle](battle()) on a [`FairMap`] for two that is large enough for it. It fails
/// if none can be, which is so above about 200,000 units.
pub fn generated_battle(units: u32, seed: u64) -> Result<Scenario, Problem> {
    let (fields, cell) = (battle::fields(units), Scale::default().cell);
    let mut cells = (fields as f32 * CELLS_A_FIELD).sqrt().max(240.0);
    while cells <= FairMap::MOST_CELLS as f32 {
        let map = FairMap { size: Some(cells.round() * cell), ..FairMap::new(2, seed) };
        let layout = map.layout(cell)?;
        let squares = open_squares(&layout, cell, fields as usize);
        if squares.len() < fields as usize {
            cells *= 1.15;
            continue;
        }
        let mut scenario = battle::two_sides(Map { generate: Some(map), ..Map::default() }, TICKS);
        (1..).zip(&mut scenario.players).for_each(|(start, player)| player.start = Some(start));
        for (field, east) in (0..).zip(squares) {
            let west = east.with_x(layout.size().x - east.x);
            for (side, from, to) in [(0, east, west), (1, west, east)] {
                let forward = Vec2::X * (to.x - from.x).signum();
                let (middle, size) =
                    (from + forward * battle::DEPTH, battle::size(units, field, side));
                Company { side: side as usize, field, size, middle, forward, to }
                    .deploy(&mut scenario);
            }
        }
        return Ok(scenario);
    }
    Err(Problem::error(format!("no generated map has room for {units} units")))
}

/// The centres of up to `most` squares in the east half that can be reached from its start.
fn open_squares(layout: &MapLayout, cell: f32, most: usize) -> Vec<Vec2> {
    let all = Area::new(IVec2::ZERO, (layout.size() / cell).round().as_ivec2());
    let index = |at: IVec2| (at.y * all.max.x + at.x) as usize;
    let mut is_free = reachable(layout, cell, all);
    for supply in &layout.objects {
        let at = (supply.at.truncate() / cell).as_ivec2();
        Area::new(at, at).grown(4).within(all).cells().for_each(|at| is_free[index(at)] = false);
    }
    let columns = (all.max.x / 2 + SQUARE / 4..all.max.x - SQUARE).step_by(STRIDE);
    let mut rows: Vec<_> = (0..all.max.y - SQUARE).step_by(STRIDE).collect();
    rows.sort_by_key(|y| (2 * y + SQUARE - all.max.y).abs());
    let corners = columns.flat_map(|x| rows.iter().map(move |&y| IVec2::new(x, y)));
    let claim = |corner: &IVec2| {
        let square = Area::new(*corner, corner + SQUARE);
        let has_room = square.cells().all(|at| is_free[index(at)]);
        square.cells().take_while(|_| has_room).for_each(|at| is_free[index(at)] = false);
        has_room
    };
    corners.filter(claim).take(most).map(|it| (it + SQUARE / 2).as_vec2() * cell).collect()
}

/// For each cell, whether the first start is joined to it by ground that is wide enough for a tank.
fn reachable(layout: &MapLayout, cell: f32, all: Area) -> Vec<bool> {
    let is_clear = |at: IVec2| layout.ground((at.as_vec2() + 0.5) * cell) == Ground::Clear;
    let mut is_reached = vec![false; all.max.element_product() as usize];
    let mut next: Vec<_> = layout.start(1).iter().map(|it| (it.at / cell).as_ivec2()).collect();
    while let Some(at) = next.pop() {
        let index = (at.y * all.max.x + at.x) as usize;
        if all.contains(at) && !is_reached[index] && Area::new(at - 1, at + 2).cells().all(is_clear)
        {
            is_reached[index] = true;
            next.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| at + step));
        }
    }
    is_reached
}
