//! `PhysicsBehavior`.

use phalanx_core::math::relative_to;
use phalanx_core::prelude::*;
use phalanx_core::units::PerSecond;

use super::barriers::{first_obstacle, loses_footing};
use crate::map::Map;
use crate::model::{
    AddVelocity, Drive, GameData, Impulse, Mass, Origin, Shock, Slide, Velocity, Weapon, damage,
    death_type, ground_on_way, is_aloft, kind, rubble_height, status, surface,
};

/// The share of its sideways speed that an object on the ground usually loses in a second.
const LATERAL_FRICTION: f32 = 4.5;

/// Lets an object fall, slide and bounce, unless it is alive and propelled. It comes back off
/// obstacles. A vehicle or a corpse that falls on a structure is removed.
#[derive(Params)]
#[params(unused = "CenterOfMassOffset ZFriction PitchRollYawFactor")]
#[params(unused = "ShockMaxYaw")]
#[params(unused = "ShockMaxPitch ShockMaxRoll")]
pub(super) struct PhysicsBehavior {
    /// What forces are divided by.
    #[param(default = 1.0, range = 0.0..=1e9)]
    mass: f32,
    /// The share of its forward speed that it loses in a second on the ground.
    #[param(via = PerSecond, range = 0.0..=1.0)]
    forward_friction: Option<f32>,
    /// The share of its speed that it loses in a second in the air.
    #[param(via = PerSecond, range = 0.0..=1.0)]
    aerodynamic_friction: f32,
    /// Whether it bounces.
    allow_bouncing: bool,
    /// Whether it dies on coming to rest.
    kill_when_resting_on_ground: bool,
    /// The share of its sideways speed that it loses in a second on the ground.
    #[param(via = PerSecond, range = 0.0..=1.0)]
    lateral_friction: Option<f32>,
    /// With No it passes through obstacles.
    #[param(default = true)]
    allow_collide_force: bool,
    /// A fall from this high is harmless. The default is four cells.
    #[param(via = f32, range = 0.0..=1e9)]
    min_fall_height_for_damage: Option<f32>,
    /// What the damage of a higher one is multiplied by.
    #[param(default = 1.0, range = 0.0..=1e9)]
    fall_height_damage_factor: f32,
    /// The share of a shock wave's force that it withstands.
    shock_resistance: f32,
    /// Set off as a vehicle falls on a structure. The default is `VehicleCrashesIntoBuildingWeapon`.
    vehicle_crashes_into_building_weapon_template: Option<Id<Weapon>>,
    /// The same for any other obstacle. The default is `VehicleCrashesIntoNonBuildingWeapon`.
    vehicle_crashes_into_non_building_weapon_template: Option<Id<Weapon>>,
    #[param(skip)]
    surroundings: Surroundings,
}

/// What the content's scale and `GameData` come to, for one tick.
#[derive(Default)]
struct Surroundings {
    gravity: f32,
    stiffness: f32,
    /// The share of forward and of sideways speed that is lost on the ground.
    friction: Vec2,
    /// What its locomotor adds to any friction.
    extra_friction: f32,
    grips_the_air: bool,
    glides_when_dead: bool,
    /// The share of its speed with which it comes back off an obstacle.
    recoil: f32,
    resting_speed: f32,
    /// Any faster fall hurts.
    safe_fall: f32,
    top_speed: f32,
}

/// What kicks have changed.
#[derive(State, Clone, Default)]
pub(super) struct Thrown {
    mass: Option<f32>,
    bounces: bool,
    slide: Option<Box<Slide>>,
}

impl PhysicsBehavior {
    fn mass(&self, thrown: &Thrown) -> f32 {
        thrown.mass.unwrap_or(self.mass).clamp(1e-4, 1e9)
    }

    #[inline]
    fn slowed(
        &self,
        velocity: Vec3,
        heading: Vec2,
        slide: Slide,
        flies: bool,
        alive: bool,
    ) -> Vec3 {
        let world = &self.surroundings;
        let extra = world.extra_friction + slide.extra_friction;
        if flies && !alive && world.glides_when_dead {
            return velocity;
        }
        if flies && !world.grips_the_air {
            return velocity * (1.0 - self.aerodynamic_friction - extra).clamp(0.0, 1.0);
        }
        let grip = (1.0 - world.friction - extra).clamp(Vec2::splat(0.01), Vec2::splat(0.99));
        heading.rotate(relative_to(velocity.truncate(), heading) * grip).extend(velocity.z)
    }

    /// Comes down on an obstacle, and tells whether that is its end.
    fn crashes_into(
        &self,
        obstacle: &Seen<'_>,
        at: Vec3,
        kinds: &Flags<Kind>,
        cx: &mut Context<'_>,
    ) -> bool {
        let is_building = obstacle.is(kind::STRUCTURE) && at.z >= rubble_height(cx.content());
        let weapon = match is_building {
            true => self.vehicle_crashes_into_building_weapon_template,
            false => self.vehicle_crashes_into_non_building_weapon_template,
        };
        Origin::at(at, Vec2::X).explode(weapon.filter(|_| kinds.has(kind::VEHICLE)), cx);
        is_building
    }

    /// The upward speed after hitting the ground.
    fn land(
        &self,
        thrown: &Thrown,
        velocity: Vec3,
        kinds: &Flags<Kind>,
        cx: &mut Context<'_>,
    ) -> f32 {
        let (world, fall) = (&self.surroundings, -velocity.z);
        if fall > world.safe_fall
            && fall >= 3.0 * velocity.truncate().length()
            && !kinds.has(kind::PROJECTILE)
        {
            let hit = Hit::new(
                self.mass(thrown) * (fall - world.safe_fall) * self.fall_height_damage_factor,
                damage::FALLING,
            );
            cx.send(cx.id(), hit.dying(death_type::SPLATTED));
        }
        // Gravity is added in whole ticks, which would keep a very low bounce going for ever.
        let rebound = (fall + world.gravity) * world.stiffness;
        if (self.allow_bouncing || thrown.bounces) && rebound > -3.0 * world.gravity {
            rebound
        } else {
            0.0
        }
    }
}

#[derive(Parts)]
pub(super) struct PhysicsParts<'a> {
    velocity: &'a mut Velocity,
    position: &'a mut Position,
    heading: &'a Heading,
    flags: &'a Flags<Status>,
    kinds: &'a Flags<Kind>,
}

impl Module for PhysicsBehavior {
    type State = Thrown;
    type Own<'a> = PhysicsParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        let (scale, game) = (setup.scale(), setup.globals::<GameData>());
        let (lateral, gravity) =
            (scale.per_second(LATERAL_FRICTION), game.gravity(scale).clamp(-1e4, 1e4));
        let drive = Drive::of(setup);
        let locomotor = drive.as_ref().map(|drive| &*drive.locomotor);
        for (weapon, usual) in [
            (
                &mut self.vehicle_crashes_into_building_weapon_template,
                "VehicleCrashesIntoBuildingWeapon",
            ),
            (
                &mut self.vehicle_crashes_into_non_building_weapon_template,
                "VehicleCrashesIntoNonBuildingWeapon",
            ),
        ] {
            *weapon = weapon.or(setup.find(usual));
        }
        if setup.is(kind::AIRCRAFT) || locomotor.is_some_and(|it| it.surfaces.has(surface::AIR)) {
            setup.set_facet(Mass(self.mass.max(1e-4)));
        }
        self.surroundings = Surroundings {
            gravity,
            stiffness: game.0.ground_stiffness,
            friction: Vec2::new(
                self.forward_friction.unwrap_or(lateral),
                self.lateral_friction.unwrap_or(lateral),
            ),
            extra_friction: locomotor.map_or(0.0, |it| it.extra_friction),
            grips_the_air: locomotor.is_some_and(|it| it.grips_the_air),
            glides_when_dead: locomotor.is_some_and(|it| it.locomotor_works_when_dead),
            recoil: game.0.structure_stiffness,
            resting_speed: 0.001 * scale.cell,
            safe_fall: (2.0
                * self.min_fall_height_for_damage.unwrap_or(4.0 * scale.cell)
                * gravity.abs())
            .sqrt(),
            top_speed: 1000.0 * scale.cell,
        };
    }
}

impl Update for PhysicsBehavior {
    const STAGE: Stage = Stage::Physics;
    const WHILE_DEAD: bool = true;
    const WHILE_DISABLED: bool = true;

    #[inline]
    fn update(&self, thrown: &mut Thrown, own: PhysicsParts<'_>, cx: &mut Context<'_>) -> Sleep {
        let PhysicsParts { velocity: Velocity(velocity), position: at, heading, flags, kinds } =
            own;
        let alive = !flags.has(status::DEAD);
        let is_steered = alive && flags.has(status::PROPELLED) && !flags.has(status::STUNNED);
        if flags.has(status::HELD) || is_steered {
            return Sleep::Forever;
        }
        let world = cx.world();
        let flies = is_aloft(world, at.0);
        let slide = thrown.slide.as_deref().copied().unwrap_or_default();
        *velocity = self.slowed(*velocity, heading.0, slide, flies, alive);
        velocity.z += self.surroundings.gravity;
        let has_map = world.module::<Map>().is_some();
        let blow = (has_map && self.allow_collide_force)
            .then(|| first_obstacle(at.0, at.0 + *velocity, slide.passes_through, cx))
            .flatten();
        if let Some(blow) =
            blow.filter(|it| !it.is_from_above || !alive || kinds.has(kind::VEHICLE))
        {
            if blow.is_from_above && self.crashes_into(&blow.obstacle, at.0, kinds, cx) {
                cx.remove();
                return Sleep::Forever;
            }
            let away = (at.0 - blow.obstacle.center()).normalize_or(Vec3::Z);
            let recoil = velocity.length() * self.surroundings.recoil;
            *velocity = if blow.is_from_above {
                away * recoil
            } else {
                (away.truncate() * recoil).extend(velocity.z)
            };
        }
        if has_map && alive && loses_footing(at.0, at.0 + *velocity, cx) {
            *velocity = Vec3::Z * velocity.z;
        }
        let to = at.0 + *velocity;
        at.0 = if flies { ground_on_way(world, at.0, to, 0.0).unwrap_or(to) } else { to };

        let ground = world.height(at.xy());
        if at.0.z > ground {
            return Sleep::NONE;
        }
        at.0.z = ground;
        velocity.z = self.land(thrown, *velocity, kinds, cx);
        if velocity.length() >= self.surroundings.resting_speed {
            return Sleep::NONE;
        }
        *velocity = Vec3::ZERO;
        if self.kill_when_resting_on_ground && alive && !kinds.has(kind::DRONE) {
            cx.kill();
        }
        Sleep::Forever
    }
}

impl On<Impulse> for PhysicsBehavior {
    fn on(
        &self,
        thrown: &mut Thrown,
        PhysicsParts { velocity, .. }: PhysicsParts<'_>,
        kick: &Impulse,
        cx: &mut Context<'_>,
    ) {
        thrown.mass = kick.mass.filter(|mass| mass.is_finite()).or(thrown.mass);
        thrown.bounces |= kick.bounces;
        let kicked = velocity.0 + kick.force / self.mass(thrown);
        if kicked.length_squared().is_finite() {
            velocity.0 = kicked.clamp_length_max(self.surroundings.top_speed);
        }
        cx.sleep(Sleep::NONE);
    }
}

impl On<Shock> for PhysicsBehavior {
    fn on(&self, thrown: &mut Thrown, own: PhysicsParts<'_>, shock: &Shock, cx: &mut Context<'_>) {
        let PhysicsParts { velocity, flags, kinds, .. } = own;
        let kicked = velocity.0
            + shock.0 * (1.0 - self.shock_resistance).clamp(0.0, 1.0) / self.mass(thrown);
        let is_fixed = kinds.has(kind::IMMOBILE) || kinds.has(kind::PROJECTILE);
        if Shock::moves(flags) && !is_fixed && kicked.length_squared().is_finite() {
            velocity.0 = kicked.clamp_length_max(0.9 * self.surroundings.safe_fall);
            cx.sleep(Sleep::NONE);
        }
    }
}

/// What dies in the air falls.
impl On<Death> for PhysicsBehavior {
    fn on(
        &self,
        _: &mut Thrown,
        PhysicsParts { position: at, .. }: PhysicsParts<'_>,
        _: &Death,
        cx: &mut Context<'_>,
    ) {
        if is_aloft(cx.world(), at.0) {
            cx.sleep(Sleep::NONE);
        }
    }
}

impl On<Slide> for PhysicsBehavior {
    fn on(&self, thrown: &mut Thrown, _: PhysicsParts<'_>, slide: &Slide, _: &mut Context<'_>) {
        thrown.slide = Some(Box::new(*slide));
    }
}

impl On<AddVelocity> for PhysicsBehavior {
    fn on(
        &self,
        thrown: &mut Thrown,
        own: PhysicsParts<'_>,
        added: &AddVelocity,
        cx: &mut Context<'_>,
    ) {
        let kick = Impulse::new(added.0 * self.mass(thrown));
        self.on(thrown, own, &kick, cx);
    }
}
