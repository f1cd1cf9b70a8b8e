//! `DumbProjectileBehavior`.

use phalanx_core::prelude::*;
use phalanx_core::units::{PerSecond, Percent};

use crate::model::{Flies, GarrisonKill, Launch, Shot, Weapon, death_type, status};

/// Flies a shell along a cubic curve, at its weapon's speed.
#[derive(Params)]
#[params(unused = "TumbleRandomly OrientToFlightPath")]
pub(super) struct DumbProjectileBehavior {
    /// The height of the curve's first inner point, above its higher end.
    #[param(range = -1e6..=1e6)]
    first_height: f32,
    /// The height of the second.
    #[param(range = -1e6..=1e6)]
    second_height: f32,
    /// How far along the first inner point is.
    #[param(via = Percent, range = -1e6..=1e6)]
    first_percent_indent: f32,
    /// How far along the second is.
    #[param(via = Percent, range = -1e6..=1e6)]
    second_percent_indent: f32,
    /// How fast the curve's end follows the victim.
    #[param(via = PerSecond)]
    flight_path_adjust_dist_per_second: f32,
    /// It detonates after this long, wherever it is. The default is 10 seconds.
    max_lifespan: Option<Ticks>,
    /// Whether it dies as it detonates, instead of being removed.
    detonate_calls_kill: bool,
    #[param(flatten)]
    garrison_kill: GarrisonKill,
}

#[derive(State, Clone)]
pub(super) struct Flight {
    shot: Shot,
    victim: Option<ObjectId>,
    from: Vec3,
    to: Vec3,
    step: u32,
    steps: u32,
}

impl DumbProjectileBehavior {
    #[inline]
    fn point(&self, from: Vec3, to: Vec3, share: f32) -> Vec3 {
        let base = if from.z > to.z { from.z } else { to.z };
        let inner = |indent: f32, height: f32| (from + (to - from) * indent).with_z(base + height);
        let first = inner(self.first_percent_indent, self.first_height);
        let second = inner(self.second_percent_indent, self.second_height);
        let rest = 1.0 - share;
        from * (rest * rest * rest)
            + (first * rest + second * share) * (3.0 * rest * share)
            + to * (share * share * share)
    }

    fn length(&self, from: Vec3, to: Vec3) -> f32 {
        let points = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]
            .map(|eighths| self.point(from, to, eighths / 8.0));
        points
            .into_iter()
            .fold((0.0, from), |(length, last), point| (length + last.distance(point), point))
            .0
    }
}

fn speed(weapon: &Weapon, distance: f32) -> f32 {
    let spread = weapon.attack_range - weapon.minimum_attack_range;
    if !weapon.scale_weapon_speed || spread <= 0.0 {
        return weapon.weapon_speed;
    }
    let share = ((distance - weapon.minimum_attack_range) / spread).clamp(0.0, 1.0);
    weapon.min_weapon_speed + (weapon.weapon_speed - weapon.min_weapon_speed) * share
}

impl Module for DumbProjectileBehavior {
    type State = Option<Flight>;
    type Own<'a> = (&'a mut Position, &'a Heading);

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(Flies);
        setup.add_flag(status::PROPELLED);
        self.max_lifespan.get_or_insert(setup.scale().milliseconds(10_000));
    }
}

impl On<Launch> for DumbProjectileBehavior {
    fn on(
        &self,
        flight: &mut Option<Flight>,
        (at, _): Self::Own<'_>,
        launch: &Launch,
        cx: &mut Context<'_>,
    ) {
        let (from, Launch { shot, victim, target: to, .. }) = (at.0, *launch);
        let weapon = cx.content().definition(shot.weapon);
        let speed = weapon.map_or(0.0, |weapon| speed(weapon, (to - from).truncate().length()));
        let steps = if speed > 0.0 { (self.length(from, to) / speed).ceil() as u32 } else { 1 };
        *flight = Some(Flight { shot, victim, from, to, step: 0, steps: steps.max(1) });
        cx.sleep(Sleep::NONE);
    }
}

impl Update for DumbProjectileBehavior {
    const STAGE: Stage = Stage::Physics;
    const STARTS_ASLEEP: bool = true;
    const WHILE_DISABLED: bool = true;

    #[inline]
    fn update(
        &self,
        state: &mut Option<Flight>,
        (at, heading): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let Some(flight) = state else { return Sleep::Forever };
        let chase = self.flight_path_adjust_dist_per_second;
        if let Some(victim) =
            flight.victim.filter(|_| chase > 0.0).and_then(|id| cx.world().object(id))
        {
            flight.to += (victim.center() - flight.to).clamp_length_max(chase);
        }
        flight.step += 1;
        let from = at.0;
        at.0 = self.point(flight.from, flight.to, flight.step as f32 / flight.steps as f32);

        let is_over = flight.step >= flight.steps
            || self.max_lifespan.is_some_and(|most| flight.step >= most.0);
        let weapon = cx.content().definition(flight.shot.weapon);
        match weapon.and_then(|weapon| flight.shot.obstruction(weapon, [from, at.0], is_over, cx)) {
            Some(point) => at.0 = point,
            None if !is_over => return Sleep::NONE,
            None => {}
        }
        flight.shot.strike(&self.garrison_kill, at.0, heading.0, cx);
        *state = None;
        if self.detonate_calls_kill {
            cx.send(cx.id(), Hit::kill().dying(death_type::DETONATED));
        } else {
            cx.remove();
        }
        Sleep::Forever
    }
}
