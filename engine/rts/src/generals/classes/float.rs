//! `FloatUpdate`.

use phalanx_core::Terrain;
use phalanx_core::prelude::*;

/// Keeps the object on the surface of the water that it is in.
#[derive(Params)]
pub(super) struct FloatUpdate {
    /// Whether it does.
    enabled: bool,
}

impl Module for FloatUpdate {
    type State = ();
    type Own<'a> = &'a mut Position;
}

impl Update for FloatUpdate {
    // After whatever moves it.
    const STAGE: Stage = Stage::Weapons;
    const WHILE_DEAD: bool = true;

    fn update(&self, (): &mut (), at: &mut Position, cx: &mut Context<'_>) -> Sleep {
        let Some(land) = cx.world().find::<dyn Terrain>().filter(|_| self.enabled) else {
            return Sleep::Forever;
        };
        at.0.z = land.water_level(at.xy()).map_or(at.0.z, |level| level.max(at.0.z));
        Sleep::NONE
    }
}
