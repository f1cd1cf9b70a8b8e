//! `NeutronMissileUpdate`.

use phalanx_core::prelude::*;

use crate::model::{Flies, Launch, death_type, status};

/// Flies a missile straight up, across to above its target and down, and then kills it as
/// DETONATED. Its DIE modules do the damage.
#[derive(Params)]
#[params(unused = "MaxTurnRate SpecialAccelFactor SpecialSpeedTime SpecialSpeedHeight IgnitionFX")]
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
}

#[derive(State, Clone, Default)]
pub(super) struct Course {
    /// The next one is last.
    waypoints: Vec<Vec3>,
    speed: f32,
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
        let top = at.0 + up(self.distance_to_travel_before_turning);
        course.waypoints =
            vec![launch.target, launch.target + up(self.target_from_directly_above), top];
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
        course.speed = course.speed * (1.0 - self.forward_damping) + self.relative_speed;
        heading.0 = (next - at.0).truncate().normalize_or(heading.0);
        at.0 = at.0.move_towards(next, course.speed);
        if at.0 == next {
            course.waypoints.pop();
        }
        Sleep::NONE
    }
}
