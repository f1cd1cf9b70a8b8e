//! What each peer tells all others once a tick.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

/// An order is at most this many bytes, which is room for some 400,000 objects.
pub(crate) const LONGEST_ORDER: usize = 1 << 20;

pub(crate) type Piece = ArrayVec<[u8; 1024]>;

/// The input of ggrs.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Turn {
    /// That of the sender's world as it sent this, if one was due. The first few turns have none.
    pub(crate) hash: Option<u64>,
    /// Whether the sender has finished, so that this is only padding.
    pub(crate) has_left: bool,
    /// The next piece of the sender's stream of orders, or in the first turn its greeting.
    pub(crate) piece: Piece,
}

/// Orders end to end, each after its length, so that a long one can span turns.
#[derive(Default)]
pub(crate) struct Stream(VecDeque<u8>);

impl Stream {
    pub(crate) fn push_order(&mut self, order: &[u8]) {
        self.0.extend((order.len() as u32).to_le_bytes());
        self.0.extend(order);
    }

    pub(crate) fn pop_piece(&mut self) -> Piece {
        let room = Piece::new().capacity();
        self.0.drain(..room.min(self.0.len())).collect()
    }

    pub(crate) fn push_piece(&mut self, piece: &Piece) {
        self.0.extend(piece.as_slice());
    }

    /// The next order, if all of it is here. One that is too long is cut, and so is malformed.
    pub(crate) fn pop_order(&mut self) -> Option<Vec<u8>> {
        let length = u32::from_le_bytes(*self.0.make_contiguous().first_chunk()?) as usize;
        let end = 4 + length.min(LONGEST_ORDER);
        (end <= self.0.len()).then(|| self.0.drain(..end).skip(4).collect())
    }
}
