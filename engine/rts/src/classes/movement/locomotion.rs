//! The implicit module that drives an object to its goal.

use phalanx_content::Diagnostic;
use phalanx_core::math::Turn;
use phalanx_core::prelude::*;
use phalanx_core::{RelationsChanged, Surface, TemplateChanged, Terrain};

use super::blocking::Stride;
use super::headway::{Headway, StepOutcome, Unblock, conclude_step, is_caught};
use super::height::Flight;
use super::locomotor_table::{LocomotorGroup, LocomotorTable};
use super::map_position::MapPosition;
use super::route::Route;
use super::separation::Separation;
use super::steering::{Course, Steering};
use crate::map::{Map, blocks_cells};
use crate::model::{
    Flies, Goal, GroupSize, Leg, MOST_OWN_GROUNDS, Motion, Nudge, Rates, Velocity, condition,
    half_width, is_aloft, stat, status, surface,
};
use crate::paths::{PathFound, RetryPath, WaitForPath};

/// A standing object looks for overlaps this often, until it has none.
const SETTLING_PERIOD: Ticks = Ticks(4);
/// Each time that it has looked this often in vain, it wakes the one that it overlaps.
/// Between several, it does so at once.
const NUDGING_PERIOD: u8 = 3;
/// After so many looks it puts up with them, so that a crowd with too little room comes to rest.
const MOST_OVERLAP_CHECKS: u8 = 160;
/// After being woken so often it wakes nobody else, or two could take turns for ever.
const MOST_NUDGES: u8 = 40;

/// How many cells from the end of its trip a crowd that stands there may stop it.
const CROWD_CELLS: f32 = 64.0;

pub(super) struct Locomotion {
    pub(super) locomotors: LocomotorTable,
    separation: Separation,
    half_width: f32,
    /// Whether any modifier changes speeds.
    minds_speed: bool,
}

impl Locomotion {
    pub(super) const TAG: &str = "Locomotion";
}

/// Projectiles steer by their locomotors themselves.
pub(super) fn attach(setup: &mut Setup<'_>) {
    if let Some(locomotors) = LocomotorTable::of(setup).filter(|_| setup.facet::<Flies>().is_none())
    {
        setup.set_facet(locomotors.normal.usual.clone());
        locomotors.normal.movement_class.inspect(|&movement_class| setup.set_facet(movement_class));
        let (separation, half_width) = (
            Separation::of(setup, locomotors.normal.usual.healthy.speed),
            half_width(setup.geometry()),
        );
        setup.attach(
            Locomotion::TAG,
            Locomotion { locomotors, separation, half_width, minds_speed: false },
        );
    }
}

#[derive(Parts)]
pub(super) struct LocomotionParts<'a> {
    motion: &'a mut Motion,
    headway: &'a mut Headway,
    position: &'a mut Position,
    heading: &'a mut Heading,
    flags: &'a mut Flags<Status>,
    looks: &'a mut Flags<Condition>,
    health: Option<&'a Health>,
    velocity: Option<&'a mut Velocity>,
}

impl Module for Locomotion {
    type State = Route;
    type Own<'a> = LocomotionParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.wake_on::<Motion>();
        setup.add_flag(status::PROPELLED);
        self.minds_speed = setup.wake_on_stat(stat::SPEED);
        let first_unusable =
            Id::<Surface>::from_index(surface::KEYWORDS.end() + MOST_OWN_GROUNDS as u32);
        if let Some(surface) = self.locomotors.surfaces().find(|&each| each >= first_unusable) {
            let message = format!(
                "`{}` crosses `{}`, which is beyond the limit of {MOST_OWN_GROUNDS} surfaces of a game's own",
                setup.name(),
                setup.name_of(surface)
            );
            setup.diagnose(Diagnostic::error(message));
        }
    }
}

impl Update for Locomotion {
    const STAGE: Stage = Stage::Physics;

    #[inline]
    fn update(&self, route: &mut Route, own: LocomotionParts<'_>, cx: &mut Context<'_>) -> Sleep {
        let LocomotionParts {
            motion,
            headway,
            position: at,
            heading,
            flags,
            looks,
            health,
            mut velocity,
        } = own;
        let (world, from, group) = (cx.world(), at.0, self.locomotors.current(motion));
        let terrain = world.find::<dyn Terrain>();
        let drive = group.drive(terrain, at.xy());
        let modified = (self.minds_speed
            && world.may_be_modified(stat::SPEED)
            && flags.has(status::MODIFIED))
        .then(|| {
            drive.rates(health).modified(cx.stats().adjustment(stat::SPEED), cx.content().scale())
        });
        let rates = modified.as_ref().unwrap_or(drive.rates(health));
        let is_leaping = drive.has_height_rule
            && !drive.locomotor.stick_to_ground
            && drive.locomotor.preferred_height == 0.0
            && drive.locomotor.allow_airborne_motive_force != Some(true)
            && is_aloft(world, from);
        let adrift =
            is_leaping.then(|| Rates { acceleration: 0.0, turn: Turn::new(0.0), ..*rates });
        let rates = adrift.as_ref().unwrap_or(rates);
        if flags.has(status::HELD) || rates.haste == 0.0 {
            (motion.speed, motion.push) = (0.0, [0; 2]);
            motion.reconsider();
            flags.remove(status::MOVING);
            flags.remove(status::SETTLING);
            looks.remove(condition::MOVING);
            velocity.into_iter().for_each(|velocity| velocity.0 = Vec3::ZERO);
            return Sleep::Forever;
        }
        let was_under_way = motion.is_under_way();
        let gives_up = was_under_way && Headway::is_due(motion, cx) && {
            let (pace, cell) = (self.march_speed(motion, rates), cx.content().scale().cell);
            headway.is_hopeless(motion, at.xy() / cell, pace / cell)
        };
        let looks_round = (motion.speed == 0.0 && !was_under_way)
            || self.separation.is_due(cx.tick(), motion, headway.is_near_blocker, rates.speed);
        let touching = looks_round.then(|| {
            let touch = self.separation.update_push(motion, at.xy(), heading.0, flags, cx);
            headway.is_near_blocker |= touch.meets_blocker;
            headway.is_held_up = touch.is_held_up;
            if touch.meets_standing && motion.goal.crowd >= Goal::ANY_CROWD {
                self.stop_chase(group, at.xy(), motion, cx);
            }
            touch.count
        });

        let mut steering = Steering { drive, rates, heading: &mut heading.0, speed: motion.speed };
        let (to, is_evicted) = match terrain.and_then(|_| self.map_position(group, at.xy(), cx)) {
            Some(map_position) => {
                self.cross_map(&map_position, &mut steering, motion, route, flags, cx)
            }
            None => (self.cross_open_ground(at.xy(), &mut steering, motion, flags, cx), false),
        };
        motion.speed = steering.speed;
        let mut outcome = if gives_up { StepOutcome::Blocked } else { StepOutcome::To(to) };
        if self.separation.blocking.is_wary(headway) && to != at.xy() && !(is_evicted || gives_up) {
            let push = self.separation.push(motion);
            let stride = Stride { from: at.xy(), to, heading: heading.0, push, motion, flags };
            outcome = self.separation.blocking.pass(&stride, headway, cx);
        }
        if was_under_way {
            conclude_step(&outcome, motion, headway, flags, cx);
        } else if motion.leg != Leg::Short {
            // Its trip may have been called off.
            flags.remove(status::BLOCKED);
            (headway.detour, headway.side) = (0, 0);
        }
        let to = if let StepOutcome::To(to) = outcome { to } else { at.xy() };

        let ground = terrain.map_or(0.0, |terrain| group.surface(terrain, to));
        let flight = Flight { drive, rates, at: to.extend(from.z), surface: ground };
        let (height, climbing) = flight.height(velocity.as_deref_mut().map(|it| &mut it.0.z), cx);
        at.0 = to.extend(height);
        if climbing
            && was_under_way
            && motion.leg == Leg::Idle
            && drive.locomotor.arrives_at_height
            && (height - from.z).abs() > 0.0
        {
            motion.leg = Leg::Fresh;
        }
        let moving = motion.speed > 0.0 || motion.is_under_way();
        let airborne =
            drive.locomotor.airborne_targeting_height.is_some_and(|limit| at.0.z - ground > limit);
        flags.remove(status::SETTLING);
        flags.set(status::MOVING, moving);
        flags.set(status::AIRBORNE_TARGET, airborne);
        looks.set(condition::MOVING, moving);
        if let Some(velocity) = velocity {
            velocity.0 = (heading.0 * motion.speed).extend(velocity.0.z);
        }
        if moving || climbing || is_evicted {
            return Sleep::NONE;
        }
        if touching == Some(0) && to == from.truncate() {
            motion.overlap_checks = 0;
            return Sleep::Forever;
        }
        let is_squeezed = (headway.nudges < MOST_NUDGES).then_some(touching > Some(1));
        self.settle(is_squeezed, motion, [from.truncate(), to], flags, cx)
    }
}

impl Locomotion {
    #[inline]
    fn map_position<'a>(
        &self,
        group: &LocomotorGroup,
        at: Vec2,
        cx: &Context<'a>,
    ) -> Option<MapPosition<'a>> {
        MapPosition::new(cx, group.movement_class?, self.half_width, at)
    }

    /// Where it is after this tick, with nothing in its way but other units.
    #[inline]
    fn cross_open_ground(
        &self,
        at: Vec2,
        steering: &mut Steering<'_>,
        motion: &mut Motion,
        flags: &Flags<Status>,
        cx: &mut Context<'_>,
    ) -> Vec2 {
        let course = Course { to: motion.goal.to, stops: true, limit: f32::MAX };
        let course = motion.is_under_way().then_some(course);
        let (to, has_arrived) = self.advance(at, course, steering, motion, flags, cx);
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
        map_position: &MapPosition<'_>,
        steering: &mut Steering<'_>,
        motion: &mut Motion,
        route: &mut Route,
        flags: &Flags<Status>,
        cx: &mut Context<'_>,
    ) -> (Vec2, bool) {
        let at = map_position.at;
        let course = if motion.is_under_way() {
            map_position.navigate(motion, route, cx)
        } else {
            route.clear();
            None
        };
        let may_stay = || map_position.is_in_the_open() || map_position.has_room();
        if !(motion.is_under_way() || may_stay() || blocks_cells(cx.template()))
            && let Some(exit) = map_position.exit(at)
        {
            let step =
                (map_position.layer.center(exit) - at).clamp_length_max(steering.rates.speed);
            steering.speed = 0.0;
            let to = (at + step).min(cx.world().map_size());
            return (to, to != at);
        }
        if motion.leg == Leg::Escaping {
            motion.push = [0; 2];
        }
        let (wanted, has_arrived) = self.advance(at, course, steering, motion, flags, cx);
        let (to, has_bumped) = map_position.confine(wanted, motion);
        // Wheels that are still turning towards the goal may yet get there.
        let faces_goal = || steering.heading.dot((motion.goal.to - at).normalize_or_zero()) > 0.9;
        if has_arrived && course.is_some_and(|course| course.stops) {
            motion.leg = Leg::Idle;
            cx.signal::<Motion>();
        } else if has_arrived || (has_bumped && motion.leg == Leg::Creeping && faces_goal()) {
            steering.speed = 0.0;
            map_position.stop(motion, cx);
        } else if has_bumped
            && matches!(motion.leg, Leg::Straight | Leg::Detour)
            && (is_caught(motion) || cx.tick().0.wrapping_add(cx.id().index()).is_multiple_of(4))
        {
            map_position.check_sight(motion, route, cx);
        }
        (to, false)
    }

    /// Where this tick's step would take it, and whether its trip ends with that.
    #[inline]
    fn advance(
        &self,
        at: Vec2,
        course: Option<Course>,
        steering: &mut Steering<'_>,
        motion: &Motion,
        flags: &Flags<Status>,
        cx: &Context<'_>,
    ) -> (Vec2, bool) {
        let push = self.separation.push(motion);
        let (step, has_arrived) = match course {
            None => (steering.coast() + push.clamp_length_max(2.0 * steering.rates.speed), false),
            Some(course) if self.is_crowded_out(course, at, push, motion, flags, cx) => {
                (steering.coast(), true)
            }
            Some(course) => {
                let pace = self.march_speed(motion, steering.rates);
                let queuing = if motion.is_piled() { pace } else { less(pace, motion.queuing) };
                steering.steer(
                    Course { limit: course.limit.min(queuing), ..course },
                    at,
                    push,
                    pace,
                )
            }
        };
        let to = match step {
            Vec2::ZERO => at,
            _ => (at + step).clamp(Vec2::ZERO, cx.world().map_size()),
        };
        (to, has_arrived)
    }

    /// Ends a chase behind someone who stands. On a map, it first hears whether it is cut off.
    #[cold]
    fn stop_chase(
        &self,
        group: &LocomotorGroup,
        at: Vec2,
        motion: &mut Motion,
        cx: &mut Context<'_>,
    ) {
        let has_way = matches!(motion.leg, Leg::Straight | Leg::Detour | Leg::Creeping);
        if has_way || (motion.is_under_way() && self.map_position(group, at, cx).is_none()) {
            (motion.leg, motion.speed) = (Leg::Idle, 0.0);
            cx.signal::<Motion>();
        }
    }

    /// The speed that keeps it with its group.
    #[inline]
    fn march_speed(&self, motion: &Motion, rates: &Rates) -> f32 {
        match motion.march.slowdown {
            0 => rates.speed,
            slowdown => less(self.locomotors.normal.usual.healthy.speed * rates.haste, slowdown)
                .min(rates.speed),
        }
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
        if !is_pressed || crowd >= Goal::ANY_CROWD {
            return false;
        }
        let distance = offset.length();
        let is_in_crowd = crowd > 0.0 && distance <= CROWD_CELLS * cx.content().scale().cell;
        let is_blocked = || self.separation.meets_standing(at, offset, flags, cx);
        match motion.leg {
            // All who are cut off head for the same few cells.
            _ if motion.is_cut_off => is_in_crowd && is_blocked(),
            Leg::Tentative | Leg::Detour | Leg::Escaping => false,
            _ if distance <= crowd => is_blocked(),
            // In a group, each has a place of its own to squeeze through to.
            _ if motion.march.group_size != GroupSize::Alone => false,
            _ => {
                is_in_crowd
                    && is_blocked()
                    && self.separation.is_full(course.to, distance, flags, cx)
            }
        }
    }

    /// How long a standing object sleeps while it may overlap others. `is_squeezed` is `None` if it
    /// must wake nobody.
    #[inline]
    fn settle(
        &self,
        is_squeezed: Option<bool>,
        motion: &mut Motion,
        [from, at]: [Vec2; 2],
        flags: &mut Flags<Status>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        // A pile gets longer, while it is spreading.
        let spreads = || at.distance(from) > 0.01 * cx.content().scale().cell;
        if motion.is_piled() && spreads() && !(cx.tick().0 / SETTLING_PERIOD.0).is_multiple_of(8) {
            return Sleep::For(SETTLING_PERIOD);
        }
        motion.overlap_checks = motion.overlap_checks.saturating_add(1);
        if motion.overlap_checks >= MOST_OVERLAP_CHECKS {
            return Sleep::Forever;
        }
        flags.insert(status::SETTLING);
        let checks = motion.overlap_checks;
        if is_squeezed.is_some_and(|it| (it && checks > 1) || checks.is_multiple_of(NUDGING_PERIOD))
        {
            self.separation.nudge(at, flags, cx);
        }
        Sleep::For(SETTLING_PERIOD)
    }
}

/// A speed, less so many 256ths of it.
#[inline]
fn less(speed: f32, share: u8) -> f32 {
    speed * (1.0 - f32::from(share) / 256.0)
}

impl On<Unblock> for Locomotion {
    fn on(&self, _: &mut Route, own: LocomotionParts<'_>, given_up: &Unblock, _: &mut Context<'_>) {
        if own.motion.goal.to == given_up.0 {
            own.flags.remove(status::BLOCKED);
        }
    }
}

impl On<Nudge> for Locomotion {
    fn on(&self, _: &mut Route, own: LocomotionParts<'_>, _: &Nudge, cx: &mut Context<'_>) {
        // With any other count it is settling already.
        if matches!(own.motion.overlap_checks, 0 | MOST_OVERLAP_CHECKS..) {
            own.headway.nudges = own.headway.nudges.saturating_add(1);
            cx.sleep(Sleep::NONE);
        }
    }
}

impl On<PathFound> for Locomotion {
    fn on(
        &self,
        route: &mut Route,
        own: LocomotionParts<'_>,
        found: &PathFound,
        cx: &mut Context<'_>,
    ) {
        let LocomotionParts { motion, position: at, .. } = own;
        route.is_pending = false;
        if let Some(map_position) = self.map_position(self.locomotors.current(motion), at.xy(), cx)
        {
            map_position.take(found, motion, route);
        }
    }
}

impl On<RetryPath> for Locomotion {
    fn on(&self, _: &mut Route, own: LocomotionParts<'_>, _: &RetryPath, cx: &mut Context<'_>) {
        let LocomotionParts { motion, position: at, .. } = own;
        if !motion.is_stranded() {
            return;
        }
        let map_position = self.map_position(self.locomotors.current(motion), at.xy(), cx);
        if map_position.is_some_and(|map_position| map_position.is_still_cut_off(motion)) {
            cx.defer(WaitForPath(cx.id()));
        } else {
            (motion.leg, motion.overlap_checks) = (Leg::Fresh, 0);
            cx.signal::<Motion>();
        }
    }
}

impl On<TemplateChanged> for Locomotion {
    fn on(&self, _: &mut Route, _: LocomotionParts<'_>, _: &TemplateChanged, cx: &mut Context<'_>) {
        cx.sleep(Sleep::NONE);
    }
}

/// Other gates may be open to it now.
impl On<RelationsChanged> for Locomotion {
    fn on(
        &self,
        _: &mut Route,
        own: LocomotionParts<'_>,
        change: &RelationsChanged,
        cx: &mut Context<'_>,
    ) {
        if change.team == cx.team() && cx.world().module().is_some_and(Map::has_gates) {
            own.motion.reconsider();
            cx.signal::<Motion>();
        }
    }
}

impl On<Death> for Locomotion {
    fn on(&self, route: &mut Route, own: LocomotionParts<'_>, _: &Death, _: &mut Context<'_>) {
        let LocomotionParts { motion, flags, looks, .. } = own;
        *motion = Motion::default();
        route.clear();
        flags.remove(status::MOVING);
        flags.remove(status::SETTLING);
        looks.remove(condition::MOVING);
    }
}
