//! Gives players their starts, and moves what is placed from there.

use std::borrow::Cow;

use phalanx_core::Error;
use phalanx_core::prelude::*;

use super::file::{Placement, Scenario};
use crate::map::{MapLayout, Starts};

/// A scenario's placements, all measured from the origin. One whose owner has no start keeps its
/// `from_start`.
pub(super) fn resolve<'a>(scenario: &'a Scenario, map: Option<&MapLayout>) -> Cow<'a, [Placement]> {
    let start_of = |placement: &Placement| {
        let owner = scenario.players.iter().find(|it| Some(&it.name) == placement.player.as_ref());
        map?.start(owner?.start?)
    };
    let mut placements = Cow::from(&scenario.objects);
    for (index, placement) in scenario.objects.iter().enumerate().filter(|(_, it)| it.from_start) {
        if let Some(start) = start_of(placement) {
            let moved = &mut placements.to_mut()[index];
            (moved.at, moved.from_start) = ((start.at + Vec2::from(moved.at)).into(), false);
        }
    }
    placements
}

/// Has a simulation remember the starts, and which team took each.
pub(super) fn remember(
    map: &MapLayout,
    taken: impl Iterator<Item = (Team, u32)>,
    simulation: &mut Simulation,
) -> Result<(), Error> {
    *simulation.modules_mut().request()? =
        Starts { all: map.starts.clone(), taken: taken.collect() };
    Ok(())
}
