//! What each peer tells all others once a tick.

use std::collections::VecDeque;

use ring::rand::SystemRandom;
use ring::signature::{ED25519, Ed25519KeyPair, KeyPair, UnparsedPublicKey};
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::Error;

/// An order is at most this many bytes, which is room for some 400,000 objects.
pub(crate) const LONGEST_ORDER: usize = 1 << 20;

/// The most that an entry adds to its order.
const WRAPPING: usize = 256;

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

/// What a member's turns carry.
#[derive(Serialize, Deserialize)]
pub(crate) enum Entry {
    Order(Vec<u8>),
    /// The key that it has had from the address of a seat, or that it has lost touch with that guest.
    Vouch(u8, Option<PublicKey>),
    /// An order of the guest at a seat.
    Relayed(u8, SignedOrder),
}

pub(crate) type PublicKey = [u8; 32];

#[derive(Serialize, Deserialize)]
pub(crate) struct SignedOrder {
    /// How many the key has signed before it.
    pub(crate) number: u64,
    pub(crate) order: Vec<u8>,
    pub(crate) signature: Vec<u8>,
}

impl SignedOrder {
    pub(crate) fn is_by(&self, key: &PublicKey) -> bool {
        UnparsedPublicKey::new(&ED25519, key).verify(&self.signed_bytes(), &self.signature).is_ok()
    }

    fn signed_bytes(&self) -> Vec<u8> {
        [&self.number.to_le_bytes()[..], &self.order].concat()
    }
}

pub(crate) struct SigningKey(Ed25519KeyPair);

impl SigningKey {
    pub(crate) fn new() -> Result<Self, Error> {
        let seed = ring::rand::generate::<[u8; 32]>(&SystemRandom::new()).ok();
        let pair = seed.and_then(|it| Ed25519KeyPair::from_seed_unchecked(&it.expose()).ok());
        pair.map(Self)
            .ok_or_else(|| Error::Encryption("the system gives no random numbers".to_owned()))
    }

    pub(crate) fn public(&self) -> PublicKey {
        self.0.public_key().as_ref().try_into().unwrap_or_default()
    }

    pub(crate) fn sign(&self, number: u64, order: Vec<u8>) -> SignedOrder {
        let unsigned = SignedOrder { number, order, signature: Vec::new() };
        SignedOrder {
            signature: self.0.sign(&unsigned.signed_bytes()).as_ref().to_vec(),
            ..unsigned
        }
    }
}

/// A message after its length.
pub(crate) fn frame(message: &impl Serialize) -> Vec<u8> {
    // bincode refuses nothing that a message is made of.
    let bytes = bincode::serialize(message).unwrap_or_default();
    [&(bytes.len() as u32).to_le_bytes()[..], &bytes].concat()
}

/// [Frames](frame) end to end, so that a long one can span turns or packets.
#[derive(Default)]
pub(crate) struct Stream(VecDeque<u8>);

impl Stream {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn push(&mut self, entry: &Entry) {
        self.0.extend(frame(entry));
    }

    pub(crate) fn append(&mut self, other: &mut Self) {
        self.0.append(&mut other.0);
    }

    pub(crate) fn pop_piece(&mut self) -> Piece {
        let room = Piece::new().capacity();
        self.0.drain(..room.min(self.0.len())).collect()
    }

    pub(crate) fn push_bytes(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
    }

    /// The next message, if all of it is here. One that is too long for an order is cut, and so is
    /// malformed.
    pub(crate) fn pop_order(&mut self) -> Option<Vec<u8>> {
        self.pop(LONGEST_ORDER + WRAPPING)
    }

    /// The next message, however long it is.
    pub(crate) fn pop_any(&mut self) -> Option<Vec<u8>> {
        self.pop(usize::MAX / 2)
    }

    fn pop(&mut self, longest: usize) -> Option<Vec<u8>> {
        let length = u32::from_le_bytes(*self.0.make_contiguous().first_chunk()?) as usize;
        let end = 4 + length.min(longest);
        (end <= self.0.len()).then(|| self.0.drain(..end).skip(4).collect())
    }
}
