//! A jet on its attack run, at which shots go astray.

use phalanx_core::prelude::*;

use crate::model::keywords::status;

#[derive(State, Clone, Default)]
#[state(name = "Elusive")]
pub(crate) struct MissOffset {
    /// How far along its heading shots go.
    pub(crate) offset: f32,
    /// The last tick in which they do.
    pub(crate) until: Option<Tick>,
}

impl Part for MissOffset {
    const PUBLISHED: bool = true;
}

/// Where a shot at a victim goes instead, if it goes astray.
#[inline]
pub(crate) fn miss_point(victim: &Seen<'_>, now: Tick) -> Option<Vec3> {
    let victim = Some(victim).filter(|victim| victim.has(status::AIRBORNE_TARGET))?;
    let miss_offset =
        victim.get::<MissOffset>().filter(|miss_offset| Some(now) <= miss_offset.until)?;
    Some(victim.position() + (victim.get::<Heading>()?.0 * miss_offset.offset).extend(0.0))
}
