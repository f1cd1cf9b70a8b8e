//! The state hash. It finds accidents, and is no defence against a forger.

use super::{Domain, Sink, State, Symbols, set_bits};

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
        self.hash = absorb(self.hash, self.symbols.sum(domain, indices));
    }
}

/// Hashes the cells of one column, each into the hash of its row. A recorded tick hashes every cell,
/// so small numbers are packed into words, and sets of names are looked up by the byte.
pub(crate) struct CellHasher<'a> {
    hash: u64,
    packed: u64,
    packed_bytes: usize,
    symbols: &'a Symbols,
    /// The domain of the last set, with its [sums](Symbols::sums).
    last: Option<(Domain, &'a [[u64; 256]])>,
}

impl<'a> CellHasher<'a> {
    #[inline]
    pub(crate) fn new(symbols: &'a Symbols) -> Self {
        Self { hash: 0, packed: 0, packed_bytes: 0, symbols, last: None }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, cell: &impl State, row: &mut u64) {
        self.add_with(
            row,
            #[inline(always)]
            |hasher| cell.write(hasher),
        );
    }

    #[inline(always)]
    pub(crate) fn add_with(&mut self, row: &mut u64, write: impl FnOnce(&mut Self)) {
        (self.hash, self.packed, self.packed_bytes) = (*row, 0, 0);
        write(self);
        *row = absorb(self.hash, self.packed);
    }
}

impl Sink for CellHasher<'_> {
    #[inline(always)]
    fn number(&mut self, bits: u64, bytes: usize) {
        if self.packed_bytes + bytes > 8 {
            (self.hash, self.packed, self.packed_bytes) = (absorb(self.hash, self.packed), 0, 0);
        }
        self.packed = self.packed.rotate_left(8 * bytes as u32) | bits;
        self.packed_bytes += bytes;
    }

    fn text(&mut self, text: &str) {
        self.number(hash_name(text), 8);
    }

    #[inline]
    fn symbol(&mut self, domain: Domain, index: u32) {
        self.symbols(domain, std::iter::once(index));
    }

    #[inline]
    fn symbols(&mut self, domain: Domain, indices: impl Iterator<Item = u32> + Clone) {
        self.number(self.symbols.sum(domain, indices), 8);
    }

    #[inline(always)]
    fn symbol_bits(&mut self, domain: Domain, first: u64, rest: &[u64]) {
        let mut sum = 0u64;
        if first != 0 || !rest.is_empty() {
            let sums = match self.last {
                Some((last, sums)) if last.is(domain) => sums,
                _ => self.last.insert((domain, self.symbols.sums(domain))).1,
            };
            let words = std::iter::once(first).chain(rest.iter().copied());
            if let Some(sums) = sums.as_chunks::<8>().0.get(..=rest.len()) {
                for (word, sums) in words.zip(sums) {
                    sum = (0..8).fold(sum, |sum, at| {
                        sum.wrapping_add(sums[at][usize::from((word >> (8 * at)) as u8)])
                    });
                }
            } else {
                sum = self.symbols.sum(domain, set_bits(first, rest));
            }
        }
        self.number(sum, 8);
    }
}
