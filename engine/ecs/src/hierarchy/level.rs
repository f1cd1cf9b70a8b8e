//! The nodes of one depth, in blocks of 64 so that one word says which of them have moved.
//!
//! A level reads only the level above it, so its blocks can be computed in parallel.

use phalanx_jobs::Executor;

use super::Transform;
use crate::Entity;

const BLOCK: u32 = u64::BITS;

/// Fewer blocks than this are not worth another thread.
const BLOCKS_PER_LANE: usize = 48;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) entity: Entity,
    /// The parent's slot in the level above.
    pub(super) parent: u32,
    pub(super) local: Transform,
    pub(super) world: Transform,
}

#[derive(Clone, Default)]
struct Block {
    used: u64,
    /// The nodes whose own transforms have changed since the last propagation.
    stale: u64,
    /// The nodes that the last propagation computed.
    moved: u64,
    /// In order, the blocks of the next level that hold children, each with the nodes that they
    /// are children of.
    feeds: Vec<(u32, u64)>,
    entities: Vec<Entity>,
    parents: Vec<u32>,
    locals: Vec<Transform>,
    worlds: Vec<Transform>,
}

#[derive(Clone, Default)]
pub(super) struct Level {
    blocks: Vec<Block>,
    slots: u32,
    free: Vec<u32>,
    /// The blocks that have stale nodes.
    stale: Vec<u32>,
    /// The blocks that the last propagation visited.
    visited: Vec<u32>,
}

#[inline]
fn split(slot: u32) -> (usize, usize) {
    ((slot / BLOCK) as usize, (slot % BLOCK) as usize)
}

#[inline]
fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

impl Level {
    pub(super) fn is_empty(&self) -> bool {
        self.free.len() == self.slots as usize
    }

    #[inline]
    pub(super) fn local(&self, slot: u32) -> Transform {
        let (block, index) = split(slot);
        self.blocks[block].locals[index]
    }

    #[inline]
    pub(super) fn world(&self, slot: u32) -> Transform {
        let (block, index) = split(slot);
        self.blocks[block].worlds[index]
    }

    pub(super) fn is_stale(&self, slot: u32) -> bool {
        let (block, index) = split(slot);
        self.blocks[block].stale & 1 << index != 0
    }

    #[inline]
    pub(super) fn has_moved(&self, slot: u32) -> bool {
        let (block, index) = split(slot);
        self.blocks[block].moved & 1 << index != 0
    }

    #[inline]
    pub(super) fn set_local(&mut self, slot: u32, local: Transform) {
        let (number, index) = split(slot);
        let block = &mut self.blocks[number];
        if block.stale == 0 {
            self.stale.push(number as u32);
        }
        block.stale |= 1 << index;
        block.locals[index] = local;
    }

    /// Adds a node that is not stale, and returns its slot.
    pub(super) fn insert(&mut self, node: Node, above: Option<&mut Self>) -> u32 {
        let slot = self.free.pop().unwrap_or(self.slots);
        self.slots = self.slots.max(slot + 1);
        let (number, index) = split(slot);
        if number == self.blocks.len() {
            self.blocks.push(Block::default());
        }
        let block = &mut self.blocks[number];
        block.used |= 1 << index;
        put(&mut block.entities, index, node.entity);
        put(&mut block.parents, index, node.parent);
        put(&mut block.locals, index, node.local);
        put(&mut block.worlds, index, node.world);
        if let Some(above) = above {
            above.set_feed(node.parent, number as u32, true);
        }
        slot
    }

    pub(super) fn remove(&mut self, slot: u32, above: Option<&mut Self>) -> Node {
        let (number, index) = split(slot);
        let block = &mut self.blocks[number];
        block.used &= !(1 << index);
        block.stale &= block.used;
        self.free.push(slot);
        let parent = block.parents[index];
        if let Some(above) = above {
            let has_siblings = bits(block.used).any(|other| block.parents[other] == parent);
            above.set_feed(parent, number as u32, has_siblings);
        }
        let (local, world) = (block.locals[index], block.worlds[index]);
        Node { entity: block.entities[index], parent, local, world }
    }

    /// Computes the nodes that are stale or whose parents have moved, and tells how many they are.
    pub(super) fn propagate(&mut self, above: Option<&Self>, executor: &dyn Executor) -> usize {
        for number in self.visited.drain(..) {
            self.blocks[number as usize].moved = 0;
        }
        self.visited.append(&mut self.stale);
        for block in above.into_iter().flat_map(Self::visited_blocks) {
            let fed = block.feeds.iter().filter(|(_, parents)| parents & block.moved != 0);
            self.visited.extend(fed.map(|(number, _)| number));
        }
        self.visited.sort_unstable();
        self.visited.dedup();

        let lanes = &mut vec![(); 1 + self.visited.len() / BLOCKS_PER_LANE];
        executor.share_picked(lanes, &mut self.blocks, &self.visited, |(), _, block| match above {
            Some(above) => block.follow(above),
            None => block.stand_alone(),
        });
        self.visited_blocks().map(|block| block.moved.count_ones() as usize).sum()
    }

    pub(super) fn moved(&self) -> impl Iterator<Item = (Entity, Transform)> {
        self.visited_blocks().flat_map(|block| {
            bits(block.moved).map(|index| (block.entities[index], block.worlds[index]))
        })
    }

    fn visited_blocks(&self) -> impl Iterator<Item = &Block> {
        self.visited.iter().map(|&number| &self.blocks[number as usize])
    }

    fn set_feed(&mut self, parent: u32, child_block: u32, is_fed: bool) {
        let (block, index) = split(parent);
        let feeds = &mut self.blocks[block].feeds;
        let at = feeds.partition_point(|&(number, _)| number < child_block);
        if feeds.get(at).is_none_or(|&(number, _)| number != child_block) {
            feeds.insert(at, (child_block, 0));
        }
        feeds[at].1 = feeds[at].1 & !(1 << index) | u64::from(is_fed) << index;
        if feeds[at].1 == 0 {
            feeds.remove(at);
        }
    }
}

impl Block {
    fn stand_alone(&mut self) {
        self.moved = std::mem::take(&mut self.stale);
        bits(self.moved).for_each(|index| self.worlds[index] = self.locals[index]);
    }

    fn follow(&mut self, above: &Level) {
        let mut moved = std::mem::take(&mut self.stale);
        for index in bits(self.used) {
            let (block, parent) = split(self.parents[index]);
            let block = &above.blocks[block];
            moved |= (block.moved >> parent & 1) << index;
            if moved & 1 << index != 0 {
                let world = block.worlds[parent] * self.locals[index];
                // Scales can multiply past any bound, and no NaN may be stored.
                if world.is_finite() {
                    self.worlds[index] = world;
                }
            }
        }
        self.moved = moved;
    }
}

fn put<T>(items: &mut Vec<T>, index: usize, item: T) {
    match items.get_mut(index) {
        Some(old) => *old = item,
        None => items.push(item),
    }
}
