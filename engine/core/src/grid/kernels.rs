//! Tests a span of a band against a probe, several entries at a time.

use std::ops::Range;

use wide::{f32x4, i32x4};

use super::Tag;
use super::band::Band;
use crate::math::Vec2;

pub(super) const LANES: usize = 4;

// Masks with the values that the bits under them are compared to.
const EVERY_TAG: (u32, u32) = (0, 0);
const NO_TAG: (u32, u32) = (0, 1);

/// A circle, and what the tags of the entries in it must be.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    pub(super) center: Vec2,
    pub(super) radius: f32,
    pub(crate) to_edges: bool,
    /// The bits under the mask must equal the value.
    required: (u32, u32),
    /// The bits under the mask must differ from the value.
    excluded: (u32, u32),
}

impl Probe {
    #[inline]
    pub(crate) fn new(center: Vec2, radius: f32) -> Self {
        let radius = if radius > 0.0 { radius } else { 0.0 };
        Self { center, radius, to_edges: false, required: EVERY_TAG, excluded: NO_TAG }
    }

    #[inline]
    pub(crate) fn require(&mut self, mask: u32, value: u32) {
        if (self.required.1 ^ value) & self.required.0 & mask != 0 {
            self.match_nothing();
        }
        self.required = (self.required.0 | mask, self.required.1 | value);
    }

    /// There is room for one side. Tells whether this one took it.
    #[inline]
    pub(crate) fn exclude_side(&mut self, side: u8) -> bool {
        let vacant = self.excluded == NO_TAG;
        if vacant {
            self.excluded = (Tag::SIDE, side.into());
        }
        vacant
    }

    #[inline]
    pub(crate) fn match_nothing(&mut self) {
        self.excluded = EVERY_TAG;
    }

    /// Whether entries whose tags have only these bits can match.
    #[inline]
    pub(super) fn may_match(&self, tags: u32) -> bool {
        self.required.1 & !tags == 0
    }

    /// For the entries from `first`: their squared distances, and a mask of the matches before `end`.
    #[inline(always)]
    fn test(&self, band: &Band, first: usize, end: usize) -> (f32x4, i32x4) {
        let dx = floats(&band.x, first) - f32x4::splat(self.center.x);
        let dy = floats(&band.y, first) - f32x4::splat(self.center.y);
        let squares = dx * dx + dy * dy;
        let mut reach = f32x4::splat(self.radius);
        if self.to_edges {
            reach += floats(&band.radius, first);
        }
        let inside: i32x4 = wide::bytemuck::cast(squares.simd_le(reach * reach));

        let tags = integers(&band.tag, first);
        let equals = |(mask, value): (u32, u32)| {
            (tags & i32x4::splat(mask as i32)).simd_eq(i32x4::splat(value as i32))
        };
        let in_span = i32x4::from([0, 1, 2, 3]).simd_lt(i32x4::splat((end - first) as i32));
        (squares, inside & in_span & equals(self.required) & !equals(self.excluded))
    }
}

/// An entry that matches a probe.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub(crate) offset: Vec2,
    pub(crate) radius: f32,
    pub(crate) tag: Tag,
    pub(crate) slot: u32,
}

#[inline(always)]
fn floats(column: &[f32], first: usize) -> f32x4 {
    f32x4::from(*column[first..].first_chunk::<LANES>().expect("columns are padded"))
}

#[inline(always)]
fn integers(column: &[u32], first: usize) -> i32x4 {
    i32x4::from(
        column[first..].first_chunk::<LANES>().expect("columns are padded").map(u32::cast_signed),
    )
}

#[inline(always)]
pub(super) fn each(band: &Band, span: Range<usize>, probe: &Probe, visit: &mut impl FnMut(Found)) {
    let mut first = span.start;
    while first < span.end {
        let mut matches = probe.test(band, first, span.end).1.to_bitmask();
        while matches != 0 {
            let entry = first + matches.trailing_zeros() as usize;
            matches &= matches - 1;
            visit(Found {
                offset: Vec2::new(band.x[entry], band.y[entry]) - probe.center,
                radius: band.radius[entry],
                tag: Tag(band.tag[entry]),
                slot: band.slot[entry],
            });
        }
        first += LANES;
    }
}

/// The best match so far in each lane. Floats that are not negative are ordered like their bits.
pub(super) struct Nearest {
    squares: i32x4,
    slots: i32x4,
}

impl Nearest {
    #[inline]
    pub(super) fn new() -> Self {
        Self { squares: i32x4::splat(i32::MAX), slots: i32x4::splat(0) }
    }

    #[inline(always)]
    pub(super) fn scan(&mut self, band: &Band, span: Range<usize>, probe: &Probe) {
        let mut first = span.start;
        while first < span.end {
            let (squares, matches) = probe.test(band, first, span.end);
            let (squares, slots): (i32x4, _) =
                (wide::bytemuck::cast(squares), integers(&band.slot, first));
            let wins_tie = squares.simd_eq(self.squares) & slots.simd_lt(self.slots);
            let better = matches & (squares.simd_lt(self.squares) | wins_tie);
            self.squares = (better & squares) | (!better & self.squares);
            self.slots = (better & slots) | (!better & self.slots);
            first += LANES;
        }
    }

    #[inline]
    pub(super) fn slot(&self) -> Option<u32> {
        let (square, slot) =
            self.squares.to_array().into_iter().zip(self.slots.to_array()).min()?;
        (square < i32::MAX).then_some(slot as u32)
    }
}
