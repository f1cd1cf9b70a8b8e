//! Picks a weapon set or an armor set.

use std::cmp::Reverse;

use phalanx_core::Flags;

/// The position of the set that shares most conditions with the object, then has the fewest that
/// the object lacks, then comes first. An object with no conditions part has one set at most.
#[inline]
pub(crate) fn best_fit<'a, N: 'a>(
    sets: impl Iterator<Item = &'a Flags<N>>,
    held: Option<&Flags<N>>,
) -> usize {
    let Some(held) = held else { return 0 };
    let misfit = |(_, set): &(usize, &Flags<N>)| {
        let shared = set.shared_with(held);
        (Reverse(shared), set.len() - shared)
    };
    sets.enumerate().min_by_key(misfit).map_or(0, |(index, _)| index)
}
