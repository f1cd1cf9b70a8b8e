//! How a locomotor turns, speeds up and slows down in one tick.

use phalanx_core::prelude::*;

use crate::model::{Appearance, Drive, Rates};

/// Wheels back all the way to a goal within this many of their radii.
const BACKING_RADII: f32 = 5.0;

/// A point to steer at.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub(super) to: Vec2,
    /// Whether it stops there, instead of passing it at speed.
    pub(super) stops: bool,
    /// The most that it may cover in a tick.
    pub(super) limit: f32,
}

/// An object's locomotor, with the parts that it works.
pub(super) struct Steering<'a> {
    pub(super) drive: &'a Drive,
    pub(super) rates: &'a Rates,
    pub(super) heading: &'a mut Vec2,
    pub(super) speed: f32,
}

impl Steering<'_> {
    /// The speed below which it would fall out of the sky.
    #[inline]
    fn stall_speed(&self) -> f32 {
        if self.drive.cruise_height > 0.0 {
            self.drive.min_speed.min(self.rates.speed)
        } else {
            0.0
        }
    }

    /// This tick's step on a course, and whether that ends it. `pace` is its speed when nobody is near.
    #[inline]
    pub(super) fn steer(
        &mut self,
        course: Course,
        at: Vec2,
        push: Vec2,
        pace: f32,
    ) -> (Vec2, bool) {
        let (locomotor, rates, stall) = (&*self.drive.locomotor, self.rates, self.stall_speed());
        let offset = course.to - at;
        let distance = offset.length();
        // What cannot slow down cannot turn tightly enough to hit an exact spot.
        let close_enough = self.drive.close_enough.max(2.0 * stall / rates.turn_angle).max(0.0);
        if distance <= if course.stops { close_enough } else { 0.0 } {
            return (self.coast(), course.stops);
        }
        let direction = offset / distance;
        let (mut swing, before) = (Vec2::ZERO, *self.heading);
        *self.heading = rates.turn.towards(before, direction);
        if self.drive.has_knacks {
            if let Some(step) = self.reverse(before, course, offset) {
                return (step, false);
            }
            swing = self.swing(before, course, offset);
        }
        let alignment = self.heading.dot(direction);
        // Full speed straight ahead, and none at 45 degrees.
        let ahead = rates.speed * ((alignment - 0.7) / 0.29).clamp(0.0, 1.0);
        let (mut wanted, along) = match locomotor.appearance {
            Appearance::Hover => (rates.speed, direction),
            Appearance::Wings | Appearance::Thrust => (rates.speed, *self.heading),
            Appearance::FourWheels | Appearance::Motorcycle => {
                (ahead.max(locomotor.min_turn_speed.min(rates.speed)), *self.heading)
            }
            _ => (ahead, *self.heading),
        };
        wanted = wanted.min(course.limit);
        if along != direction {
            // Any faster, and it would circle the goal.
            wanted = wanted.min(distance * rates.turn_angle / 2.0);
        }
        if course.stops && wanted * wanted > 2.0 * self.drive.braking * distance {
            wanted = (2.0 * self.drive.braking * distance).sqrt();
        }
        self.speed = wanted
            .max(stall)
            .max(self.speed - self.drive.braking)
            .min(self.speed + rates.acceleration);
        if self.speed >= distance && stall == 0.0 && along == direction {
            self.speed = if course.stops { 0.0 } else { self.speed };
            return (offset, course.stops);
        }
        if push == Vec2::ZERO {
            return (along * self.speed + swing, false);
        }
        // One that queues at a corner must be free to give way, however slow it is. A push that
        // outdid its pace would hold it back for ever.
        let most = if course.stops { self.speed } else { pace } / 2.0;
        let step = along * self.speed + swing + sidestep(push, direction).clamp_length_max(most);
        (step.clamp_length_max(self.speed.max(rates.speed)), false)
    }

    /// This tick's step, if it goes backwards. It backs all the way to a goal that is near, and otherwise
    /// until its nose has come round.
    #[inline(never)]
    fn reverse(&mut self, before: Vec2, course: Course, offset: Vec2) -> Option<Vec2> {
        let (locomotor, rates, distance) = (&*self.drive.locomotor, self.rates, offset.length());
        let has_wheels =
            matches!(locomotor.appearance, Appearance::FourWheels | Appearance::Motorcycle);
        (locomotor.can_move_backwards
            && has_wheels
            && self.speed <= 0.0
            && before.dot(offset) < 0.0)
            .then_some(())?;
        let mut wanted = locomotor.min_turn_speed.max(rates.speed / 4.0).min(rates.speed);
        if course.stops && distance <= BACKING_RADII * self.drive.major_radius {
            *self.heading = rates.turn.towards(before, -offset / distance);
            let is_lined_up = self.heading.dot(offset) < -0.99 * distance;
            wanted = if is_lined_up {
                rates.speed.min(distance)
            } else {
                wanted.min(distance * rates.turn_angle / 2.0)
            };
        }
        self.speed = -wanted.min(course.limit).min(rates.acceleration - self.speed);
        Some(*self.heading * self.speed)
    }

    /// How far its centre moves as it turns about its pivot. What slides into place does not turn.
    #[inline(never)]
    fn swing(&mut self, before: Vec2, course: Course, offset: Vec2) -> Vec2 {
        let locomotor = &*self.drive.locomotor;
        let slide = self.rates.speed * locomotor.slide_into_place_time.0 as f32;
        if course.stops
            && locomotor.appearance == Appearance::Hover
            && offset.abs().max_element() < slide
        {
            *self.heading = before;
        }
        let pivot = locomotor.turn_pivot_offset * self.drive.major_radius;
        let stopping = self.speed * self.speed / (2.0 * self.drive.braking);
        let is_braking = offset.length() <= 4.0 * pivot.abs() + stopping;
        if is_braking {
            Vec2::ZERO
        } else {
            ((before - *self.heading) * pivot).clamp_length_max(self.rates.speed)
        }
    }

    /// This tick's step with nowhere to go: it brakes, or circles if it must keep flying.
    #[inline]
    pub(super) fn coast(&mut self) -> Vec2 {
        let stall = self.stall_speed();
        if stall > 0.0 {
            let (turn, side) = self.drive.circling;
            *self.heading = turn.towards(*self.heading, self.heading.perp() * side);
        }
        let slower = self.speed - self.drive.braking;
        self.speed = if slower > stall { slower } else { stall };
        *self.heading * self.speed
    }
}

/// Turns the part of a push that opposes travel into a step to the side, so that two objects that
/// meet head on pass each other.
#[inline]
fn sidestep(push: Vec2, direction: Vec2) -> Vec2 {
    let (against, side) = (-push.dot(direction), direction.perp());
    match against > 0.0 {
        true if push.dot(side) < 0.0 => push - side * against,
        true => push + side * against,
        false => push,
    }
}
