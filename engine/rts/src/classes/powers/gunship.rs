//! `SpectreGunshipDeploymentUpdate`, which calls a gunship, and `SpectreGunshipUpdate`, which flies
//! it.

use phalanx_core::prelude::*;

use super::ability::PowerHandlers;
use super::casting::reload;
use crate::model::{
    Casting, Charges, Drive, Load, Origin, Salvo, Science, Sciences, SpecialPower,
    StandaloneWeapon, Weapon, cruise_height, farthest_corner, is_leaving_map, kind, module_lines,
    riders, serial, status,
};

/// Carries out a `SpecialAbility` by calling a gunship from the farthest corner of the map.
#[derive(Params)]
#[params(unused = "AttackAreaRadius CreateLocation")]
pub(super) struct SpectreGunshipDeploymentUpdate {
    /// The power that it carries out.
    special_power_template: Option<Id<SpecialPower>>,
    /// The template of the gunship.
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
#[state(name = "Station")]
pub(super) struct SetAttackArea(Vec2);

impl Module for SpectreGunshipDeploymentUpdate {
    type State = ();
    type Own<'a> = (&'a mut Charges, &'a mut LastCall);

    fn install(&mut self, setup: &mut Setup<'_>) {
        PowerHandlers::add(setup, self.special_power_template, false);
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
            cx.spawn(gunship.id(), start).facing(area - start.truncate()).with(SetAttackArea(area));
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
    /// How long it circles.
    orbit_time: Ticks,
    /// What it shells with.
    howitzer_weapon_template: Option<Id<Weapon>>,
    /// The time between two shells.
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
#[state(name = "Patrol")]
pub(super) struct GunshipState {
    area: Vec2,
    /// Known once it has arrived.
    leaves_at: Option<Tick>,
    fires_at: Tick,
}

type Own<'a> = (&'a mut Position, &'a mut Heading, &'a mut Flags<Status>);

impl Module for SpectreGunshipUpdate {
    type State = Option<GunshipState>;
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

impl On<SetAttackArea> for SpectreGunshipUpdate {
    fn on(
        &self,
        state: &mut Option<GunshipState>,
        (.., flags): Own<'_>,
        area: &SetAttackArea,
        cx: &mut Context<'_>,
    ) {
        flags.extend([status::HELD, status::AIRBORNE_TARGET]);
        *state = Some(GunshipState { area: area.0, leaves_at: None, fires_at: cx.tick() });
        if let Some(gun) = self.gattling_template_name {
            cx.send(cx.id(), Load::new(gun));
        }
        cx.sleep(Sleep::NONE);
    }
}

impl On<Death> for SpectreGunshipUpdate {
    fn on(
        &self,
        _: &mut Option<GunshipState>,
        (.., flags): Own<'_>,
        _: &Death,
        _: &mut Context<'_>,
    ) {
        flags.remove(status::HELD);
    }
}

impl Update for SpectreGunshipUpdate {
    const STAGE: Stage = Stage::Physics;
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        state: &mut Option<GunshipState>,
        (at, heading, _): Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let Some(state) = state else { return Sleep::Forever };
        let (now, offset) = (cx.tick(), state.area - at.xy());
        let (inward, excess) =
            (offset.normalize_or(heading.0), offset.length() - self.gunship_orbit_radius);
        if excess <= self.speed {
            state.leaves_at.get_or_insert(now + self.orbit_time);
        }
        match state.leaves_at {
            None => heading.0 = inward,
            Some(end) if now < end => {
                heading.0 =
                    (inward.perp() + inward * (excess / self.speed).clamp(-1.0, 1.0)).normalize();
                if now >= state.fires_at {
                    state.fires_at = now + self.howitzer_firing_rate;
                    self.attack(state, &Origin::at(at.0, heading.0), cx);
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
    fn attack(&self, state: &GunshipState, origin: &Origin, cx: &mut Context<'_>) {
        let (world, team) = (cx.world(), cx.team());
        let enemies = world.near(state.area, self.attack_area_radius).enemies_of(team).living();
        let grounded = enemies.status(status::AIRBORNE_TARGET, false).kind(kind::PROJECTILE, false);
        let is_target = |it: &Seen<'_>| it.get::<Health>().is_some() && world.sees(team, it);
        let Some(victim) = grounded.kind(kind::UNATTACKABLE, false).nearest(is_target) else {
            return;
        };
        if let Some(weapon) = self.howitzer_weapon_template {
            let (mut random, most) = (cx.random(), self.random_offset_for_howitzer);
            let stray = Vec2::from([(); 2].map(|()| random.between(-most, most)));
            StandaloneWeapon::default().fire(
                weapon,
                0,
                origin,
                None,
                victim.position() + stray.extend(0.0),
                cx,
            );
        }
        cx.defer(Strafe(cx.id(), Salvo::at(0, u32::MAX, victim.id()).until(state.fires_at)));
    }
}

/// Has all riders of an object fire.
#[derive(State, Clone)]
pub(super) struct Strafe(ObjectId, Salvo);

impl Effect for Strafe {
    fn apply(&self, simulation: &mut Simulation) {
        riders(simulation, self.0).into_iter().for_each(|id| serial::send(simulation, id, self.1));
    }
}
