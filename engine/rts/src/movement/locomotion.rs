//! The implicit module that drives an object to its goal.

use phalanx_core::prelude::*;

use super::locomotor::{Appearance, Drive, Rates};
use super::separation::Spacing;
use super::{Goal, Motion, Velocity};
use crate::{Flies, condition, status};

/// A standing object looks for overlaps this often, until it has none.
const SETTLING_PERIOD: Ticks = Ticks(4);

pub(super) struct Locomotion {
    drive: Drive,
    spacing: Spacing,
}

#[derive(State, Clone, Default)]
pub(super) struct Jostling {
    /// What its neighbours did to it when it last looked.
    push: Vec2,
}

/// Projectiles steer by their locomotors themselves.
pub(super) fn attach(setup: &mut Setup<'_>) {
    if let Some(drive) = Drive::of(setup).filter(|_| setup.facet::<Flies>().is_none()) {
        setup.set_facet(drive.clone());
        setup.attach("Locomotion", Locomotion { drive, spacing: Spacing::of(setup) });
    }
}

impl Module for Locomotion {
    type State = Jostling;
    type Own<'a> = (
        (&'a mut Motion, &'a mut Position, &'a mut Heading),
        (&'a mut Flags<Status>, &'a mut Flags<Condition>),
        (Option<&'a Health>, Option<&'a mut Velocity>),
    );

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.wake_on::<Motion>();
        setup.add_flag(status::PROPELLED);
    }
}

impl Update for Locomotion {
    const STAGE: Stage = Stage::Physics;

    #[inline]
    fn update(&self, jostling: &mut Jostling, own: Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let ((motion, at, heading), (flags, looks), (health, velocity)) = own;
        let (world, rates, from) = (cx.world(), self.drive.rates(health), at.0);
        let held = flags.has(status::HELD);
        if held {
            jostling.push = Vec2::ZERO;
        } else if motion.speed == 0.0 || self.spacing.is_due(cx.tick()) {
            jostling.push = self.spacing.push(at.xy(), flags, cx);
        }
        let push = jostling.push;

        let step = match motion.goal {
            _ if held => {
                motion.speed = 0.0;
                Vec2::ZERO
            }
            Some(goal) => {
                let step = self.steer(goal, motion, at.xy(), heading, push, rates);
                if motion.goal.is_none() {
                    cx.signal::<Motion>();
                }
                step
            }
            None => self.coast(motion, heading, rates) + push.clamp_length_max(2.0 * rates.speed),
        };
        let to = if step == Vec2::ZERO {
            at.xy()
        } else {
            (at.xy() + step).clamp(Vec2::ZERO, world.map_size())
        };

        let ground = world.height(to);
        let climb = ground + self.drive.cruise_height - from.z;
        let climbing =
            self.drive.cruise_height > 0.0 && climb.abs() > rates.speed / 2.0 && rates.speed > 0.0;
        at.0 = to.extend(if climbing {
            from.z + (rates.speed / 2.0).copysign(climb)
        } else {
            ground + self.drive.cruise_height
        });

        let moving = motion.speed > 0.0 || (motion.goal.is_some() && !held);
        let airborne = self
            .drive
            .locomotor
            .airborne_targeting_height
            .is_some_and(|limit| at.0.z - ground > limit);
        flags.set(status::MOVING, moving);
        flags.set(status::AIRBORNE_TARGET, airborne);
        looks.set(condition::MOVING, moving);
        if let Some(velocity) = velocity {
            velocity.0 = (heading.0 * motion.speed).extend(0.0);
        }
        match (moving || climbing, to != from.truncate()) {
            (true, _) => Sleep::NONE,
            (false, true) => Sleep::For(SETTLING_PERIOD),
            (false, false) => Sleep::Forever,
        }
    }
}

impl On<Death> for Locomotion {
    fn on(&self, _: &mut Jostling, own: Self::Own<'_>, _: &Death, _: &mut Context<'_>) {
        let ((motion, ..), (flags, looks), _) = own;
        *motion = Motion::default();
        flags.remove(status::MOVING);
        looks.remove(condition::MOVING);
    }
}

impl Locomotion {
    /// The speed below which it would fall out of the sky.
    fn stall_speed(&self, rates: &Rates) -> f32 {
        if self.drive.cruise_height > 0.0 { self.drive.min_speed.min(rates.speed) } else { 0.0 }
    }

    /// This tick's step towards a goal, which is cleared if that reaches it.
    #[inline]
    fn steer(
        &self,
        goal: Goal,
        motion: &mut Motion,
        at: Vec2,
        heading: &mut Heading,
        push: Vec2,
        rates: &Rates,
    ) -> Vec2 {
        let (locomotor, stall) = (&*self.drive.locomotor, self.stall_speed(rates));
        let offset = goal.to - at;
        let distance = offset.length();
        // What cannot slow down cannot turn tightly enough to hit an exact spot.
        let close_enough = locomotor.close_enough_dist.max(2.0 * stall / rates.turn_angle).max(0.0);
        if distance <= close_enough || (distance <= goal.crowd && push.dot(offset) < 0.0) {
            motion.goal = None;
            return self.coast(motion, heading, rates);
        }
        let direction = offset / distance;
        heading.0 = rates.turn.towards(heading.0, direction);

        let alignment = heading.0.dot(direction);
        // Full speed straight ahead, and none at 45 degrees.
        let ahead = rates.speed * ((alignment - 0.7) / 0.29).clamp(0.0, 1.0);
        let (mut wanted, along) = match locomotor.appearance {
            Appearance::Hover => (rates.speed, direction),
            Appearance::Wings | Appearance::Thrust => (rates.speed, heading.0),
            Appearance::FourWheels | Appearance::Motorcycle => {
                (ahead.max(locomotor.min_turn_speed.min(rates.speed)), heading.0)
            }
            _ => (ahead, heading.0),
        };
        if along != direction {
            // Any faster, and it would circle the goal.
            wanted = wanted.min(distance * rates.turn_angle / 2.0);
        }
        if wanted * wanted > 2.0 * self.drive.braking * distance {
            wanted = (2.0 * self.drive.braking * distance).sqrt();
        }
        motion.speed = wanted
            .max(stall)
            .clamp(motion.speed - self.drive.braking, motion.speed + rates.acceleration);
        if motion.speed >= distance && stall == 0.0 && along == direction {
            (motion.goal, motion.speed) = (None, 0.0);
            return offset;
        }
        if push == Vec2::ZERO {
            return along * motion.speed;
        }
        let swerve = sidestep(push, direction).clamp_length_max(motion.speed / 2.0);
        (along * motion.speed + swerve).clamp_length_max(motion.speed.max(rates.speed))
    }

    /// This tick's step with nowhere to go: it brakes, or circles if it must keep flying.
    #[inline]
    fn coast(&self, motion: &mut Motion, heading: &mut Heading, rates: &Rates) -> Vec2 {
        let stall = self.stall_speed(rates);
        if stall > 0.0 {
            heading.0 = rates.turn.towards(heading.0, heading.0.perp());
        }
        let slower = motion.speed - self.drive.braking;
        motion.speed = if slower > stall { slower } else { stall };
        heading.0 * motion.speed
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
