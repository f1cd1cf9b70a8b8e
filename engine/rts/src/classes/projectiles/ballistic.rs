//! `NeutronMissileUpdate`.

use std::f32::consts::PI;

use phalanx_core::math::Turn;
use phalanx_core::prelude::*;
use phalanx_core::units::DegreesPerSecond;

use super::missile::turn;
use crate::model::{Flies, Launch, death_type, status};

/// Flies a missile straight up, across to above its target and down, and then kills it as
/// DETONATED. Its DIE modules do the damage.
#[derive(Params)]
#[params(unused = "IgnitionFX")]
#[params(unused = "SpecialJitterDistance DeliveryDecal DeliveryDecalRadius")]
pub(super) struct NeutronMissileUpdate {
    /// How far it rises.
    #[param(range = 0.0..=1e6)]
    distance_to_travel_before_turning: f32,
    /// From how high it comes down.
    #[param(range = 0.0..=1e6)]
    target_from_directly_above: f32,
    /// The distance a tick that its speed gains in each tick.
    #[param(default = 1.0, range = 0.01..=1e6)]
    relative_speed: f32,
    /// The share of its speed that it loses in each tick.
    #[param(range = 0.0..=1.0)]
    forward_damping: f32,
    /// Played as it starts.
    #[param(key = "LaunchFX")]
    launch_effect: Option<Id<Cue>>,
    /// For how long it only rises, ever faster.
    special_speed_time: Ticks,
    /// How far it rises in that time.
    #[param(range = 0.0..=1e6)]
    special_speed_height: f32,
    /// What that is multiplied by.
    #[param(default = 1.0, range = 0.0..=1e3)]
    special_accel_factor: f32,
    /// How fast it turns. The default is endless.
    #[param(via = DegreesPerSecond, range = 0.0..)]
    max_turn_rate: f32,
}

#[derive(State, Clone, Default)]
pub(super) struct Course {
    /// The next one is last.
    waypoints: Vec<Vec3>,
    speed: f32,
    direction: Vec3,
    /// How many ticks of rising are left.
    rising: u32,
}

impl Module for NeutronMissileUpdate {
    type State = Course;
    type Own<'a> = (&'a mut Position, &'a mut Heading);

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(Flies);
        setup.add_flag(status::PROPELLED);
    }
}

impl On<Launch> for NeutronMissileUpdate {
    fn on(
        &self,
        course: &mut Course,
        (at, _): Self::Own<'_>,
        launch: &Launch,
        cx: &mut Context<'_>,
    ) {
        let up = |height: f32| Vec3::Z * height;
        let lift = if self.special_speed_time > Ticks(0) {
            self.special_speed_height * self.special_accel_factor
        } else {
            0.0
        };
        let top = at.0 + up(self.distance_to_travel_before_turning.max(lift));
        course.waypoints =
            vec![launch.target, launch.target + up(self.target_from_directly_above), top];
        (course.direction, course.rising) = (Vec3::Z, self.special_speed_time.0);
        cx.play(self.launch_effect);
        cx.sleep(Sleep::NONE);
    }
}

impl Update for NeutronMissileUpdate {
    const STAGE: Stage = Stage::Physics;
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        course: &mut Course,
        (at, heading): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let Some(&next) = course.waypoints.last() else {
            cx.send(cx.id(), Hit::kill().dying(death_type::DETONATED));
            return Sleep::Forever;
        };
        if let Some(left) = course.rising.checked_sub(1) {
            let share = |left: u32| 1.0 - left as f32 / self.special_speed_time.0.max(1) as f32;
            let (before, after) = (share(course.rising), share(left));
            course.speed = (after * after - before * before)
                * self.special_speed_height
                * self.special_accel_factor;
            (at.0.z, course.rising) = (at.0.z + course.speed, left);
            course.waypoints.pop_if(|top| left == 0 && top.z <= at.0.z + 1e-2);
            return Sleep::NONE;
        }
        course.speed = course.speed * (1.0 - self.forward_damping) + self.relative_speed;
        let (offset, rate) =
            (next - at.0, if self.max_turn_rate > 0.0 { self.max_turn_rate } else { PI });
        let wanted = offset.normalize_or(course.direction);
        course.direction = turn(Turn::new(rate), course.direction.normalize_or(wanted), wanted);
        heading.0 = course.direction.truncate().normalize_or(heading.0);
        // Within its own turn it would only circle the point, so there it goes straight.
        let is_near = offset.length() <= course.speed * (2.0 / rate).max(1.0);
        at.0 = if is_near {
            at.0.move_towards(next, course.speed)
        } else {
            at.0 + course.direction * course.speed
        };
        course.waypoints.pop_if(|next| *next == at.0);
        Sleep::NONE
    }
}
