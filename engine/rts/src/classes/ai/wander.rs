//! `WanderAIUpdate`.

use phalanx_core::prelude::*;

use crate::model::{Errand, Mission, MissionId, Progress};
use crate::paths::free_place;

/// How many cells one walk covers, at least and at most.
const WANDER_CELLS: (f32, f32) = (1.0, 6.0);
/// It pauses for up to this many milliseconds between two walks.
const PAUSE: u32 = 1000;

/// Wanders about whenever it has no order.
#[derive(Params)]
#[params(unused = "AutoAcquireEnemiesWhenIdle MoodAttackCheckRate")]
#[params(unused = "Turret AltTurret TurretsLinked ForbidPlayerCommands")]
pub(super) struct WanderAIUpdate {}

impl Module for WanderAIUpdate {
    type State = MissionId;
    type Own<'a> = (&'a mut Errand, &'a Position);

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.wake_on::<Errand>();
    }
}

impl Update for WanderAIUpdate {
    fn update(&self, trip: &mut MissionId, own: Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let ((errand, at), scale, mut random) = (own, cx.content().scale(), cx.random());
        match errand.progress(*trip) {
            Progress::Over if errand.is_idle() => {
                let to = at.xy()
                    + random.direction()
                        * random.between(WANDER_CELLS.0, WANDER_CELLS.1)
                        * scale.cell;
                let to = free_place(cx.world(), cx.template(), cx.team(), to, at.xy());
                let to = to.unwrap_or(at.xy());
                *trip = errand.begin(Mission::Reach { to, within: 0.0 }, cx);
                Sleep::Forever
            }
            Progress::Done | Progress::Failed => {
                errand.end(*trip, cx);
                Sleep::For(random.ticks(Ticks(1), scale.milliseconds(PAUSE)))
            }
            Progress::Over | Progress::Underway => Sleep::Forever,
        }
    }
}
