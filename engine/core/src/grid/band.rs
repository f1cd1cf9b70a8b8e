//! A few lines of cells, sorted by counting.

use std::ops::Range;

use super::placement::{Extent, Run};
use super::{Cells, GridChunk, Tag};
use crate::base::vector::LANES;

/// Some neighbouring entries of one line, with floats as their bits. A spare lane's `x` is NaN.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Block {
    pub(super) x: [u32; LANES],
    pub(super) y: [u32; LANES],
    pub(super) radius: [u32; LANES],
    pub(super) tag: [u32; LANES],
    pub(super) slot: [u32; LANES],
}

/// Neighbouring blocks that hold one side alone. A search for its enemies steps over them.
#[derive(Clone, Copy)]
struct Stretch {
    side: u32,
    start: u32,
    end: u32,
}

pub(super) const PACKED_CELLS: usize = 4;
const MIXED: u32 = Tag::SIDE + 1;
const SPARE: u32 = f32::NAN.to_bits();

impl Block {
    #[inline]
    fn side(&self) -> u32 {
        let lanes = self.tag.iter().zip(&self.x);
        let differences = lanes.map(|(tag, &x)| if x == SPARE { 0 } else { tag ^ self.tag[0] });
        let is_mixed = differences.fold(0, |all, bits| all | bits) & Tag::SIDE != 0;
        if is_mixed { MIXED } else { self.tag[0] & Tag::SIDE }
    }
}

#[derive(Default)]
pub(super) struct Band {
    /// The first entry of each cell, and then the end. Empty if there are no entries.
    starts: Vec<u32>,
    /// Each line begins a new block.
    blocks: Vec<Block>,
    /// The stretch that each block is in.
    stretches: Vec<Stretch>,
    /// For each cell, the joined [sides](Tag::tangible_side) of what is in it, and then some spare.
    sides: Vec<u16>,
    pub(super) largest_radius: f32,
    pub(super) largest_bulge: f32,
    pub(super) all_tags: u32,
    stale: bool,
    sources: Vec<(u32, Run)>,
}

impl Band {
    pub(super) fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    /// The blocks that hold a run of cells of one line, less those of a shunned side at its ends.
    #[inline(always)]
    pub(super) fn blocks(&self, cells: Range<usize>, shunned: Option<u32>) -> &[Block] {
        let (Some(&start), Some(&end)) = (self.starts.get(cells.start), self.starts.get(cells.end))
        else {
            return &[];
        };
        let mut span = start as usize / LANES..(end as usize).div_ceil(LANES);
        if let Some(side) = shunned
            && let Some(stretches) = self.stretches.get(span.clone())
            && let Some((first, last)) = stretches.first().zip(stretches.last())
        {
            span.start = if first.side == side { first.end as usize } else { span.start };
            span.end = if last.side == side { last.start as usize } else { span.end };
        }
        self.blocks.get(span).unwrap_or_default()
    }

    /// The sides in so many cells from one on, packed together.
    #[inline(always)]
    pub(super) fn sides(&self, cell: usize) -> u64 {
        let cells = self.sides.get(cell..).and_then(<[_]>::first_chunk::<PACKED_CELLS>);
        cells.map_or(0, |cells| cells.iter().rev().fold(0, |all, &it| all << 16 | u64::from(it)))
    }

    /// An empty band with room to spare, since objects wander between bands and layers.
    pub(super) fn new(cells: Cells) -> Self {
        let entries = 2 * cells.objects_per_band();
        let blocks = entries / LANES + cells.per_band() / cells.per_line();
        Self {
            starts: Vec::with_capacity(cells.per_band() + 1),
            sides: Vec::with_capacity(cells.per_band() + PACKED_CELLS),
            blocks: Vec::with_capacity(blocks),
            stretches: Vec::with_capacity(blocks),
            sources: Vec::with_capacity(entries / 16),
            ..Self::default()
        }
    }

    fn clear(&mut self) {
        self.starts.clear();
        self.sides.clear();
        (self.largest_radius, self.largest_bulge, self.all_tags, self.stale) = (0.0, 0.0, 0, false);
    }

    /// Marks the band for rebuilding, and tells whether it was not marked already.
    pub(super) fn invalidate(&mut self) -> bool {
        !std::mem::replace(&mut self.stale, true)
    }

    /// Names some of the rows that a stale band is to be rebuilt from.
    #[inline]
    pub(super) fn offer(&mut self, chunk: u32, run: Run) {
        if self.stale {
            self.sources.push((chunk, run));
        }
    }

    pub(super) fn rebuild<T>(&mut self, chunks: &[GridChunk<T>], cells: Cells) {
        self.clear();
        if self.sources.is_empty() {
            return;
        }
        let sources = self.sources.iter().map(|&(chunk, run)| {
            let chunk = &chunks[chunk as usize];
            (chunk, &chunk.placement.order[run.range()])
        });

        // Each cell is counted and filled in the next cell's place, which ends as that cell's
        // start.
        self.starts.resize(cells.per_band() + 1, 0);
        let next = &mut self.starts[1..];
        for (chunk, rows) in sources.clone() {
            let places = &chunk.placement.places[..];
            rows.iter().for_each(|&row| next[places[usize::from(row)] as usize] += 1);
        }
        let mut total = 0;
        for line in next.chunks_exact_mut(cells.per_line()) {
            for cell in line {
                total += std::mem::replace(cell, total);
            }
            total = total.next_multiple_of(LANES as u32);
            let needed = total as usize / LANES;
            if self.blocks.len() < needed {
                self.blocks.resize(needed, Block::default());
            }
            if let Some(last) = self.blocks[..needed].last_mut() {
                last.x = [SPARE; LANES];
            }
        }

        self.sides.resize(cells.per_band() + PACKED_CELLS, 0);
        let (blocks, sides, mut all_tags) =
            (&mut self.blocks[..], &mut self.sides[..next.len()], 0);
        for (chunk, rows) in sources {
            let (marks, placement) = (&chunk.marks[..], &chunk.placement);
            let (places, slots) =
                (&placement.places[..marks.len()], &placement.slots[..marks.len()]);
            let Extent { radius, bulge } = placement.extent;
            self.largest_radius = self.largest_radius.max(radius);
            self.largest_bulge = self.largest_bulge.max(bulge);
            for row in rows.iter().map(|&row| usize::from(row)) {
                let (mark, slot, cell) = (marks[row], slots[row], places[row] as usize);
                let entry = next[cell] as usize;
                next[cell] += 1;
                sides[cell] |= mark.tag.tangible_side();
                let (block, lane) = (&mut blocks[entry / LANES], entry % LANES);
                (block.x[lane], block.y[lane]) =
                    (mark.position.0.x.to_bits(), mark.position.0.y.to_bits());
                (block.radius[lane], block.tag[lane], block.slot[lane]) =
                    (radius.to_bits(), mark.tag.0, slot);
                all_tags |= mark.tag.0;
            }
        }
        for start in self.starts.iter_mut().step_by(cells.per_line()) {
            *start = start.next_multiple_of(LANES as u32);
        }
        self.all_tags = all_tags;
        self.sources.clear();
        self.find_stretches(total as usize / LANES);
    }

    fn find_stretches(&mut self, used: usize) {
        self.stretches.clear();
        self.stretches.reserve_exact(self.blocks.capacity());
        let mut stretch = Stretch { side: MIXED, start: 0, end: 0 };
        self.stretches.extend((0..).zip(&self.blocks[..used]).map(|(index, block)| {
            let side = block.side();
            let start = if side == stretch.side { stretch.start } else { index };
            stretch = Stretch { side, start, end: index + 1 };
            stretch
        }));
        for earlier in self.stretches.iter_mut().rev() {
            earlier.end = if earlier.side == stretch.side { stretch.end } else { earlier.end };
            stretch = *earlier;
        }
    }
}
