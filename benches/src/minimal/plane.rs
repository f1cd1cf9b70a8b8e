//! One team's positions in cell order, with the two searches as vector code.

use std::ops::Range;

use phalanx::math::{IVec2, Vec2};
use wide::bytemuck::cast;
use wide::{f32x4, f32x8, i32x4, i32x8};

use super::rules::{PUSH, VISION};

pub const CELL: f32 = 4.0;
const LANES: usize = 8;
/// Where the spare entries after each line stand. With them, a search may read past its last cell
/// and needs no mask: whatever it finds there is out of reach.
const FAR: f32 = 1e9;

#[derive(Default)]
pub struct Plane {
    /// Cells to a side. A line has one more, which holds its spare entries.
    width: usize,
    /// The first entry of each cell.
    starts: Vec<u32>,
    /// The cell of each unit that was given, and then its entry.
    places: Vec<u32>,
    x: Vec<f32>,
    y: Vec<f32>,
    ids: Vec<i32>,
}

impl Plane {
    pub fn new(side: f32) -> Self {
        Self { width: (side / CELL) as usize + 1, ..Self::default() }
    }

    /// Sorts units into cells by counting.
    pub fn fill(&mut self, units: impl Iterator<Item = (u32, Vec2)> + Clone) {
        let (mut places, stride) = (std::mem::take(&mut self.places), self.width + 1);
        places.clear();
        places.extend(units.clone().map(|(_, at)| {
            let [column, line, ..] = self.locate(at, 0.0);
            (line * stride + column) as u32
        }));

        // A cell is counted and filled in the next one's slot, which ends as that one's start.
        self.starts.clear();
        self.starts.resize(self.width * stride + 1, 0);
        let next = &mut self.starts[1..];
        places.iter().for_each(|&cell| next[cell as usize] += 1);
        let entries = places.len() + self.width * LANES;
        self.x.resize(entries, 0.0);
        self.y.resize(entries, 0.0);
        self.ids.resize(entries, 0);
        let mut total = 0;
        for line in next.chunks_exact_mut(stride) {
            line.iter_mut().for_each(|cell| total += std::mem::replace(cell, total));
            self.x[total as usize..][..LANES].fill(FAR);
            total += LANES as u32;
            line[self.width] = total;
        }

        let (x, y, names) =
            (&mut self.x[..entries], &mut self.y[..entries], &mut self.ids[..entries]);
        for (place, (id, at)) in places.iter_mut().zip(units) {
            let cursor = &mut next[*place as usize];
            *place = std::mem::replace(cursor, *cursor + 1);
            let entry = *place as usize;
            (x[entry], y[entry], names[entry]) = (at.x, at.y, id.cast_signed());
        }
        self.places = places;
    }

    /// The units that were last given, as their indices there, in cell order.
    pub fn order(&self, order: &mut Vec<u32>) {
        order.clear();
        order.resize(self.x.len(), u32::MAX);
        (0..).zip(&self.places).for_each(|(index, &entry)| order[entry as usize] = index);
        order.retain(|&index| index != u32::MAX);
    }

    /// The id of the nearest unit in sight, or the lowest among equals.
    #[inline]
    pub fn nearest(&self, from: Vec2) -> Option<u32> {
        // Floats that are not negative are ordered like their bits.
        let limit = (VISION * VISION).to_bits().cast_signed();
        let (mut squares, mut ids) = (i32x8::splat(limit), i32x8::splat(0));
        let [left, bottom, right, top] = self.locate(from, VISION);
        for line in bottom..top + 1 {
            let Range { mut start, end } = self.span(line, left, right);
            while start < end {
                let square: i32x8 = cast(self.measure(start, from).2);
                let id = i32x8::from_array(load(&self.ids, start));
                // Subtracting a mask adds one, so that a lower id wins a tie.
                let better = square.simd_lt(squares - id.simd_lt(ids));
                (squares, ids) = (better.select(square, squares), better.select(id, ids));
                start += LANES;
            }
        }
        let lanes = squares.to_array().into_iter().zip(ids.to_array());
        let best = lanes.map(|(square, id)| i64::from(square) << 32 | i64::from(id)).min()?;
        (best >> 32 < limit.into()).then_some(best as u32)
    }

    /// The sum of the pushes from the units of both teams.
    #[inline]
    pub fn push(planes: [&Self; 2], at: Vec2) -> IVec2 {
        let (mut x, mut y) = (i32x8::ZERO, i32x8::ZERO);
        let [left, bottom, right, top] = planes[0].locate(at, 1.0);
        for plane in planes {
            for line in bottom..top + 1 {
                let Range { mut start, end } = plane.span(line, left, right);
                while start < end {
                    let (dx, dy, square) = plane.measure(start, at);
                    let weight = (f32x8::ONE - square).fast_max(f32x8::ZERO) * PUSH;
                    x += (dx * weight).fast_trunc_int();
                    y += (dy * weight).fast_trunc_int();
                    start += LANES;
                }
            }
        }
        IVec2::new(x.reduce_add(), y.reduce_add())
    }

    /// The first column and line within reach of a point, and then the last.
    #[inline(always)]
    fn locate(&self, at: Vec2, reach: f32) -> [usize; 4] {
        let corners = f32x4::from_array([at.x, at.y, at.x, at.y])
            + f32x4::from_array([-reach, -reach, reach, reach]);
        let last = f32x4::splat((self.width as i32 - 1) as f32);
        let cells: i32x4 = (corners / CELL).fast_max(f32x4::ZERO).fast_min(last).fast_trunc_int();
        cells.to_array().map(|cell| cell.cast_unsigned() as usize)
    }

    #[inline(always)]
    fn span(&self, line: usize, left: usize, right: usize) -> Range<usize> {
        let first = line * (self.width + 1);
        self.starts[first + left] as usize..self.starts[first + right + 1] as usize
    }

    /// The offsets from some entries to a point, and their squares.
    #[inline(always)]
    fn measure(&self, start: usize, to: Vec2) -> (f32x8, f32x8, f32x8) {
        let dx = f32x8::splat(to.x) - f32x8::from_array(load(&self.x, start));
        let dy = f32x8::splat(to.y) - f32x8::from_array(load(&self.y, start));
        (dx, dy, dx * dx + dy * dy)
    }
}

#[inline(always)]
fn load<T: Copy>(column: &[T], start: usize) -> [T; LANES] {
    *column[start..].first_chunk().expect("each line ends with spare entries")
}
