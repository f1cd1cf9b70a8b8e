//! A few lines of cells, sorted by counting.

use std::ops::Range;

use super::placement::Run;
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
    pub(super) largest_radius: f32,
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

    /// An empty band with room to spare, since objects wander between bands and layers.
    pub(super) fn new(cells: Cells) -> Self {
        let entries = 2 * cells.objects_per_band();
        let blocks = entries / LANES + cells.per_band() / cells.per_line();
        Self {
            starts: Vec::with_capacity(cells.per_band() + 1),
            blocks: Vec::with_capacity(blocks),
            stretches: Vec::with_capacity(blocks),
            sources: Vec::with_capacity(entries / 16),
            ..Self::default()
        }
    }

    fn clear(&mut self) {
        self.starts.clear();
        (self.largest_radius, self.all_tags, self.stale) = (0.0, 0, false);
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
            let keys = &chunk.placement.keys[..];
            rows.iter().for_each(|&row| next[cells.index_of(keys[usize::from(row)])] += 1);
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

        let (blocks, mut all_tags) = (&mut self.blocks[..], 0);
        for (chunk, rows) in sources {
            let (marks, placement) = (&chunk.marks[..], &chunk.placement);
            let (keys, slots) = (&placement.keys[..marks.len()], &placement.slots[..marks.len()]);
            self.largest_radius = self.largest_radius.max(placement.radius);
            for row in rows.iter().map(|&row| usize::from(row)) {
                let (mark, entry) = (marks[row], &mut next[cells.index_of(keys[row])]);
                let (block, lane) = (&mut blocks[*entry as usize / LANES], *entry as usize % LANES);
                *entry += 1;
                (block.x[lane], block.y[lane]) =
                    (mark.position.0.x.to_bits(), mark.position.0.y.to_bits());
                (block.radius[lane], block.tag[lane]) = (placement.radius.to_bits(), mark.tag.0);
                block.slot[lane] = slots[row];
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
