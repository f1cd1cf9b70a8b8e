//! What a death plays, creates and fires in each of its phases.

use phalanx_core::Random;
use phalanx_core::prelude::*;

use crate::model::{CreationList, Origin, Weapon};

/// Lines of content, each with a phase and the names to pick from in that phase.
pub(super) type ByPhase<P, N> = Vec<(P, Vec<Option<Id<N>>>)>;

/// The names on all lines of one phase.
pub(super) fn during<P: Copy + PartialEq, N>(
    phase: P,
    lines: &ByPhase<P, N>,
) -> impl Iterator<Item = &Option<Id<N>>> + Clone {
    lines.iter().filter(move |line| line.0 == phase).flat_map(|line| &line.1)
}

/// Plays one of the effects, runs one of the creation lists and sets off one of the weapons.
pub(super) fn perform<'a>(
    effects: impl Iterator<Item = &'a Option<Id<Cue>>> + Clone,
    lists: impl Iterator<Item = &'a Option<Id<CreationList>>> + Clone,
    weapons: impl Iterator<Item = &'a Option<Id<Weapon>>> + Clone,
    origin: &Origin,
    cx: &mut Context<'_>,
) {
    let random = &mut cx.random();
    cx.play(pick(effects, random));
    origin.create(pick(lists, random), cx);
    origin.explode(pick(weapons, random), cx);
}

/// One of some names, any of which may stand for none.
fn pick<'a, N: 'a>(
    mut choices: impl Iterator<Item = &'a Option<Id<N>>> + Clone,
    random: &mut Random,
) -> Option<Id<N>> {
    let count = choices.clone().count() as u64;
    *choices.nth(random.below(count) as usize)?
}
