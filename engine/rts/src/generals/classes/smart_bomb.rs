//! `SmartBombTargetHomingUpdate`.

use phalanx_core::prelude::*;

use crate::model::{DroppedOn, is_aloft};

/// As it falls, it closes in on the point that its transport was sent to.
#[derive(Params)]
pub(super) struct SmartBombTargetHomingUpdate {
    /// What its distance from that is multiplied by in each tick.
    #[param(default = 0.99, range = 0.0..=1.0)]
    course_correction_scalar: f32,
}

impl Module for SmartBombTargetHomingUpdate {
    type State = Vec2;
    type Own<'a> = &'a mut Position;
}

impl On<DroppedOn> for SmartBombTargetHomingUpdate {
    fn on(
        &self,
        target: &mut Vec2,
        _: &mut Position,
        &DroppedOn(point): &DroppedOn,
        cx: &mut Context<'_>,
    ) {
        *target = point;
        cx.sleep(Sleep::NONE);
    }
}

impl Update for SmartBombTargetHomingUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, target: &mut Vec2, at: &mut Position, cx: &mut Context<'_>) -> Sleep {
        if !is_aloft(cx.world(), at.0) {
            return Sleep::Forever;
        }
        at.0 = target.lerp(at.xy(), self.course_correction_scalar).extend(at.0.z);
        Sleep::NONE
    }
}
