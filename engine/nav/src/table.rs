//! The shortest ways from each node of a tile or a block to each portal on its edge.

use std::collections::VecDeque;

use crate::cost::Cost;
use crate::portal::Portal;

/// An entry has the next node in its low bits, so that taking the least of two picks both.
const NODE_BITS: u32 = 11;
const NODE_MASK: i32 = (1 << NODE_BITS) - 1;
/// The entry for no way. The longest way within a block costs less than half as much.
const NO_WAY: i32 = 1 << 30;

/// One step of a shortest way, and the cost of the whole.
#[derive(Clone, Copy)]
pub(crate) struct Entry(i32);

impl Entry {
    #[inline]
    pub(crate) fn cost(self) -> Option<Cost> {
        (self.0 < NO_WAY).then_some(self.0 >> NODE_BITS)
    }
}

/// A line between two nodes, which can be taken both ways.
pub(crate) struct Link {
    pub(crate) ends: [usize; 2],
    pub(crate) cost: Cost,
}

pub(crate) struct Table {
    /// In order, counted from the origin of the tile or block. They are also the first nodes.
    pub(crate) portals: Box<[Portal]>,
    /// The slot of each, counted from the first of the origin's tile.
    pub(crate) slots: Box<[u32]>,
    /// A row for each node, with an entry for each portal.
    entries: Box<[Entry]>,
}

impl Table {
    /// Spreads the costs of all portals at once, a row at a time, until none gets lower.
    pub(crate) fn new(portals: Box<[Portal]>, nodes: usize, links: &[Link], across: i32) -> Self {
        let width = portals.len();
        let mut entries = vec![NO_WAY; nodes * width];
        (0..width).for_each(|portal| entries[portal * width + portal] = portal as i32);
        let (starts, neighbors) = by_node(nodes, links);
        let mut queue: VecDeque<_> = (0..width).collect();
        let mut is_queued: Vec<_> = (0..nodes).map(|node| node < width).collect();
        let mut offers = vec![0; width];
        while let Some(node) = queue.pop_front() {
            is_queued[node] = false;
            for (offer, entry) in offers.iter_mut().zip(&entries[node * width..][..width]) {
                *offer = entry & !NODE_MASK | node as i32;
            }
            for &(other, cost) in &neighbors[starts[node]..starts[node + 1]] {
                let mut has_improved = false;
                for (entry, offer) in entries[other * width..][..width].iter_mut().zip(&offers) {
                    let offer = offer + (cost << NODE_BITS);
                    has_improved |= (offer | NODE_MASK) < *entry;
                    *entry = offer.min(*entry);
                }
                if has_improved && !std::mem::replace(&mut is_queued[other], true) {
                    queue.push_back(other);
                }
            }
        }
        let slots = portals.iter().map(|portal| portal.slot(across) as u32).collect();
        Self { portals, slots, entries: entries.into_iter().map(Entry).collect() }
    }

    #[inline]
    pub(crate) fn index_of(&self, portal: Portal) -> usize {
        self.portals.partition_point(|&each| each < portal)
    }

    #[inline]
    pub(crate) fn row(&self, node: usize) -> &[Entry] {
        &self.entries[node * self.portals.len()..][..self.portals.len()]
    }

    /// The nodes on the way from a node to a portal that it has a way to, with both ends.
    pub(crate) fn way(&self, node: usize, portal: usize) -> impl Iterator<Item = usize> {
        let next = move |node: usize| (self.row(node)[portal].0 & NODE_MASK) as usize;
        std::iter::successors(Some(node), move |&node| (node != portal).then(|| next(node)))
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&*self.portals) + size_of_val(&*self.slots) + size_of_val(&*self.entries)
    }
}

/// Where each node's neighbours start, and all nodes' neighbours with their costs.
fn by_node(nodes: usize, links: &[Link]) -> (Vec<usize>, Vec<(usize, Cost)>) {
    let mut starts = vec![0; nodes + 1];
    links.iter().flat_map(|link| link.ends).for_each(|node| starts[node] += 1);
    (1..=nodes).for_each(|node| starts[node] += starts[node - 1]);
    let mut neighbors = vec![(0, 0); 2 * links.len()];
    for &Link { ends: [a, b], cost } in links {
        for (node, other) in [(a, b), (b, a)] {
            starts[node] -= 1;
            // With a cost of 0, two nodes could each be the other's next.
            neighbors[starts[node]] = (other, cost.max(1));
        }
    }
    (starts, neighbors)
}

impl Table {
    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.portals) + size_of_val(&*self.slots) + size_of_val(&*self.entries)
    }
}
