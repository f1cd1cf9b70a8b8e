//! The state hash. It finds accidents, and is no defence against a forger.

use super::{Domain, Sink, Symbols};

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// Scrambles 64 bits reversibly, with the SplitMix64 finalizer.
#[inline]
pub const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// A hash of a name that is the same in every build and on every machine.
pub const fn hash_name(name: &str) -> u64 {
    let (mut hash, mut rest) = (GOLDEN, name.as_bytes());
    while let [byte, tail @ ..] = rest {
        hash = absorb(hash, *byte as u64);
        rest = tail;
    }
    mix(hash)
}

/// One-to-one in each argument, so a change to a single value always changes the result.
#[inline]
const fn absorb(hash: u64, value: u64) -> u64 {
    let product = (hash ^ value).wrapping_mul(GOLDEN).wrapping_add(GOLDEN);
    product ^ product >> 32
}

/// A [`Sink`] that hashes, taking symbols by name.
#[derive(Clone)]
pub struct Hasher<'a> {
    hash: u64,
    symbols: &'a Symbols,
}

impl<'a> Hasher<'a> {
    /// A hasher that has seen nothing.
    pub fn new(symbols: &'a Symbols) -> Self {
        Self { hash: GOLDEN, symbols }
    }

    /// The hash of everything written so far.
    #[inline]
    pub fn finish(&self) -> u64 {
        mix(self.hash)
    }
}

impl Sink for Hasher<'_> {
    #[inline]
    fn number(&mut self, bits: u64, _: usize) {
        self.hash = absorb(self.hash, bits);
    }

    fn text(&mut self, text: &str) {
        self.hash = absorb(self.hash, hash_name(text));
    }

    #[inline]
    fn symbol(&mut self, domain: Domain, index: u32) {
        self.symbols(domain, std::iter::once(index));
    }

    #[inline]
    fn symbols(&mut self, domain: Domain, indices: impl Iterator<Item = u32> + Clone) {
        let mut hashes = None;
        let name = |index: u32| {
            let hashes = *hashes.get_or_insert_with(|| self.symbols.hashes(domain));
            hashes.get(index as usize).copied().unwrap_or_else(|| mix(!u64::from(index)))
        };
        self.hash = absorb(self.hash, indices.map(name).fold(0, u64::wrapping_add));
    }
}
