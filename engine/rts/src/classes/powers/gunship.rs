//! `SpectreGunshipDeploymentUpdate`, which calls a gunship, and `SpectreGunshipUpdate`, which flies it.

use phalanx_core::prelude::*;

use super::ability::Partners;
use super::casting::reload;
use crate::model::{
    Casting, Charges, Drive, Load, Origin, Salvo, Science, Sciences, Sidearm, SpecialPower, Weapon,
    cruise_height, farthest_corner, is_leaving_map, kind, module_lines, riders, serial, status,
};

/// Carries out a `SpecialAbility` by calling a gunship from the farthest corner of the map.
#[derive(Params)]
#[params(unused = "AttackAreaRadius CreateLocation")]
pub(super) struct SpectreGunshipDeploymentUpdate {
    /// The power.
    special_power_template: Option<Id<SpecialPower>>,
    /// The gunship.
    gunship_template_name: Option<TemplateId>,
    /// Of several for one power, only the first whose science the owner has acts.
    required_science: Option<Id<Science>>,
}

/// The part that tells when a gunship was last called, so that one cast calls only one.
#[derive(State, Clone, Default)]
pub(super) struct LastCall(Option<Tick>);

impl Part for LastCall {}

/// The first message of a gunship: the middle of the area that it attacks.
#[derive(State, Clone)]
pub(super) struct Station(Vec2);

impl Module for SpectreGunshipDeploymentUpdate {
    type State = ();
    type Own<'a> = (&'a mut Charges, &'a mut LastCall);

    fn install(&mut self, setup: &mut Setup<'_>) {
        Partners::add(setup, self.special_power_template, false);
    }
}

impl On<Casting> for SpectreGunshipDeploymentUpdate {
    fn on(
        &self,
        (): &mut (),
        (charges, last): Self::Own<'_>,
        casting: &Casting,
        cx: &mut Context<'_>,
    ) {
        let (world, area) = (cx.world(), casting.at.truncate());
        if self.special_power_template == Some(casting.power)
            && self.required_science.is_none_or(|it| Sciences::held(world.module(), cx.team(), it))
            && let Some(gunship) =
                self.gunship_template_name.and_then(|id| cx.content().template(id))
            && last.0.replace(cx.tick()) != Some(cx.tick())
        {
            let start = farthest_corner(world, area) + Vec3::Z * cruise_height(gunship);
            cx.spawn(gunship.id(), start).facing(area - start.truncate()).with(Station(area));
            reload(charges, casting.power, cx);
        }
    }
}

/// Circles an area for a while, firing at the visible enemy on the ground that is nearest to its
/// middle, and then leaves the map. The player cannot aim it.
#[derive(Params)]
#[params(unused = "SpecialPowerTemplate GattlingStrafeFXParticleSystem TargetingReticleRadius")]
#[params(unused = "OrbitInsertionSlope HowitzerFollowLag StrafingIncrement AttackAreaDecal")]
#[params(unused = "TargetingReticleDecal")]
pub(super) struct SpectreGunshipUpdate {
    /// The radius of the area.
    #[param(default = 200.0)]
    attack_area_radius: f32,
    /// The radius that it circles at.
    #[param(default = 250.0, range = ..=1e7)]
    gunship_orbit_radius: f32,
    /// For how long.
    orbit_time: Ticks,
    /// What it shells with.
    howitzer_weapon_template: Option<Id<Weapon>>,
    /// How often.
    howitzer_firing_rate: Ticks,
    /// How far a shell may stray, along each axis.
    #[param(range = 0.0..=1e6)]
    random_offset_for_howitzer: f32,
    /// Loaded into its container, and fires its primary weapon at the same enemy.
    gattling_template_name: Option<TemplateId>,
    #[param(skip)]
    speed: f32,
}

#[derive(State, Clone)]
pub(super) struct Patrol {
    area: Vec2,
    /// Known once it has arrived.
    leaves_at: Option<Tick>,
    fires_at: Tick,
}

type Own<'a> = (&'a mut Position, &'a mut Heading, &'a mut Flags<Status>);

impl Module for SpectreGunshipUpdate {
    type State = Option<Patrol>;
    type Own<'a> = Own<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.speed =
            Drive::of(setup).map_or(0.0, |it| it.healthy.speed).max(setup.scale().cell / 10.0);
        if self.gunship_orbit_radius < self.speed {
            self.gunship_orbit_radius = self.speed;
            let message = format!(
                "`GunshipOrbitRadius` is less than the flight of one tick, so {} is used",
                self.speed
            );
            module_lines::warn_at("GunshipOrbitRadius", message, setup);
        }
    }
}

impl On<Station> for SpectreGunshipUpdate {
    fn on(
        &self,
        patrol: &mut Option<Patrol>,
        (.., flags): Own<'_>,
        area: &Station,
        cx: &mut Context<'_>,
    ) {
        flags.extend([status::HELD, status::AIRBORNE_TARGET]);
        *patrol = Some(Patrol { area: area.0, leaves_at: None, fires_at: cx.tick() });
        if let Some(gun) = self.gattling_template_name {
            cx.send(cx.id(), Load::new(gun));
        }
        cx.sleep(Sleep::NONE);
    }
}

impl On<Death> for SpectreGunshipUpdate {
    fn on(&self, _: &mut Option<Patrol>, (.., flags): Own<'_>, _: &Death, _: &mut Context<'_>) {
        flags.remove(status::HELD);
    }
}

impl Update for SpectreGunshipUpdate {
    const STAGE: Stage = Stage::Physics;
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        patrol: &mut Option<Patrol>,
        (at, heading, _): Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let Some(patrol) = patrol else { return Sleep::Forever };
        let (now, offset) = (cx.tick(), patrol.area - at.xy());
        let (inward, excess) =
            (offset.normalize_or(heading.0), offset.length() - self.gunship_orbit_radius);
        if excess <= self.speed {
            patrol.leaves_at.get_or_insert(now + self.orbit_time);
        }
        match patrol.leaves_at {
            None => heading.0 = inward,
            Some(end) if now < end => {
                heading.0 =
                    (inward.perp() + inward * (excess / self.speed).clamp(-1.0, 1.0)).normalize();
                if now >= patrol.fires_at {
                    patrol.fires_at = now + self.howitzer_firing_rate;
                    self.attack(patrol, &Origin::at(at.0, heading.0), cx);
                }
            }
            Some(_) if is_leaving_map(cx.world(), at.xy(), heading.0) => cx.remove(),
            Some(_) => {}
        }
        at.0 += (heading.0 * self.speed).extend(0.0);
        Sleep::NONE
    }
}

impl SpectreGunshipUpdate {
    fn attack(&self, patrol: &Patrol, origin: &Origin<'_>, cx: &mut Context<'_>) {
        let (world, team) = (cx.world(), cx.team());
        let enemies = world.near(patrol.area, self.attack_area_radius).enemies_of(team).living();
        let grounded = enemies.status(status::AIRBORNE_TARGET, false).kind(kind::PROJECTILE, false);
        let is_target = |it: &Seen<'_>| it.get::<Health>().is_some() && world.sees(team, it);
        let Some(victim) = grounded.kind(kind::UNATTACKABLE, false).nearest(is_target) else {
            return;
        };
        if let Some(weapon) = self.howitzer_weapon_template {
            let (mut random, most) = (cx.random(), self.random_offset_for_howitzer);
            let stray = Vec2::from([(); 2].map(|()| random.between(-most, most)));
            Sidearm::default().fire(
                weapon,
                0,
                origin,
                None,
                victim.position() + stray.extend(0.0),
                cx,
            );
        }
        cx.defer(Strafe(cx.id(), Salvo::at(0, u32::MAX, victim.id()).until(patrol.fires_at)));
    }
}

/// Has all riders of an object fire.
#[derive(State, Clone)]
pub(super) struct Strafe(ObjectId, Salvo);

impl Effect for Strafe {
    fn apply(&self, simulation: &mut Simulation) {
        riders(simulation, self.0).into_iter().for_each(|id| serial::tell(simulation, id, self.1));
    }
}
