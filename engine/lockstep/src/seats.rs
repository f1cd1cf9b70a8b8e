//! Sets of seats. A seat is a player's place in the seating, counted from 0 in team order.

use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seats(u32);

impl Seats {
    pub(crate) const NONE: Self = Self(0);

    /// The set of one seat, which must be below 32.
    pub(crate) fn only(seat: usize) -> Self {
        Self(1 << seat)
    }

    pub(crate) fn contains(self, seat: usize) -> bool {
        !(self & Self::only(seat)).is_empty()
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn first(self) -> Option<usize> {
        (!self.is_empty()).then(|| self.0.trailing_zeros() as usize)
    }

    pub(crate) fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.first().inspect(|&seat| self = self - Self::only(seat)))
    }

    pub(crate) fn filter(self, is_kept: impl Fn(usize) -> bool) -> Self {
        self.iter().filter(|&seat| is_kept(seat)).collect()
    }

    /// The size of the smallest majority of these.
    pub(crate) fn majority(self) -> usize {
        self.len() / 2 + 1
    }
}

impl FromIterator<usize> for Seats {
    fn from_iter<I: IntoIterator<Item = usize>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, |all, seat| all | Self::only(seat))
    }
}

impl BitAnd for Seats {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Seats {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Seats {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
