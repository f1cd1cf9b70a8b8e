//! The chunk `PolygonTriggers`, of which the areas of water matter.

use phalanx_core::prelude::*;

use super::chunks::{Chunk, Read};
use super::heights::CELL;

/// The most corners and edges that flooding may have to look at, over all areas.
const MOST_WORK: u64 = 1 << 28;

/// A polygon under which the ground is flooded up to a level.
#[derive(Clone, Debug)]
pub(super) struct WaterArea {
    pub(super) level: f32,
    points: Vec<Vec2>,
}

/// Reads the areas of a map that has so many corners.
pub(super) fn read(mut chunk: Chunk<'_>, corners: IVec2) -> Read<Vec<WaterArea>> {
    let (version, mut areas, mut work) = (chunk.version, Vec::new(), 0);
    for _ in 0..chunk.count(10)? {
        chunk.text()?;
        if version >= 4 {
            chunk.text()?;
        }
        chunk.i32()?;
        let is_water = version >= 2 && chunk.u8()? != 0;
        chunk.take(if version >= 3 { 1 + 4 } else { 0 })?;
        let (mut points, mut level) = (Vec::new(), None);
        for _ in 0..chunk.count(12)? {
            points.push(IVec2::new(chunk.i32()?, chunk.i32()?).as_vec2());
            level = level.or(Some(chunk.i32()? as f32));
        }
        if let Some(level) = level.filter(|_| is_water && points.len() >= 2) {
            let area = WaterArea { level, points };
            let [low, high] = area.reach(corners);
            let [columns, rows] = (high - low).to_array().map(|count| count as u64);
            work += rows * (columns + area.points.len() as u64);
            areas.push(area);
        }
    }
    if work > MOST_WORK {
        return Err(format!("its {} areas of water overlap too much to work out", areas.len()));
    }
    Ok(areas)
}

impl WaterArea {
    /// Raises `levels`, which has one for each of so many `corners`, wherever it covers them.
    pub(super) fn flood(&self, corners: IVec2, levels: &mut [Option<f32>]) {
        let [low, high] = self.reach(corners);
        for row in low.y..high.y {
            let y = row as f32 * CELL;
            let edges = self.points.iter().zip(self.points.iter().cycle().skip(1));
            let crossing = edges.filter(|(a, b)| (a.y < y) != (b.y < y));
            let crossing = crossing.map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y));
            let mut columns: Vec<_> = crossing.map(|x| corner_after(x, corners.x)).collect();
            columns.sort_unstable();
            for column in columns.chunks_exact(2).flat_map(|pair| pair[0]..pair[1]) {
                let level = &mut levels[(row * corners.x + column) as usize];
                *level = Some(level.map_or(self.level, |other| other.max(self.level)));
            }
        }
    }

    /// The first corner that it may cover, and the one past the last.
    fn reach(&self, corners: IVec2) -> [IVec2; 2] {
        [Vec2::min, Vec2::max].map(|pick| {
            let Vec2 { x, y } = self.points.iter().copied().reduce(pick).unwrap_or_default();
            IVec2::new(corner_after(x, corners.x), corner_after(y, corners.y))
        })
    }
}

fn corner_after(coordinate: f32, count: i32) -> i32 {
    (((coordinate / CELL).floor() + 1.0) as i32).clamp(0, count)
}
