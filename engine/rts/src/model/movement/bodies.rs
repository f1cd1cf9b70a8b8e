//! The search for those that take up room.

use phalanx_core::Nearby;
use phalanx_core::prelude::*;

use crate::model::keywords::{kind, status};

/// Narrows a search to those that an object with this status has to share its room with. What is
/// IMMOBILE is left to the map, which knows its outline.
#[inline(always)]
pub(crate) fn bodies<'a>(search: Nearby<'a>, own: &Flags<Status>) -> Nearby<'a> {
    let others = search.living().kind(kind::NO_COLLIDE, false).kind(kind::IMMOBILE, false);
    let others = others.status(status::NO_COLLISIONS, false);
    others.status(status::AIRBORNE_TARGET, own.has(status::AIRBORNE_TARGET))
}
