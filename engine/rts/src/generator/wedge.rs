//! One player's share of a generated map. Everything here is measured in cells.
//!
//! The map's middle is the origin, the start is on the +x axis, and a ridge runs along the border
//! with each neighbour.

use std::f32::consts::PI;

use phalanx_core::math::{angle, direction};
use phalanx_core::prelude::*;
use phalanx_core::{Ground, Random};

use super::noise::Noise;

pub(super) const SEA_LEVEL: f32 = 1.0;
/// The radius of the level ground around a start.
const BASE: f32 = 26.0;
/// Half the width of a way. The widest vehicles fit it in any direction.
const WAY: f32 = 6.0;
/// The radius of the clearing around supplies. The widest vehicles can drive round them.
const CLEARING: f32 = 15.0;
/// A long ridge has a pass about this often.
const PASS_SPACING: f32 = 70.0;

pub(super) struct Wedge {
    players: u32,
    radius: f32,
    /// The direction of the border with the next player.
    border: Vec2,
    pub(super) start: Vec2,
    /// Two behind the start, and one on the border.
    pub(super) supplies: [Vec2; 3],
    /// What is kept clear: the two ends of a line, and how far from it.
    ways: Vec<(Vec2, Vec2, f32)>,
    hills: Noise,
    crags: Noise,
    lakes: Noise,
}

impl Wedge {
    pub(super) fn new(players: u32, radius: f32, seed: u64) -> Self {
        let mut random = Random::keyed(&[seed, players.into()]);
        let border = direction(PI / players as f32);
        let start = Vec2::X * (radius * random.between(0.64, 0.68)).round();
        let shared = border * radius * random.between(0.27, 0.36);
        let pass = radius * random.between(0.55, 0.66);
        let behind = Vec2::new(16.0, random.between(8.0, 11.0).round());
        let mut ways = vec![
            (start, start, BASE),
            (start + behind, start + behind, CLEARING),
            (start, Vec2::ZERO, WAY),
            (Vec2::ZERO, Vec2::ZERO, random.between(CLEARING, 1.3 * CLEARING)),
            (start, border * pass, WAY),
            (Vec2::X * shared.length(), shared, WAY),
            (shared, shared, CLEARING),
        ];
        let along = (0..(0.8 * radius / PASS_SPACING) as u32).map(|it| it as f32 * PASS_SPACING);
        let more = along.skip(1).filter(|along| (along - pass).abs() > PASS_SPACING / 2.0);
        ways.extend(more.map(|it| (border * it, border * it - border.perp() * CLEARING, WAY)));

        let supplies = [start + behind, start + behind.with_y(-behind.y), shared];
        let [hills, crags, lakes] =
            [45.0, 24.0, 38.0].map(|spacing| Noise { seed: random.bits(), spacing });
        Self { players, radius, border, start, supplies, ways, hills, crags, lakes }
    }

    /// The height and the ground at any point of the map.
    pub(super) fn sample(&self, at: Vec2) -> (f32, Ground) {
        let at = self.fold(at);
        let (hill, crag, lake) = (self.hills.at(at), self.crags.at(at), self.lakes.at(at));
        let gaps = self.ways.iter().map(|&(from, to, reach)| distance(at, from, to) - reach);
        // The noise only ever widens a way.
        let room = gaps.fold(f32::MAX, f32::min) - 3.0 * hill;

        // Each is above 0 where there is such a thing, and grows by about 1 a cell.
        let sea = at.length() - self.radius * 0.88 - (0.1 * self.radius).min(24.0) * lake;
        let ridge = 2.0 + 6.0 * crag - self.border.perp_dot(at).abs();
        let rock = ridge.max(40.0 * (crag - 0.66)).min(room);
        let water = sea.max((60.0 * (0.35 - lake)).min(-ridge - 2.0)).min(room);

        if water > 0.0 {
            return (SEA_LEVEL - 0.01 - 0.15 * water.min(6.0), Ground::Water);
        }
        let away = ((at.distance(self.start) - BASE) / BASE).clamp(0.0, 1.0);
        let land = 1.5 + 4.0 * (hill - 0.4).max(-0.25) * away + 0.5 * rock.clamp(0.0, 4.0);
        let beach = (-water / 9.0).min(1.0).max(1.0 - 3.0 * away);
        let ground = if rock > 0.0 { Ground::Cliff } else { Ground::Clear };
        (SEA_LEVEL + land * beach, ground)
    }

    /// The point between the +x axis and the border that a point is an image of.
    fn fold(&self, at: Vec2) -> Vec2 {
        // The mirrors that the grid shares come first, since they are exact.
        let at = match self.players % 4 {
            0 => Vec2::new(at.abs().max_element(), at.abs().min_element()),
            2 => at.abs(),
            _ => at.with_y(at.y.abs()),
        };
        if self.border.perp_dot(at) <= 0.0 {
            return at;
        }
        let whole = 2.0 * PI / self.players as f32;
        let turn = angle(at) % whole;
        direction(turn.min(whole - turn)) * at.length()
    }
}

fn distance(at: Vec2, from: Vec2, to: Vec2) -> f32 {
    let share = (at - from).dot(to - from) / (to - from).length_squared().max(1e-6);
    at.distance(from + (to - from) * share.clamp(0.0, 1.0))
}
