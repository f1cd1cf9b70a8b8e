//! A jet's way down to its parking space, and from there back into the air.

use phalanx_core::ChangeTeam;
use phalanx_core::prelude::*;

use super::airfield_requests::AirfieldAction;
use super::home::HomeAirfield;
use super::jet::{Flight, JetAIUpdate, JetParts, Phase, RECHECK_PERIOD};
use crate::model::{Engagement, Mission, Motion, Progress, Rearm, damage, status};

/// How far a jet comes down for each unit that it flies on.
const GLIDE_SLOPE: f32 = 0.3;

impl JetAIUpdate {
    fn air_speed(&self) -> f32 {
        let cruising = self.info.drive.as_ref().map_or(0.0, |drive| drive.healthy.speed);
        cruising.max(self.info.taxi_speed)
    }

    /// Moves in a straight line, turning to face along it, and tells whether it has arrived.
    fn travel(&self, to: Vec3, speed: f32, own: &mut JetParts<'_>) -> bool {
        let JetParts { position: at, heading, .. } = own;
        let offset = to - at.0;
        if let Some((way, drive)) = offset.truncate().try_normalize().zip(self.info.drive.as_ref())
        {
            heading.0 = drive.healthy.turn.towards(heading.0, way);
        }
        let arrives = offset.length() <= speed;
        at.0 = if arrives { to } else { at.0 + offset.clamp_length_max(speed) };
        arrives
    }

    /// Asks for the runway, and tells whether it has it.
    fn is_cleared(&self, flight: &Flight, base: &HomeAirfield<'_>, cx: &mut Context<'_>) -> bool {
        let is_cleared = !self.needs_runway || base.parking.has_cleared(cx.id());
        if !is_cleared {
            flight.ask(AirfieldAction::Runway, cx);
        }
        is_cleared
    }

    /// Flies to where it begins to land, and circles there until the runway is free.
    pub(super) fn approach(
        &self,
        flight: &mut Flight,
        base: &HomeAirfield<'_>,
        own: JetParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let JetParts { errand, position: at, flags, .. } = own;
        if flight.phase != Phase::Returning {
            let [start, end] = base.runway().map(Vec3::truncate);
            let height = base.layout.approach_height.max(at.0.z - base.stand().z).min(1e6);
            let to = match self.needs_runway {
                true => start + (start - end).normalize_or_zero() * height / GLIDE_SLOPE,
                false => base.stand().truncate(),
            };
            flight.mission_id =
                errand.begin(Mission::Reach { to, within: cx.template().radius() }, cx);
            flight.phase = Phase::Returning;
        } else if errand.progress(flight.mission_id) != Progress::Underway {
            if self.is_cleared(flight, base, cx) {
                flags.extend([status::HELD, status::NO_ATTACK]);
                flight.phase = Phase::Descending;
            }
            return Sleep::NONE;
        }
        Sleep::For(RECHECK_PERIOD)
    }

    /// Everything from the start of a landing to the end of a takeoff.
    pub(super) fn on_the_ground(
        &self,
        flight: &mut Flight,
        base: Option<HomeAirfield<'_>>,
        mut own: JetParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let Some(base) = base else {
            cx.kill();
            return Sleep::Forever;
        };
        if cx.world().relation(cx.team(), &base.airfield) != Relation::Ally {
            cx.defer(ChangeTeam { object: cx.id(), team: base.airfield.team() });
        }
        if let Phase::Parked(ready_at) = flight.phase {
            return self.wait(flight, ready_at, &base, own, cx);
        }
        let ([start, end], taxi, fast) = (base.runway(), self.info.taxi_speed, self.air_speed());
        // Speed changes evenly, so that the whole change takes the length of the runway.
        let change = (fast * fast - taxi * taxi) / (2.0 * start.distance(end).max(1.0));
        let next = match flight.phase {
            Phase::Descending if self.needs_runway => {
                flight.speed = fast;
                self.travel(start, fast, &mut own).then_some(Phase::RollingOut)
            }
            Phase::RollingOut => {
                flight.speed = (flight.speed - change).max(taxi);
                self.travel(end, flight.speed, &mut own).then(|| {
                    flight.ask(AirfieldAction::LeaveRunway, cx);
                    Phase::TaxiingIn
                })
            }
            Phase::Descending | Phase::TaxiingIn => {
                self.travel(base.stand(), taxi, &mut own).then(|| {
                    cx.send(cx.id(), Rearm);
                    if own.errand.progress(flight.mission_id) != Progress::Over {
                        cx.finish_order();
                    }
                    Phase::Parked(cx.tick() + Ticks(1))
                })
            }
            Phase::TaxiingOut => (self.is_cleared(flight, &base, cx)
                && self.travel(start, taxi, &mut own))
            .then(|| Phase::Pausing(cx.tick() + self.takeoff_pause)),
            Phase::Pausing(until) => {
                flight.speed = taxi;
                self.travel(end, 0.0, &mut own);
                (cx.tick() >= until).then_some(Phase::TakingOff)
            }
            _ => {
                flight.speed = (flight.speed + change).min(fast);
                let length = start.distance(end);
                let has_rotated = own.position.0.distance(end) <= length / 2.0;
                let to = end + Vec3::Z * if has_rotated { length / 2.0 * GLIDE_SLOPE } else { 0.0 };
                self.travel(to, flight.speed, &mut own).then_some(Phase::Flying)
            }
        };
        let is_up = own.position.0.z - start.z > 2.0 * cx.content().scale().cell;
        own.flags.set(status::AIRBORNE_TARGET, is_up);
        match next {
            Some(Phase::Flying) => self.lift_off(flight, own, cx),
            next => flight.phase = next.unwrap_or(flight.phase),
        }
        Sleep::NONE
    }

    /// Heals in its space, until it is rearmed and has somewhere to go.
    fn wait(
        &self,
        flight: &mut Flight,
        ready_at: Tick,
        base: &HomeAirfield<'_>,
        own: JetParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let is_hurt = own.health.is_some_and(|health| health.current < health.max);
        let is_healing = is_hurt && base.layout.healing > 0.0;
        if is_healing {
            cx.send(cx.id(), Hit::new(base.layout.healing, damage::HEALING));
        }
        let errand = &mut *own.errand;
        if std::mem::take(&mut flight.is_recalled) {
            flight.mission_id = errand.begin(Mission::Wait, cx);
            cx.finish_order();
        }
        if cx.tick() >= ready_at {
            if errand.progress(flight.mission_id) != Progress::Over {
                flight.resume(cx);
            } else if self.needs_runway {
                flight.phase = Phase::TaxiingOut;
                return Sleep::NONE;
            } else {
                self.lift_off(flight, own, cx);
                return Sleep::NONE;
            }
        }
        if is_healing { Sleep::NONE } else { Sleep::For(RECHECK_PERIOD) }
    }

    fn lift_off(&self, flight: &mut Flight, own: JetParts<'_>, cx: &mut Context<'_>) {
        let keeps_space = self.keeps_parking_space_when_airborne;
        flight.ask(
            if keeps_space { AirfieldAction::LeaveRunway } else { AirfieldAction::LeaveSpace },
            cx,
        );
        flight.phase = Phase::Flying;
        own.flags.remove(status::HELD);
        own.flags.remove(status::NO_ATTACK);
        cx.signal::<Motion>();
        cx.signal::<Engagement>();
    }
}
