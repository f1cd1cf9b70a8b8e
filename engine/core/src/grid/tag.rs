//! The 32 bits of an object that searches test without looking it up.

use crate::base::{Flags, Id, Kind, Status, status};

const KINDS: (u32, u32) = (11, 12);
const STATUSES: (u32, u32) = (23, 9);
/// The statuses before `DEAD` are of no use to a search, and get no bit.
const SKIPPED: usize = status::DEAD.index();

/// An object's alliance, whether it hears contacts, and its first kinds and statuses.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tag(pub(crate) u32);

impl Tag {
    pub(crate) const SIDE: u32 = 0xff;
    pub(crate) const NEUTRAL: u32 = 1 << 8;
    pub(crate) const COLLIDES: u32 = 1 << 9;
    pub(crate) const COLLIDES_WITH_ALLIES: u32 = 1 << 10;
    pub(crate) const ENCLOSED: u32 =
        1 << (STATUSES.0 + (status::ENCLOSED.index() - SKIPPED) as u32);

    #[inline]
    pub(crate) fn with(self, side: u8, kinds: &Flags<Kind>, status: &Flags<Status>) -> Self {
        let field =
            |bits: u64, (shift, width): (u32, u32)| (bits as u32 & ((1 << width) - 1)) << shift;
        let side = if side == 0 { Self::NEUTRAL } else { side.into() };
        Self(self.0 | side | field(kinds.low(), KINDS) | field(status.low() >> SKIPPED, STATUSES))
    }

    #[inline]
    pub(crate) fn side(self) -> u8 {
        self.0 as u8
    }

    /// The bit for a kind, if it has one.
    #[inline]
    pub(crate) fn kind(kind: Id<Kind>) -> Option<u32> {
        bit(kind.index(), KINDS)
    }

    /// The bit for a status, if it has one.
    #[inline]
    pub(crate) fn status(status: Id<Status>) -> Option<u32> {
        bit(status.index().checked_sub(SKIPPED)?, STATUSES)
    }
}

#[inline]
fn bit(index: usize, (shift, width): (u32, u32)) -> Option<u32> {
    (index < width as usize).then(|| 1 << (shift + index as u32))
}
