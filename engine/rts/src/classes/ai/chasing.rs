//! Getting a victim in range: closing in, waiting behind others, and backing away.

use phalanx_core::prelude::*;

use super::controls::{Controls, Trip};
use super::firing_places::FiringPlaces;
use super::state::{AiState, ChaseStage, Duty};
use super::update::{AIUpdateInterface, CHASE_PERIOD};
use crate::model::{Engagement, Goal, Quarry, RangeStatus, is_inside_turn, refusal, status};
use crate::paths::can_reach_for;

/// How often it starts over for a victim that keeps moving, before it gives up.
const MOST_TRIES: u8 = 6;
/// How many milliseconds what cannot move waits for a victim that comes no nearer.
const FIXED_PATIENCE: u32 = 3_000;
/// The same for what is only held, since packing up takes a while.
const HELD_PATIENCE: u32 = 20_000;
/// For how many milliseconds it waits behind others while nobody hurts the victim.
const QUEUE_PATIENCE: u32 = 8_000;
/// About how often it looks for room while it waits.
const WAITING_PERIOD: u32 = 16;
/// It looks that much less often for each so many of its diameters that it is out of range.
const FAR_BACK: f32 = 12.0;

/// How long it sleeps, or why the chase is hopeless.
type Chased = Result<Sleep, &'static str>;

const GOES_ON: Chased = Ok(Sleep::For(CHASE_PERIOD));

impl AIUpdateInterface {
    /// Moves for a victim that it cannot fire at from where it is.
    #[inline]
    pub(super) fn chase(
        &self,
        victim: &Quarry<'_>,
        range_status: RangeStatus,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Chased {
        let (at, place) = (controls.at(), victim.position().truncate());
        if !self.unit.mobile || controls.status.has(status::HELD) {
            self.wait_in_place(at.distance(place), range_status, state, controls, cx)?;
        }
        match range_status {
            _ if !self.unit.mobile => GOES_ON,
            RangeStatus::TooClose if self.unit.must_keep_moving => {
                let away = (at - place).normalize_or(Vec2::X) * 10.0 * cx.content().scale().cell;
                controls.head_for(at + away, cx);
                GOES_ON
            }
            RangeStatus::TooClose => self.back_off(victim, state, controls, cx),
            _ if self.unit.must_keep_moving => Ok(self.make_pass(place, controls, cx)),
            // It drives until it is aimed.
            RangeStatus::InRange => {
                if controls.trip() == Trip::Blocked {
                    return Err(refusal::WAY_BLOCKED);
                }
                controls.head_for(place, cx);
                GOES_ON
            }
            _ => self.close_in(victim, range_status, state, controls, cx),
        }
    }

    /// Flies at a place and over it. If no turn would bring its nose round to that, it first flies out.
    fn make_pass(&self, place: Vec2, controls: &mut Controls<'_>, cx: &mut Context<'_>) -> Sleep {
        let (at, radius, map) = (controls.at(), self.unit.turning_radius, cx.world().map_size());
        // A trip ends two of its radii from the goal.
        let beyond = 2.5 * radius + cx.content().scale().cell;
        let heading = cx.world().get::<Heading>(cx.id()).copied().unwrap_or_default().0;
        let has_room = |to: Vec2| to.clamp(Vec2::ZERO, map) == to;
        let is_inside = is_inside_turn(at, heading, place, 1.2 * radius)
            && has_room(at + heading * radius / 4.0);
        let way = if is_inside { heading } else { (place - at).normalize_or(heading) };
        let is_near = at.distance(place) < beyond;
        let to = if is_near || is_inside { at + way * beyond } else { place };
        controls.steer(Some(Goal { to, crowd: 0.0 }), cx);
        Sleep::For(if is_near { Ticks(2) } else { CHASE_PERIOD })
    }

    /// What cannot move waits for as long as the victim is on its way into range.
    #[cold]
    fn wait_in_place(
        &self,
        distance: f32,
        range_status: RangeStatus,
        state: &mut AiState,
        controls: &Controls<'_>,
        cx: &Context<'_>,
    ) -> Result<(), &'static str> {
        let is_fixed = !self.unit.mobile || controls.status.has(status::CONTAINED);
        let (figure, reason) = match range_status {
            RangeStatus::TooClose => (-distance, refusal::TARGET_TOO_CLOSE),
            RangeStatus::Hidden => (distance, refusal::TARGET_HIDDEN),
            _ => (distance, refusal::OUT_OF_RANGE),
        };
        let patience = if is_fixed { FIXED_PATIENCE } else { HELD_PATIENCE };
        let waited = state.chase.waited(figure, f32::lt, cx.tick());
        // An aircraft is held while it waits its turn to take off.
        let is_in_vain =
            waited >= cx.content().scale().milliseconds(patience) && (is_fixed || !self.unit.flies);
        if is_in_vain { Err(reason) } else { Ok(()) }
    }

    #[inline]
    fn close_in(
        &self,
        victim: &Quarry<'_>,
        range_status: RangeStatus,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Chased {
        use ChaseStage::*;
        let place = victim.position().truncate();
        let stage = match (state.chase.stage, controls.trip()) {
            (Closing, Trip::UnderWay) => Closing,
            (Forcing, Trip::UnderWay) => Forcing,
            (Fresh | BackingOff, _) => {
                controls.forget_trip();
                Closing
            }
            (Squeezing, Trip::UnderWay) if controls.is_bound_for_room(cx) => return GOES_ON,
            (Squeezing, Trip::Arrived) => Closing,
            (Squeezing, Trip::Short | Trip::Stranded | Trip::Blocked) => {
                state.chase.stage = Waiting;
                controls.steer(None, cx);
                return Ok(Sleep::For(Ticks(WAITING_PERIOD)));
            }
            (Passing | Forcing, Trip::Arrived) if !controls.was_bound_for(place, cx) => Closing,
            (Closing, Trip::Arrived) | (Passing | Squeezing, Trip::UnderWay) | (Waiting, _) => {
                return self.meet_crowd(victim, range_status, state, controls, cx);
            }
            _ => return self.meet_dead_end(victim, range_status, state, controls, cx),
        };
        head_for_victim(stage, place, state, controls, cx)
    }

    /// Others stand in its way. It passes them, squeezes in among them, or waits.
    #[inline(never)]
    fn meet_crowd(
        &self,
        victim: &Quarry<'_>,
        range_status: RangeStatus,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Chased {
        let Some(places) = FiringPlaces::of(&self.unit, victim, controls, cx) else {
            return GOES_ON;
        };
        let (place, stage) = (victim.position().truncate(), state.chase.stage);
        let is_beyond_reach = |end: Vec2| end.distance(place) > places.far;
        if stage == ChaseStage::Closing
            && controls.is_cut_off()
            && controls.end_of_trip(cx).is_some_and(is_beyond_reach)
        {
            return self.meet_dead_end(victim, range_status, state, controls, cx);
        }
        if places.has_open_front() {
            return head_for_victim(ChaseStage::Passing, place, state, controls, cx);
        }
        if stage == ChaseStage::Passing {
            return head_for_victim(ChaseStage::Closing, place, state, controls, cx);
        }
        let health =
            victim.object().and_then(Seen::get::<Health>).map_or(0.0, |health| health.current);
        let waited = state.chase.waited(health, f32::ne, cx.tick());
        if waited >= cx.content().scale().milliseconds(QUEUE_PATIENCE) {
            return head_for_victim(ChaseStage::Forcing, place, state, controls, cx);
        }
        if let Some(room) = places.room_ahead() {
            state.chase.stage = ChaseStage::Squeezing;
            controls.head_for(room, cx);
            return GOES_ON;
        }
        let rows_back = places.shortfall() / (FAR_BACK * 2.0 * cx.template().radius());
        state.chase.stage = ChaseStage::Waiting;
        controls.steer(None, cx);
        if !state.is_ordered() && self.takes_one_in_range(state, controls, cx) {
            return Ok(Sleep::Forever);
        }
        let period = WAITING_PERIOD * (1 + (rows_back as u32).min(5));
        Ok(Sleep::For(Ticks(period + cx.id().index() % period)))
    }

    /// Its trip is over, and the victim is not in range.
    #[cold]
    fn meet_dead_end(
        &self,
        victim: &Quarry<'_>,
        range_status: RangeStatus,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Chased {
        let (place, trip) = (victim.position().truncate(), controls.trip());
        let is_hidden = range_status == RangeStatus::Hidden;
        let places = FiringPlaces::of(&self.unit, victim, controls, cx);
        if !is_hidden && places.as_ref().is_some_and(|places| places.shortfall() < 0.0) {
            // The weapons have not looked since its last steps.
            cx.signal::<Engagement>();
            return GOES_ON;
        }
        if controls.has_way_opened(cx) {
            controls.forget_trip();
            return head_for_victim(ChaseStage::Closing, place, state, controls, cx);
        }
        if (state.is_ordered() || state.is_breaching)
            && state.duty() != Some(Duty::Volley)
            && let Some(obstacle) = self.obstacle_to_breach(state, controls, cx)
        {
            self.breach(obstacle, state, controls, cx);
            controls.steer(None, cx);
            return Ok(Sleep::Forever);
        }
        let is_reachable_now = || {
            controls.is_cut_off()
                && can_reach_for(cx.world(), cx.template(), cx.team(), controls.at(), place)
        };
        if state.chase.tries < MOST_TRIES
            && (!controls.was_bound_for(place, cx) || is_reachable_now())
        {
            state.chase.tries += 1;
            controls.forget_trip();
            return head_for_victim(ChaseStage::Closing, place, state, controls, cx);
        }
        if state.chase.tries < MOST_TRIES
            && controls.is_cut_off()
            && let Some(other_side) = places.and_then(|places| places.on_another_side())
        {
            (state.chase.stage, state.chase.tries) = (ChaseStage::Squeezing, state.chase.tries + 1);
            controls.head_for(other_side, cx);
            return GOES_ON;
        }
        Err(match trip {
            Trip::Blocked => refusal::WAY_BLOCKED,
            _ if is_hidden => refusal::TARGET_HIDDEN,
            _ => refusal::UNREACHABLE,
        })
    }

    /// Makes for a place that is beyond its minimum range.
    #[cold]
    fn back_off(
        &self,
        victim: &Quarry<'_>,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Chased {
        let Some(places) = FiringPlaces::of(&self.unit, victim, controls, cx) else {
            return GOES_ON;
        };
        let is_far_enough = |at: Vec2| at.distance(victim.position().truncate()) >= places.near;
        let (has_begun, trip) = (state.chase.stage == ChaseStage::BackingOff, controls.trip());
        let goal = controls.motion.as_deref().and_then(|motion| motion.goal());
        if has_begun && trip == Trip::UnderWay && goal.is_some_and(|goal| is_far_enough(goal.to)) {
            return GOES_ON;
        }
        // After a way that was barred, the next best is no better.
        let passed_over =
            if trip == Trip::Blocked { 3 * usize::from(state.chase.tries) } else { 0 };
        let place = places.away(passed_over).filter(|_| state.chase.tries < MOST_TRIES);
        let place = place.ok_or(refusal::TARGET_TOO_CLOSE)?;
        (state.chase.stage, state.chase.tries) = (ChaseStage::BackingOff, state.chase.tries + 1);
        controls.head_for(place, cx);
        GOES_ON
    }
}

#[inline]
fn head_for_victim(
    stage: ChaseStage,
    place: Vec2,
    state: &mut AiState,
    controls: &mut Controls<'_>,
    cx: &mut Context<'_>,
) -> Chased {
    state.chase.stage = stage;
    controls.follow(place, if stage == ChaseStage::Closing { Goal::ANY_CROWD } else { 0.0 }, cx);
    GOES_ON
}
