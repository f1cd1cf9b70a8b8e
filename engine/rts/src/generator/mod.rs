//! Generates maps that are the same for every player.
//!
//! The land is an island of one wedge for each player. Half a wedge is designed, and the rest are
//! its mirror images. Ways are laid out first, and rock and water keep off them, so every start is
//! joined to every other and to all supplies without any search.

mod noise;
mod wedge;

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use phalanx_content::Problem;
use phalanx_core::Ground;
use phalanx_core::math::direction;
use phalanx_core::prelude::*;
use serde::{Deserialize, Serialize};

use self::wedge::Wedge;
use crate::map::{Area, MapLayout, MapObject, Start};

/// A generated map with cliffs, water, passes, supplies and a start for each player.
///
/// The same fields give the same map on any CPU.
///
/// ```
/// use phalanx_rts::FairMap;
///
/// let layout = FairMap::new(3, 7).layout(10.0)?;
/// let middle = layout.size() / 2.0;
/// let distances: Vec<_> = layout.starts.iter().map(|it| it.at.distance(middle).round()).collect();
/// assert_eq!(distances, [distances[0]; 3]);
/// # Ok::<(), phalanx_content::Problem>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FairMap {
    /// How many starts there are, from 2 to 32. The default is 2.
    pub players: u32,
    /// Picks the map. The default is 1.
    pub seed: u64,
    /// The side of the square. The default is 64 cells for each player, and at least 320 cells.
    pub size: Option<f32>,
    /// The template of its supplies, if it is to have any. The default is `SupplyPile`.
    pub supply: Option<String>,
}

impl Default for FairMap {
    fn default() -> Self {
        Self::new(2, 1)
    }
}

impl FairMap {
    /// How many players a map can be for.
    pub const PLAYERS: RangeInclusive<u32> = 2..=32;
    /// The most cells along a side.
    pub const MOST_CELLS: u32 = 4096;

    /// One of the default size, with supplies.
    pub fn new(players: u32, seed: u64) -> Self {
        Self { players, seed, size: None, supply: Some("SupplyPile".to_owned()) }
    }

    /// Generates it for content whose cells have a side of `cell`. It fails if `players` or `size`
    /// is out of range.
    pub fn layout(&self, cell: f32) -> Result<MapLayout, Problem> {
        let half = self.radius(cell)?;
        let wedge = Wedge::new(self.players, half as f32, self.seed);
        // The x axis is a mirror, and with an even number of players so is the y axis.
        let left = if self.players.is_multiple_of(2) { 0 } else { -half };
        let corners = Area::new(IVec2::new(left, 0), IVec2::splat(half + 1));
        let samples: Vec<_> = corners.cells().map(|at| wedge.sample(at.as_vec2())).collect();
        let sample = |corner: IVec2| {
            let IVec2 { x, y } = corner - half;
            let x = if x < left { -x } else { x };
            samples[(y.abs() * (half + 1 - left) + x - left) as usize]
        };
        let ground = |at: IVec2| {
            let corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|to| sample(at + to).1);
            let worst = [Ground::Water, Ground::Cliff].into_iter().find(|it| corners.contains(it));
            worst.unwrap_or(Ground::Clear)
        };
        let corner = |at| (sample(at).0 * cell, Some(wedge::SEA_LEVEL * cell));
        let mut layout = MapLayout::new(IVec2::splat(2 * half), cell, corner, ground);

        for number in 1..=self.players {
            let outward = direction(TAU * (number - 1) as f32 / self.players as f32);
            // Rounding takes out the error of the sine, so that right angles are exact.
            let place = |at| ((outward.rotate(at) * 1024.0).round() / 1024.0 + half as f32) * cell;
            layout.starts.push(Start { number, at: place(wedge.start), rally: None });
            for (template, at) in self.supply.iter().cycle().zip(wedge.supplies.map(place)) {
                layout.objects.push(MapObject::new(
                    template,
                    at.extend(layout.height(at)),
                    outward,
                ));
            }
        }
        Ok(layout)
    }

    /// Half of its side, in cells.
    fn radius(&self, cell: f32) -> Result<i32, Problem> {
        let Self { players, size, .. } = *self;
        if !Self::PLAYERS.contains(&players) {
            let (least, most) = Self::PLAYERS.into_inner();
            let message = format!("`players` must be from {least} to {most}, but is {players}");
            return Err(Problem::error(message).about("players"));
        }
        let Some(size) = size else { return Ok(32 * players.max(5) as i32) };
        let [least, most] = [44 * players.max(5), Self::MOST_CELLS].map(|it| it as f32 * cell);
        if !(least..=most).contains(&size) {
            let range = format!("from {least} to {most} for {players} players");
            return Err(
                Problem::error(format!("`size` must be {range}, but is {size}")).about("size")
            );
        }
        Ok((size / cell / 2.0).round() as i32)
    }
}
