//! What a death plays, creates and fires.

use phalanx_core::prelude::*;

/// One of some names, any of which may stand for none.
pub(super) fn pick<'a, N: 'a>(
    mut choices: impl Iterator<Item = &'a Option<Id<N>>> + Clone,
    random: &mut phalanx_core::Random,
) -> Option<Id<N>> {
    let count = choices.clone().count() as u64;
    *choices.nth(random.below(count) as usize)?
}
