//! `PhysicsBehavior`.

use phalanx_core::math::relative_to;
use phalanx_core::prelude::*;
use phalanx_core::units::PerSecond;

use super::barriers::is_barred;
use crate::model::{
    GameData, Impulse, Shock, Velocity, damage, death_type, ground_on_way, is_aloft, kind, status,
};

/// The share of its sideways speed that an object on the ground loses in a second.
const LATERAL_FRICTION: f32 = 4.5;

/// Lets an object fall, slide and bounce, unless it is alive and propelled. Obstacles stop it.
#[derive(Params)]
#[params(
    unused = "AllowCollideForce CenterOfMassOffset LateralFriction ZFriction PitchRollYawFactor"
)]
#[params(unused = "MinFallHeightForDamage FallHeightDamageFactor ShockResistance ShockMaxYaw")]
#[params(unused = "ShockMaxPitch ShockMaxRoll VehicleCrashesIntoBuildingWeaponTemplate")]
#[params(unused = "VehicleCrashesIntoNonBuildingWeaponTemplate")]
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
    #[param(skip)]
    surroundings: Surroundings,
}

/// What the content's scale and `GameData` come to, for one tick.
#[derive(Default)]
struct Surroundings {
    gravity: f32,
    stiffness: f32,
    /// The share of forward and of sideways speed that is kept on the ground.
    grip: Vec2,
    resting_speed: f32,
    /// The speed of a fall from four cells up. Anything faster hurts.
    safe_fall: f32,
    top_speed: f32,
}

/// What kicks have changed.
#[derive(State, Clone, Default)]
pub(super) struct Thrown {
    mass: Option<f32>,
    bounces: bool,
}

impl PhysicsBehavior {
    fn mass(&self, thrown: &Thrown) -> f32 {
        thrown.mass.unwrap_or(self.mass).clamp(1e-4, 1e9)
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
            let hit = Hit::new(self.mass(thrown) * (fall - world.safe_fall), damage::FALLING);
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
        self.surroundings = Surroundings {
            gravity,
            stiffness: game.0.ground_stiffness,
            grip: (1.0 - Vec2::new(self.forward_friction.unwrap_or(lateral), lateral))
                .clamp(Vec2::ZERO, Vec2::splat(0.99)),
            resting_speed: 0.001 * scale.cell,
            safe_fall: (8.0 * scale.cell * gravity.abs()).sqrt(),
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
        if flies {
            *velocity *= 1.0 - self.aerodynamic_friction;
        } else {
            let sliding = relative_to(velocity.truncate(), heading.0) * self.surroundings.grip;
            *velocity = heading.0.rotate(sliding).extend(velocity.z);
        }
        velocity.z += self.surroundings.gravity;
        if is_barred(at.0, at.0 + *velocity, alive, cx) {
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
        *thrown = Thrown {
            mass: kick.mass.filter(|mass| mass.is_finite()).or(thrown.mass),
            bounces: thrown.bounces || kick.bounces,
        };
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
        let kicked = velocity.0 + shock.0 / self.mass(thrown);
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
