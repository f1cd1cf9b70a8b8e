//! The 32 bits of an object that searches test without looking it up.

use crate::base::{Flags, Id, Kind, Status, kind, status};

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

    /// What makes no contacts has one of these.
    const INTANGIBLE: u32 = Self::ENCLOSED
        | 1 << STATUSES.0
        | 1 << (STATUSES.0 + (status::NO_COLLISIONS.index() - SKIPPED) as u32)
        | 1 << (KINDS.0 + kind::NO_COLLIDE.index() as u32);

    #[inline]
    pub(crate) fn with(self, side: u8, kinds: &Flags<Kind>, status: &Flags<Status>) -> Self {
        let side = if side == 0 { Self::NEUTRAL } else { side.into() };
        Self(self.0 | side | field(kinds.low(), KINDS)).with_statuses(status)
    }

    #[inline]
    pub(crate) fn with_statuses(self, status: &Flags<Status>) -> Self {
        Self(self.0 & !field(u64::MAX, STATUSES) | field(status.low() >> SKIPPED, STATUSES))
    }

    /// Its side in a form that can be joined with others by `|`. It is 0 if it makes no contacts.
    #[inline]
    pub(crate) fn tangible_side(self) -> u16 {
        Self::side_code(self.side()) * u16::from(self.0 & Self::INTANGIBLE == 0)
    }

    /// The bits of a side and their opposites. Each other side has a bit that this one lacks.
    #[inline]
    pub(crate) fn side_code(side: u8) -> u16 {
        u16::from_le_bytes([side, !side])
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

#[inline]
fn field(bits: u64, (shift, width): (u32, u32)) -> u32 {
    (bits as u32 & ((1 << width) - 1)) << shift
}
