//! `MissileAIUpdate`.

use phalanx_core::math::Turn;
use phalanx_core::prelude::*;
use phalanx_core::units::PerSecond;

use super::countermeasures::{Decoyed, Incoming};
use crate::model::{
    DisabledChanged, Drive, Flies, GameData, GarrisonKill, Launch, Shot, Weapon, death_type,
    ground_on_way, kind, status,
};

/// Flies a missile by its own locomotor.
#[derive(Params)]
#[params(unused = "AutoAcquireEnemiesWhenIdle MoodAttackCheckRate ForbidPlayerCommands")]
#[params(unused = "Turret AltTurret TurretsLinked")]
pub(super) struct MissileAIUpdate {
    /// Whether it follows its victim, instead of flying to where that was.
    #[param(default = true)]
    try_to_follow_target: bool,
    /// Its speed as it leaves the barrel.
    #[param(via = PerSecond, range = 0.0..=1e6)]
    initial_velocity: f32,
    /// How long it drifts, harmless, before its motor starts.
    ignition_delay: Ticks,
    /// Played as its motor starts.
    #[param(key = "IgnitionFX")]
    ignition_effect: Option<Id<Cue>>,
    /// How long the motor runs. At 0 it runs for two minutes, in case it cannot catch its victim.
    fuel_lifetime: Ticks,
    /// Whether it explodes when the motor stops, instead of falling.
    detonate_on_no_fuel: bool,
    /// How far it flies before it can turn.
    distance_to_travel_before_turning: f32,
    /// Until this near, it keeps to its locomotor's height.
    distance_to_target_before_diving: f32,
    /// From this near, it turns without limit. Half of it counts for a fixed point.
    #[param(default = 75.0)]
    distance_to_target_for_lock: f32,
    /// How long it lingers after detonating. The default is a tenth of a second.
    kill_self_delay: Option<Ticks>,
    /// Whether it then dies, instead of being removed.
    detonate_calls_kill: bool,
    /// Whether it starts at its weapon's `WeaponSpeed`, and never goes faster.
    use_weapon_speed: bool,
    /// Once it is subdued, it flies to a point on the ground this near to its goal, along each axis.
    #[param(default = 75.0, range = 0.0..=1e6)]
    distance_scatter_when_jammed: f32,
    #[param(flatten)]
    garrison_kill: GarrisonKill,
    #[param(skip)]
    drive: Option<Drive>,
    #[param(skip)]
    gravity: f32,
}

#[derive(State, Clone, Default)]
pub(super) enum Phase {
    #[default]
    Unfired,
    Flying(Flight),
    Spent,
}

#[derive(State, Clone)]
pub(super) struct Flight {
    shot: Shot,
    victim: Option<ObjectId>,
    target: Vec3,
    direction: Vec3,
    speed: f32,
    travelled: f32,
    ignites_at: Tick,
    locked: bool,
    /// Whether flares have made it harmless.
    decoyed: bool,
    is_jammed: bool,
}

enum FlightOutcome {
    FliesOn,
    Detonates,
    Vanishes,
}

impl MissileAIUpdate {
    #[inline]
    fn fly(
        &self,
        flight: &mut Flight,
        weapon: &Weapon,
        at: &mut Vec3,
        cx: &mut Context<'_>,
    ) -> FlightOutcome {
        let (world, now, from) = (cx.world(), cx.tick(), *at);
        if let Some(id) = flight.victim {
            let Some(victim) = world.object(id) else { return FlightOutcome::Vanishes };
            flight.target = victim.center();
        }
        if now < flight.ignites_at {
            *at += flight.direction * flight.speed;
            return FlightOutcome::FliesOn;
        }
        if now == flight.ignites_at {
            cx.play(self.ignition_effect);
        }
        if now.since(flight.ignites_at) < self.fuel_lifetime {
            self.accelerate(flight, weapon);
            if self.steer(flight, *at, world) {
                let struck = flight.shot.obstruction(weapon, [from, flight.target], true, cx);
                *at = struck.unwrap_or(flight.target);
                return FlightOutcome::Detonates;
            }
        } else if self.detonate_on_no_fuel {
            return FlightOutcome::Detonates;
        } else if flight.locked || self.gravity >= 0.0 {
            return FlightOutcome::Vanishes;
        } else {
            let velocity = flight.direction * flight.speed + Vec3::Z * self.gravity;
            (flight.direction, flight.speed) =
                (velocity.normalize_or(Vec3::NEG_Z), velocity.length());
        }
        *at += flight.direction * flight.speed;
        flight.travelled += flight.speed;

        let depth = cx.template().radius();
        let crash = if flight.locked { None } else { ground_on_way(world, from, *at, depth) };
        let end = crash.unwrap_or(*at);
        match flight.shot.obstruction(weapon, [from, end], false, cx).or(crash) {
            Some(point) => {
                *at = point;
                FlightOutcome::Detonates
            }
            None => FlightOutcome::FliesOn,
        }
    }

    #[inline]
    fn accelerate(&self, flight: &mut Flight, weapon: &Weapon) {
        flight.speed = match &self.drive {
            Some(drive) => (flight.speed + drive.healthy.acceleration).min(drive.healthy.speed),
            None if flight.speed > 0.0 => flight.speed,
            None if weapon.weapon_speed > 0.0 => weapon.weapon_speed.min(1e6),
            None => 1e6,
        };
        if self.use_weapon_speed && weapon.weapon_speed > 0.0 {
            flight.speed = flight.speed.min(weapon.weapon_speed);
        }
    }

    /// Turns, and tells whether the target is within this tick's travel.
    #[inline]
    fn steer(&self, flight: &mut Flight, at: Vec3, world: View<'_>) -> bool {
        let mut offset = flight.target - at;
        if offset.length_squared() <= flight.speed * flight.speed {
            return true;
        }
        let across = offset.truncate().length();
        let lock =
            self.distance_to_target_for_lock * if flight.victim.is_some() { 1.0 } else { 0.5 };
        flight.locked |= across <= lock;
        match &self.drive {
            Some(drive) if drive.healthy.turn_angle <= f32::MIN_POSITIVE => flight.locked = false,
            Some(_)
                if !flight.locked && flight.travelled < self.distance_to_travel_before_turning => {}
            Some(drive) if !flight.locked => {
                if drive.cruise_height > 0.0 && across > self.distance_to_target_before_diving {
                    offset.z = world.height(at.truncate()) + drive.cruise_height - at.z;
                }
                flight.direction = turn(
                    drive.healthy.turn,
                    flight.direction,
                    offset.normalize_or(flight.direction),
                );
            }
            _ => flight.direction = offset.normalize_or(flight.direction),
        }
        false
    }
}

/// Turns one unit vector towards another, in the plane of the two.
#[inline]
pub(super) fn turn(limit: Turn, from: Vec3, to: Vec3) -> Vec3 {
    let along = from.dot(to);
    let aside = to - from * along;
    let turned = limit.towards(Vec2::X, Vec2::new(along, aside.length()));
    (from * turned.x + aside.normalize_or(Vec3::Z) * turned.y).normalize_or(to)
}

impl Module for MissileAIUpdate {
    type State = Phase;
    type Own<'a> = (&'a mut Position, &'a mut Heading, &'a mut Flags<Status>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(Flies);
        setup.add_flag(status::PROPELLED);
        let scale = setup.scale();
        (self.drive, self.gravity) =
            (Drive::of(setup), setup.globals::<GameData>().gravity(scale).max(-1e4));
        self.kill_self_delay.get_or_insert(scale.milliseconds(100));
        if self.fuel_lifetime == Ticks(0) {
            self.fuel_lifetime = scale.milliseconds(120_000);
        }
    }
}

impl On<Launch> for MissileAIUpdate {
    fn on(&self, phase: &mut Phase, _: Self::Own<'_>, launch: &Launch, cx: &mut Context<'_>) {
        let Launch { shot, victim, target, direction } = *launch;
        // Logic knows no launch rails, so a cruising missile that starts from rest is taken to
        // stand upright.
        let cruises = self.drive.as_ref().is_some_and(|drive| drive.cruise_height > 0.0);
        let stands = cruises && self.initial_velocity == 0.0 && direction.z <= 0.0;
        let weapon = cx.content().definition(shot.weapon).filter(|_| self.use_weapon_speed);
        *phase = Phase::Flying(Flight {
            shot,
            victim: victim.filter(|_| self.try_to_follow_target),
            target,
            direction: if stands { Vec3::Z } else { direction },
            speed: weapon.map_or(self.initial_velocity, |it| it.weapon_speed.min(1e6)),
            travelled: 0.0,
            ignites_at: cx.tick() + self.ignition_delay.max(Ticks(1)),
            locked: false,
            decoyed: false,
            is_jammed: false,
        });
        let is_small =
            cx.template().part::<Flags<Kind>>().is_some_and(|it| it.has(kind::SMALL_MISSILE));
        if let Some(victim) = victim.filter(|_| is_small) {
            cx.send(victim, Incoming(cx.id()));
        }
        cx.sleep(Sleep::NONE);
    }
}

impl On<Decoyed> for MissileAIUpdate {
    fn on(&self, phase: &mut Phase, _: Self::Own<'_>, flare: &Decoyed, _: &mut Context<'_>) {
        if let Phase::Flying(flight) = phase {
            (flight.victim, flight.target, flight.decoyed) = (None, flare.0, true);
        }
    }
}

impl On<DisabledChanged> for MissileAIUpdate {
    fn on(
        &self,
        phase: &mut Phase,
        (.., flags): Self::Own<'_>,
        _: &DisabledChanged,
        cx: &mut Context<'_>,
    ) {
        if let Phase::Flying(flight) = phase
            && flags.has(status::SUBDUED)
            && !std::mem::replace(&mut flight.is_jammed, true)
        {
            let (mut random, most) = (cx.random(), self.distance_scatter_when_jammed);
            let to = flight.target.truncate()
                + Vec2::from([(); 2].map(|()| random.between(-most, most).round()));
            (flight.victim, flight.target, flight.locked) =
                (None, to.extend(cx.world().height(to)), false);
        }
    }
}

impl Update for MissileAIUpdate {
    const STAGE: Stage = Stage::Physics;
    const STARTS_ASLEEP: bool = true;
    const WHILE_DISABLED: bool = true;

    #[inline]
    fn will_look_at(&self, phase: &Phase, _: Self::Own<'_>) -> Option<ObjectId> {
        if let Phase::Flying(flight) = phase { flight.victim } else { None }
    }

    #[inline]
    fn update(
        &self,
        phase: &mut Phase,
        (at, heading, flags): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let mut dies = self.detonate_calls_kill;
        if let Phase::Flying(flight) = phase {
            let Some(weapon) = cx.content().definition(flight.shot.weapon) else {
                return Sleep::Forever;
            };
            let outcome = match self.fly(flight, weapon, &mut at.0, cx) {
                FlightOutcome::Detonates if flight.decoyed => FlightOutcome::Vanishes,
                outcome => outcome,
            };
            heading.0 = flight.direction.truncate().normalize_or(heading.0);
            match outcome {
                FlightOutcome::FliesOn => return Sleep::NONE,
                FlightOutcome::Detonates => {
                    flight.shot.strike(&self.garrison_kill, at.0, heading.0, cx)
                }
                FlightOutcome::Vanishes => dies = false,
            }
            *phase = Phase::Spent;
            // It lingers where the next shots will land, and must not count as their kill.
            flags.insert(status::INVULNERABLE);
            match outcome {
                FlightOutcome::Detonates if weapon.missile_calls_on_die => dies = true,
                FlightOutcome::Detonates => {
                    return Sleep::For(self.kill_self_delay.unwrap_or_default());
                }
                _ => {}
            }
        }
        if dies {
            cx.send(cx.id(), Hit::kill().dying(death_type::DETONATED));
        } else {
            cx.remove();
        }
        Sleep::Forever
    }
}
