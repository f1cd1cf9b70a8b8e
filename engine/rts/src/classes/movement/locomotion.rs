//! The implicit module that drives an object to its goal.

use phalanx_core::Terrain;
use phalanx_core::prelude::*;

use super::locomotor_table::{Gear, Gears};
use super::map_position::Foothold;
use super::separation::Spacing;
use super::steering::{Course, Helm};
use crate::map::blocks_cells;
use crate::model::{Company, Flies, Leg, Motion, Nudge, Velocity, condition, half_width, status};
use crate::paths::{Retry, Strand};

/// A standing object looks for overlaps this often, until it has none.
const SETTLING_PERIOD: Ticks = Ticks(4);
/// Each time that it has looked this often in vain, it wakes the one that it overlaps.
/// Between several, it does so at once.
const NUDGING_PERIOD: u8 = 3;
/// After so many looks it puts up with them, so that a crowd with too little room comes to rest.
const PATIENCE: u8 = 160;

/// How many cells from the end of its trip a crowd that stands there may stop it.
const THRONG: f32 = 64.0;

pub(super) struct Locomotion {
    gears: Gears,
    spacing: Spacing,
    half_width: f32,
}

/// Projectiles steer by their locomotors themselves.
pub(super) fn attach(setup: &mut Setup<'_>) {
    if let Some(gears) = Gears::of(setup).filter(|_| setup.facet::<Flies>().is_none()) {
        setup.set_facet(gears.normal.usual.clone());
        gears.normal.gait.inspect(|&gait| setup.set_facet(gait));
        let (spacing, half_width) =
            (Spacing::of(setup, gears.normal.usual.healthy.speed), half_width(setup.geometry()));
        setup.attach("Locomotion", Locomotion { gears, spacing, half_width });
    }
}

#[derive(Parts)]
pub(super) struct LocomotionParts<'a> {
    motion: &'a mut Motion,
    position: &'a mut Position,
    heading: &'a mut Heading,
    flags: &'a mut Flags<Status>,
    looks: &'a mut Flags<Condition>,
    health: Option<&'a Health>,
    velocity: Option<&'a mut Velocity>,
}

impl Module for Locomotion {
    type State = ();
    type Own<'a> = LocomotionParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.wake_on::<Motion>();
        setup.add_flag(status::PROPELLED);
    }
}

impl Update for Locomotion {
    const STAGE: Stage = Stage::Physics;

    #[inline]
    fn update(&self, (): &mut (), own: LocomotionParts<'_>, cx: &mut Context<'_>) -> Sleep {
        let LocomotionParts { motion, position: at, heading, flags, looks, health, velocity } = own;
        if flags.has(status::HELD) {
            (motion.speed, motion.push) = (0.0, [0; 2]);
            motion.reconsider();
            flags.remove(status::MOVING);
            looks.remove(condition::MOVING);
            velocity.into_iter().for_each(|velocity| velocity.0 = Vec3::ZERO);
            return Sleep::Forever;
        }
        let (world, from, gear) = (cx.world(), at.0, self.gears.current(motion));
        let terrain = world.find::<dyn Terrain>();
        let drive = gear.drive(terrain, at.xy());
        let rates = drive.rates(health);
        let looks_round = motion.speed == 0.0 || self.spacing.is_due(cx.tick());
        let touching =
            looks_round.then(|| self.spacing.feel(motion, at.xy(), heading.0, flags, cx));

        let mut helm = Helm { drive, rates, heading: &mut heading.0, speed: motion.speed };
        let (to, is_evicted) = match terrain.and_then(|_| self.foothold(gear, at.xy(), world)) {
            Some(foothold) => self.cross_map(&foothold, &mut helm, motion, flags, cx),
            None => (self.cross_open_ground(at.xy(), &mut helm, motion, flags, cx), false),
        };
        motion.speed = helm.speed;

        let ground = terrain.map_or(0.0, |terrain| terrain.height(to));
        let climb = ground + drive.cruise_height - from.z;
        let climbing =
            drive.cruise_height > 0.0 && climb.abs() > rates.speed / 2.0 && rates.speed > 0.0;
        at.0 = to.extend(if climbing {
            from.z + (rates.speed / 2.0).copysign(climb)
        } else {
            ground + drive.cruise_height
        });

        let moving = motion.speed > 0.0 || motion.is_under_way();
        let airborne =
            drive.locomotor.airborne_targeting_height.is_some_and(|limit| at.0.z - ground > limit);
        flags.set(status::MOVING, moving);
        flags.set(status::AIRBORNE_TARGET, airborne);
        looks.set(condition::MOVING, moving);
        if let Some(velocity) = velocity {
            velocity.0 = (heading.0 * motion.speed).extend(0.0);
        }
        if moving || climbing || is_evicted {
            return Sleep::NONE;
        }
        if touching == Some(0) && to == from.truncate() {
            motion.unrest = 0;
            return Sleep::Forever;
        }
        self.settle(touching > Some(1), motion, to, flags, cx)
    }
}

impl Locomotion {
    #[inline]
    fn foothold<'a>(&self, gear: &Gear, at: Vec2, world: View<'a>) -> Option<Foothold<'a>> {
        Foothold::new(world, gear.gait?, self.half_width, at)
    }

    /// Where it is after this tick, with nothing in its way but other units.
    #[inline]
    fn cross_open_ground(
        &self,
        at: Vec2,
        helm: &mut Helm<'_>,
        motion: &mut Motion,
        flags: &Flags<Status>,
        cx: &mut Context<'_>,
    ) -> Vec2 {
        let course = Course { to: motion.goal.to, stops: true, limit: f32::MAX };
        let course = motion.is_under_way().then_some(course);
        let (to, has_arrived) = self.advance(at, course, helm, motion, flags, cx);
        if has_arrived {
            motion.leg = Leg::Idle;
            cx.signal::<Motion>();
        }
        to
    }

    /// Where it is after this tick, and whether it is leaving an obstacle that stands on it.
    #[inline(never)]
    fn cross_map(
        &self,
        foothold: &Foothold<'_>,
        helm: &mut Helm<'_>,
        motion: &mut Motion,
        flags: &Flags<Status>,
        cx: &mut Context<'_>,
    ) -> (Vec2, bool) {
        let at = foothold.at;
        let course = if motion.is_under_way() { foothold.navigate(motion, cx) } else { None };
        let may_stay = || foothold.is_in_the_open() || foothold.has_room();
        if !(motion.is_under_way() || may_stay() || blocks_cells(cx.template()))
            && let Some(exit) = foothold.exit(at)
        {
            let step = (foothold.layer.center(exit) - at).clamp_length_max(helm.rates.speed);
            helm.speed = 0.0;
            let to = (at + step).min(cx.world().map_size());
            return (to, to != at);
        }
        if motion.leg == Leg::Escaping {
            motion.push = [0; 2];
        }
        let (wanted, has_arrived) = self.advance(at, course, helm, motion, flags, cx);
        let (to, has_bumped) = foothold.confine(wanted, motion);
        // Wheels that are still turning towards the goal may yet get there.
        let faces_goal = || helm.heading.dot((motion.goal.to - at).normalize_or_zero()) > 0.9;
        if has_arrived && course.is_some_and(|course| course.stops) {
            motion.leg = Leg::Idle;
            cx.signal::<Motion>();
        } else if has_arrived || (has_bumped && motion.leg == Leg::Creeping && faces_goal()) {
            helm.speed = 0.0;
            foothold.stop(motion, cx);
        } else if has_bumped
            && matches!(motion.leg, Leg::Straight | Leg::Detour)
            && cx.tick().0.wrapping_add(cx.id().index()).is_multiple_of(4)
        {
            foothold.review(motion, cx);
        }
        (to, false)
    }

    /// Where this tick's step would take it, and whether its trip ends with that.
    #[inline]
    fn advance(
        &self,
        at: Vec2,
        course: Option<Course>,
        helm: &mut Helm<'_>,
        motion: &Motion,
        flags: &Flags<Status>,
        cx: &Context<'_>,
    ) -> (Vec2, bool) {
        let push = self.spacing.push(motion);
        let (step, has_arrived) = match course {
            None => (helm.coast() + push.clamp_length_max(2.0 * helm.rates.speed), false),
            Some(course) if self.is_crowded_out(course, at, push, motion, flags, cx) => {
                (helm.coast(), true)
            }
            Some(course) => {
                let limit = course.limit.min(self.pace(motion, helm.rates.speed));
                helm.steer(Course { limit, ..course }, at, push)
            }
        };
        let to = match step {
            Vec2::ZERO => at,
            _ => (at + step).clamp(Vec2::ZERO, cx.world().map_size()),
        };
        (to, has_arrived)
    }

    /// The speed that keeps it with its group, and behind those in front.
    #[inline]
    fn pace(&self, motion: &Motion, top_speed: f32) -> f32 {
        let less = |speed: f32, share: u8| speed * (1.0 - f32::from(share) / 256.0);
        let speed = match motion.march.restraint {
            0 => top_speed,
            restraint => less(self.gears.normal.usual.healthy.speed, restraint).min(top_speed),
        };
        if motion.is_piled() { speed } else { less(speed, motion.queuing) }
    }

    /// Whether it is near enough to stop for someone who stands in its way.
    #[inline]
    fn is_crowded_out(
        &self,
        course: Course,
        at: Vec2,
        push: Vec2,
        motion: &Motion,
        flags: &Flags<Status>,
        cx: &Context<'_>,
    ) -> bool {
        let (offset, crowd) = (course.to - at, motion.goal.crowd);
        let is_pressed = push.dot(offset) < 0.0 || (motion.is_cut_off && push != Vec2::ZERO);
        if !is_pressed {
            return false;
        }
        let distance = offset.length();
        let is_in_throng = crowd > 0.0 && distance <= THRONG * cx.content().scale().cell;
        let is_blocked = || self.spacing.meets_standing(at, offset, flags, cx);
        match motion.leg {
            // All who are cut off head for the same few cells.
            _ if motion.is_cut_off => is_in_throng && is_blocked(),
            Leg::Tentative | Leg::Detour | Leg::Escaping => false,
            _ if distance <= crowd => is_blocked(),
            // In a group, each has a place of its own to squeeze through to.
            _ if motion.march.company != Company::Alone => false,
            _ => {
                is_in_throng && is_blocked() && self.spacing.is_full(course.to, distance, flags, cx)
            }
        }
    }

    /// How long a standing object sleeps while it may overlap others.
    #[inline]
    fn settle(
        &self,
        is_squeezed: bool,
        motion: &mut Motion,
        at: Vec2,
        flags: &Flags<Status>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        if motion.is_piled() {
            return Sleep::For(SETTLING_PERIOD);
        }
        motion.unrest = motion.unrest.saturating_add(1);
        if motion.unrest >= PATIENCE {
            return Sleep::Forever;
        }
        if (is_squeezed && motion.unrest > 1) || motion.unrest.is_multiple_of(NUDGING_PERIOD) {
            self.spacing.nudge(at, flags, cx);
        }
        Sleep::For(SETTLING_PERIOD)
    }
}

impl On<Nudge> for Locomotion {
    fn on(&self, (): &mut (), own: LocomotionParts<'_>, _: &Nudge, cx: &mut Context<'_>) {
        // With any other count it is settling already.
        if matches!(own.motion.unrest, 0 | PATIENCE..) {
            cx.sleep(Sleep::NONE);
        }
    }
}

impl On<Retry> for Locomotion {
    fn on(&self, (): &mut (), own: LocomotionParts<'_>, _: &Retry, cx: &mut Context<'_>) {
        let LocomotionParts { motion, position: at, .. } = own;
        if !motion.is_stranded() {
            return;
        }
        let foothold = self.foothold(self.gears.current(motion), at.xy(), cx.world());
        if foothold.is_some_and(|foothold| foothold.is_hopeless(motion)) {
            cx.defer(Strand(cx.id()));
        } else {
            (motion.leg, motion.unrest) = (Leg::Fresh, 0);
            cx.signal::<Motion>();
        }
    }
}

impl On<Death> for Locomotion {
    fn on(&self, (): &mut (), own: LocomotionParts<'_>, _: &Death, _: &mut Context<'_>) {
        let LocomotionParts { motion, flags, looks, .. } = own;
        *motion = Motion::default();
        flags.remove(status::MOVING);
        looks.remove(condition::MOVING);
    }
}
