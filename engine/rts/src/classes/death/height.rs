//! `HeightDieUpdate`.

use phalanx_core::prelude::*;

use crate::model::{roof_of, status, structures_or_rubble_at};

/// Kills the object once it is below a height, which is how bombs go off.
#[derive(Params)]
#[params(unused = "DestroyAttachedParticlesAtHeight")]
pub(super) struct HeightDieUpdate {
    /// The height above the ground.
    target_height: f32,
    /// Whether a roof that is higher than that counts too.
    target_height_includes_structures: bool,
    /// Whether it is safe unless it is falling.
    only_when_moving_down: bool,
    /// How long it is safe at first.
    initial_delay: Ticks,
    /// Whether it is put on the ground as it dies.
    snap_to_ground_on_death: bool,
}

impl Module for HeightDieUpdate {
    /// How high it was in the last tick.
    type State = f32;
    type Own<'a> = (&'a mut Position, &'a Flags<Status>);
}

impl Create for HeightDieUpdate {
    fn create(&self, last: &mut f32, (at, _): Self::Own<'_>, cx: &mut Context<'_>) {
        *last = at.0.z;
        cx.sleep(Sleep::For(self.initial_delay));
    }
}

impl Update for HeightDieUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, last: &mut f32, (at, flags): Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let is_falling = at.0.z < std::mem::replace(last, at.0.z);
        if flags.has(status::CONTAINED) || (self.only_when_moving_down && !is_falling) {
            return Sleep::NONE;
        }
        let (world, ground) = (cx.world(), cx.world().height(at.xy()));
        let has_roof_above = |structure: Seen<'_>| at.0.z < roof_of(&structure, world.content());
        let is_low = at.0.z < ground + self.target_height
            || (self.target_height_includes_structures
                && structures_or_rubble_at(world, at.xy()).any(has_roof_above));
        if !is_low {
            return Sleep::NONE;
        }
        if self.snap_to_ground_on_death {
            at.0.z = ground;
        }
        cx.kill();
        Sleep::Forever
    }
}
