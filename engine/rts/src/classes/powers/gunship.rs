//! `SpectreGunshipDeploymentUpdate`, which calls a gunship, and `SpectreGunshipUpdate`, which flies
//! it.

use phalanx_core::Nearby;
use phalanx_core::prelude::*;

use crate::model::{
    Casting, Charges, Drive, Handling, Load, Origin, PowerHandlers, Salvo, Science, Sciences,
    SpecialPower, StandaloneWeapon, Steer, Weapon, cruise_height, farthest_corner, is_leaving_map,
    kind, module_lines, nearest_edge, refusal, riders, serial, status,
};

/// Carries out a `SpecialAbility` by calling a gunship from the edge of the map.
#[derive(Params)]
#[params(unused = "AttackAreaRadius")]
pub(super) struct SpectreGunshipDeploymentUpdate {
    /// The power that it carries out.
    special_power_template: Option<Id<SpecialPower>>,
    /// The template of the gunship.
    gunship_template_name: Option<TemplateId>,
    /// Of several for one power, only the first whose science the owner has acts.
    required_science: Option<Id<Science>>,
    /// Where it comes from: CREATE_AT_EDGE_FARTHEST_FROM_TARGET, or one that ends in NEAR_TARGET,
    /// NEAR_SOURCE or FARTHEST_FROM_SOURCE.
    create_location: Edge,
}

#[derive(Field, Clone, Copy, Default)]
#[expect(clippy::enum_variant_names, reason = "content spells them so")]
enum Edge {
    #[default]
    CreateAtEdgeFarthestFromTarget,
    CreateAtEdgeNearTarget,
    CreateAtEdgeNearSource,
    CreateAtEdgeFarthestFromSource,
}

/// The part that tells when a gunship was last called, so that one cast calls only one.
#[derive(State, Clone, Default)]
pub(super) struct LastCall(Option<Tick>);

impl Part for LastCall {}

/// The first message of a gunship: the middle of the area that it attacks.
#[derive(State, Clone)]
#[state(name = "Station")]
pub(super) struct SetAttackArea(
    Vec2,
    /// Whether a person aims it.
    bool,
);

impl Module for SpectreGunshipDeploymentUpdate {
    type State = ();
    type Own<'a> = (&'a mut Charges, &'a mut LastCall, &'a Position);

    fn install(&mut self, setup: &mut Setup<'_>) {
        PowerHandlers::add(setup, self.special_power_template, Handling::Alone);
    }
}

impl On<Casting> for SpectreGunshipDeploymentUpdate {
    fn on(
        &self,
        (): &mut (),
        (charges, last, at): Self::Own<'_>,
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
            let edge = match self.create_location {
                Edge::CreateAtEdgeFarthestFromTarget => farthest_corner(world, area),
                Edge::CreateAtEdgeNearTarget => nearest_edge(world, area),
                Edge::CreateAtEdgeNearSource => nearest_edge(world, at.xy()),
                Edge::CreateAtEdgeFarthestFromSource => farthest_corner(world, at.xy()),
            };
            let start = edge + Vec3::Z * cruise_height(gunship);
            cx.spawn(gunship.id(), start)
                .facing(area - start.truncate())
                .with(SetAttackArea(area, casting.is_by_hand));
            charges.reload(casting.power, cx.content(), cx.tick());
        }
    }
}

/// Circles an area for a while, and then leaves the map. It fires at what is near the point that it
/// is aimed at, which `Steer` moves. One that no person has called searches the whole area too.
#[derive(Params)]
#[params(unused = "SpecialPowerTemplate GattlingStrafeFXParticleSystem")]
#[params(unused = "AttackAreaDecal")]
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
    /// It takes the enemies whose edge is this near to where it is aimed.
    #[param(default = 25.0, range = 0.0..=1e7)]
    targeting_reticle_radius: f32,
    /// How far the point that it shells moves in a tick.
    #[param(default = 20.0, range = 0.0..=1e7)]
    strafing_increment: f32,
    /// It holds its shells until that point has been at rest for so long.
    howitzer_follow_lag: Ticks,
    /// It steers for this share of the radius outward, and the rest ahead. That is held between 0.5
    /// and 0.8. Without it, it keeps to the circle.
    orbit_insertion_slope: Option<f32>,
}

#[derive(State, Clone)]
#[state(name = "Patrol")]
pub(super) struct GunshipState {
    area: Vec2,
    /// Known once it has arrived.
    leaves_at: Option<Tick>,
    fires_at: Tick,
    is_aimed_by_hand: bool,
    /// These three are from the middle of the area: where it is aimed, where the shells fall, and where
    /// they are to fall.
    aim: Vec2,
    impact: Vec2,
    wanted: Vec2,
    /// When the second last had far to go.
    moved_at: Tick,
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
        *state = Some(GunshipState {
            area: area.0,
            leaves_at: None,
            fires_at: cx.tick(),
            is_aimed_by_hand: area.1,
            aim: Vec2::ZERO,
            impact: Vec2::ZERO,
            wanted: Vec2::ZERO,
            moved_at: cx.tick(),
        });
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
                heading.0 = match self.orbit_insertion_slope.map(|it| it.clamp(0.5, 0.8)) {
                    Some(slope) => {
                        offset
                            - (inward * slope + inward.perp() * (1.0 - slope))
                                * self.gunship_orbit_radius
                    }
                    None => inward.perp() + inward * (excess / self.speed).clamp(-1.0, 1.0),
                }
                .normalize_or(heading.0);
                state.impact = state.impact.move_towards(state.wanted, self.strafing_increment);
                if state.impact != state.wanted {
                    state.moved_at = now;
                }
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
    fn attack(&self, state: &mut GunshipState, origin: &Origin, cx: &mut Context<'_>) {
        let (world, team) = (cx.world(), cx.team());
        let find = |near: Nearby<'_>| {
            let grounded = near
                .enemies_of(team)
                .living()
                .status(status::AIRBORNE_TARGET, false)
                .kind(kind::PROJECTILE, false);
            let found = grounded
                .kind(kind::UNATTACKABLE, false)
                .nearest(|it| it.get::<Health>().is_some() && world.sees(team, it));
            found.map(|it| (it.id(), it.position().truncate()))
        };
        let on_ground =
            |offset: Vec2| (state.area + offset).extend(world.height(state.area + offset));
        let aimed =
            find(world.near(state.area + state.aim, self.targeting_reticle_radius).touching());
        let victim = aimed.or_else(|| {
            find(world.near(state.area, self.attack_area_radius))
                .filter(|_| !state.is_aimed_by_hand)
        });
        state.wanted =
            victim.filter(|_| !state.is_aimed_by_hand).map_or(state.aim, |(_, at)| at - state.area);

        let has_settled = state.impact.distance(state.wanted) <= self.strafing_increment
            && cx.tick().since(state.moved_at) >= self.howitzer_follow_lag;
        if let Some(weapon) = self.howitzer_weapon_template.filter(|_| has_settled) {
            let (mut random, most) = (cx.random(), self.random_offset_for_howitzer);
            let stray = Vec2::from([(); 2].map(|()| random.between(-most, most)));
            StandaloneWeapon::default().fire(
                weapon,
                0,
                origin,
                None,
                on_ground(state.impact + stray),
                cx,
            );
        }
        let salvo = victim.map_or(Salvo::new(0, u32::MAX, on_ground(state.aim)), |(id, _)| {
            Salvo::at(0, u32::MAX, id)
        });
        cx.defer(Strafe(cx.id(), salvo.until(state.fires_at)));
    }
}

impl Obey<Steer> for SpectreGunshipUpdate {
    fn obey(
        &self,
        state: &mut Option<GunshipState>,
        _: Own<'_>,
        order: &Steer,
        _: &mut Context<'_>,
    ) -> Reply {
        let Some(state) = state else { return Reply::Refused(refusal::NOTHING_TO_STEER) };
        let offset = order.to - state.area;
        if !offset.length().is_finite() {
            return Reply::Refused(refusal::NO_SUCH_PLACE);
        }
        state.aim = offset
            .clamp_length_max((self.attack_area_radius - self.targeting_reticle_radius).max(0.0));
        Reply::Done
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
