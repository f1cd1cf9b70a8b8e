//! `CleanupHazardUpdate`, and `CleanupAreaPower`, which sends it to a place.

use phalanx_core::prelude::*;

use crate::model::{
    Castable, Casting, Errand, Mission, MissionId, PowerTerms, Progress, Slot, kind,
};

/// Has its AI attack the nearest CLEANUP_HAZARD whenever it is idle.
#[derive(Params)]
pub(super) struct CleanupHazardUpdate {
    /// How often it looks.
    scan_rate: Ticks,
    /// How far, between centres.
    scan_range: f32,
    /// The weapon that it cleans with, even one that is never chosen.
    weapon_slot: Slot,
}

/// A message to go to a place and clean all that is within a distance of it.
#[derive(State, Clone, Copy)]
#[state(name = "Sweep")]
pub(super) struct CleanArea(Vec2, f32);

#[derive(State, Clone, Default)]
#[state(name = "Chore")]
pub(super) struct CleanupState {
    #[state(name = "ticket")]
    mission_id: MissionId,
    area: Option<CleanArea>,
}

impl Module for CleanupHazardUpdate {
    type State = CleanupState;
    type Own<'a> = (&'a mut Errand, &'a Position);

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.wake_on::<Errand>();
    }
}

impl Create for CleanupHazardUpdate {
    fn create(&self, _: &mut CleanupState, _: Self::Own<'_>, cx: &mut Context<'_>) {
        cx.sleep(Sleep::For(cx.stagger(self.scan_rate)));
    }
}

impl On<CleanArea> for CleanupHazardUpdate {
    fn on(
        &self,
        state: &mut CleanupState,
        (errand, _): Self::Own<'_>,
        area: &CleanArea,
        cx: &mut Context<'_>,
    ) {
        let mission_id = errand.begin(Mission::Reach { to: area.0, within: self.scan_range }, cx);
        *state = CleanupState { mission_id, area: Some(*area) };
    }
}

impl Update for CleanupHazardUpdate {
    fn update(
        &self,
        state: &mut CleanupState,
        (errand, at): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let progress = errand.progress(state.mission_id);
        match progress {
            Progress::Underway => return Sleep::Forever,
            Progress::Over if !errand.is_idle() => return Sleep::For(self.scan_rate),
            Progress::Over => state.area = None,
            Progress::Done | Progress::Failed => {}
        }
        let CleanArea(center, radius) = state.area.unwrap_or(CleanArea(at.xy(), 0.0));
        let near = cx.world().near(center, radius + self.scan_range).living();
        let hazard = near.kind(kind::CLEANUP_HAZARD, true).nearest(|_| true);
        match hazard.filter(|_| progress != Progress::Failed) {
            Some(hazard) => {
                state.mission_id = errand.begin(
                    Mission::FireWeapon { slot: self.weapon_slot as u8, target: hazard.id() },
                    cx,
                )
            }
            None => errand.end(state.mission_id, cx),
        }
        Sleep::For(self.scan_rate)
    }
}

/// Sends its `CleanupHazardUpdate` to clean an area.
#[derive(Params)]
pub(super) struct CleanupAreaPower {
    #[param(flatten)]
    terms: PowerTerms,
    /// How far from the target it goes.
    max_move_distance_from_location: f32,
}

impl Module for CleanupAreaPower {
    type State = ();
    type Own<'a> = ();
}

impl Castable for CleanupAreaPower {
    fn terms(&self) -> &PowerTerms {
        &self.terms
    }

    fn cast(&self, (): &mut (), (): (), casting: &Casting, cx: &mut Context<'_>) -> Reply {
        cx.send(cx.id(), CleanArea(casting.at.truncate(), self.max_move_distance_from_location));
        Reply::Done
    }
}
