//! `Locomotor` blocks, and which one a template uses.

use std::sync::Arc;

use phalanx_content::{OptionalField, Problem, Reader, Words};
use phalanx_core::math::Turn;
use phalanx_core::prelude::*;
use phalanx_core::units::{Degrees, DegreesPerSecond, PerSecond, PerSecondSquared};
use phalanx_core::{Adjustment, Definition, Name, Scale, Spelling, Surface};
use phalanx_ecs::state::Domain;

use super::locomotor_set::LocomotorSet;
use crate::model::game_data::GameData;
use crate::model::keywords::surface;

#[derive(Field, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Appearance {
    TwoLegs,
    FourWheels,
    Treads,
    Hover,
    Thrust,
    Wings,
    Climber,
    Motorcycle,
    #[default]
    Other,
}

#[derive(Field, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum HeightRule {
    #[default]
    #[param(key = "NO_Z_MOTIVE_FORCE")]
    Gravity,
    SeaLevel,
    SurfaceRelativeHeight,
    RelativeToHighestLayer,
    AbsoluteHeight,
    FixedSurfaceRelativeHeight,
    FixedAbsoluteHeight,
    FixedRelativeToGroundAndBuildings,
}

impl OptionalField for HeightRule {
    fn read_optional(
        words: &mut Words<'_>,
        reader: &mut Reader<'_>,
    ) -> Result<Option<Self>, Problem> {
        reader.value(words).map(Some)
    }
}

#[derive(Field, Clone, Copy, Debug, Default, PartialEq)]
#[expect(clippy::enum_variant_names, reason = "content spells them so")]
pub(crate) enum MarchingOrder {
    MovesFront,
    #[default]
    MovesMiddle,
    MovesBack,
}

/// How something moves. A rate that is left out or 0 is no limit, except for `Speed`.
#[derive(Params, Debug)]
#[params(unused = "DownhillOnly")]
#[params(unused = "UniformAxialDamping BounceAmount")]
#[params(
    unused = "AccelerationPitchLimit DecelerationPitchLimit PitchStiffness RollStiffness PitchDamping"
)]
#[params(
    unused = "RollDamping PitchInDirectionOfZVelFactor ForwardVelocityPitchFactor HasSuspension"
)]
#[params(
    unused = "LateralVelocityRollFactor ForwardAccelerationPitchFactor LateralAccelerationRollFactor"
)]
#[params(unused = "MaximumWheelExtension MaximumWheelCompression FrontWheelTurnAngle ThrustRoll")]
#[params(
    unused = "ThrustWobbleRate ThrustMinWobble ThrustMaxWobble WanderWidthFactor WanderLengthFactor"
)]
#[params(unused = "WanderAboutPointRadius RudderCorrectionDegree RudderCorrectionRate")]
#[params(unused = "ElevatorCorrectionDegree ElevatorCorrectionRate")]
pub struct Locomotor {
    /// What it can cross. With AIR, it flies.
    pub(crate) surfaces: Flags<Surface>,
    /// How it steers.
    pub(crate) appearance: Appearance,
    /// Its top speed.
    #[param(via = PerSecond, range = 0.0..=UNLIMITED)]
    speed: f32,
    /// Its top speed when badly damaged.
    #[param(via = PerSecond, range = ..=UNLIMITED)]
    speed_damaged: Option<f32>,
    /// How fast it turns.
    #[param(via = DegreesPerSecond, range = 0.0..)]
    turn_rate: f32,
    /// How fast it turns when badly damaged.
    #[param(via = DegreesPerSecond)]
    turn_rate_damaged: Option<f32>,
    /// How fast it gains speed.
    #[param(via = PerSecondSquared, range = 0.0..)]
    acceleration: f32,
    /// How fast it gains speed when badly damaged.
    #[param(via = PerSecondSquared)]
    acceleration_damaged: Option<f32>,
    /// How fast it loses speed.
    #[param(via = PerSecondSquared, range = 0.0..)]
    braking: f32,
    /// Above 0, it cannot turn on the spot to aim, and in the air it cannot stop.
    #[param(via = PerSecond, range = 0.0..=UNLIMITED)]
    min_speed: f32,
    /// The speed that wheels keep up in a turn.
    #[param(via = PerSecond)]
    pub(crate) min_turn_speed: f32,
    /// How high above the ground it flies.
    #[param(range = 0.0..=UNLIMITED)]
    pub(crate) preferred_height: f32,
    /// How fast it sinks, if it is a parachute's.
    #[param(via = PerSecond)]
    speed_limit_z: Option<f32>,
    /// How near its goal it must come. The default is a tenth of a cell.
    close_enough_dist: Option<f32>,
    /// Above this height it is an air target.
    pub(crate) airborne_targeting_height: Option<f32>,
    /// What `PreferredHeight` is measured from, and whether it is sought or set outright. The default
    /// is SURFACE_RELATIVE_HEIGHT with AIR, and otherwise NO_Z_MOTIVE_FORCE.
    #[param(key = "ZAxisBehavior")]
    pub(crate) height_rule: Option<HeightRule>,
    /// Its most upward acceleration, from which gravity is taken. It takes a `PhysicsBehavior`. Without
    /// it, it climbs at half its speed.
    #[param(via = PerSecondSquared, range = 0.0..=UNLIMITED)]
    pub(crate) lift: f32,
    /// The same when badly damaged.
    #[param(via = PerSecondSquared, range = ..=UNLIMITED)]
    lift_damaged: Option<f32>,
    /// The share of the way to its height that it aims to cover in a tick.
    #[param(default = 1.0, range = 0.0..=1.0)]
    pub(crate) preferred_height_damping: f32,
    /// With No, it leaps where the ground falls away. It takes a `PhysicsBehavior`.
    #[param(default = true)]
    pub(crate) stick_to_ground: bool,
    /// Whether it can drive and steer off the ground. The default is so with AIR.
    pub(crate) allow_airborne_motive_force: Option<bool>,
    /// Whether it has yet to arrive while it is not at its height.
    #[param(key = "CloseEnoughDist3D")]
    pub(crate) arrives_at_height: bool,
    /// Whether wheels reverse from rest for a goal that is behind.
    pub(crate) can_move_backwards: bool,
    /// How many of its radii ahead of its centre it turns about. Negative is behind.
    #[param(range = -100.0..=100.0)]
    pub(crate) turn_pivot_offset: f32,
    /// HOVER stops turning within this much travel of its goal.
    pub(crate) slide_into_place_time: Ticks,
    /// The radius at which it circles while idle, if it cannot stop. 0 is its tightest turn, and a
    /// negative one goes round clockwise.
    circling_radius: f32,
    /// The most that THRUST turns in a tick. At 0 it cannot steer.
    #[param(via = Degrees)]
    pub(crate) max_thrust_angle: Option<f32>,
    /// Where infantry stand in a formation: MOVES_FRONT, MOVES_MIDDLE or MOVES_BACK.
    pub(crate) group_movement_priority: MarchingOrder,
    /// Whether its wreck keeps its speed in the air.
    pub(crate) locomotor_works_when_dead: bool,
    /// Whether it has the frictions of the ground in the air too, once it is thrown or dead.
    #[param(key = "Apply2DFrictionWhenAirborne")]
    pub(crate) grips_the_air: bool,
    /// What is added to all its frictions.
    #[param(key = "Extra2DFriction", via = PerSecond, range = -1.0..=1.0)]
    pub(crate) extra_friction: f32,
}

impl Name for Locomotor {
    const DOMAIN: Domain = Domain::new("Locomotor");
    const SPELLING: Spelling = Spelling::Defined;
}

impl Definition for Locomotor {}

/// Far beyond any real rate, and small enough to square.
const UNLIMITED: f32 = 1e6;

/// A locomotor's limits for one tick.
#[derive(Clone, Copy)]
pub(crate) struct Rates {
    pub(crate) speed: f32,
    pub(crate) acceleration: f32,
    pub(crate) turn_angle: f32,
    pub(crate) turn: Turn,
    /// How many times its usual speed `speed` is.
    pub(crate) haste: f32,
    pub(crate) lift: f32,
}

impl Rates {
    fn new(speed: f32, acceleration: f32, turn_rate: f32) -> Self {
        let turn_angle = limit(turn_rate);
        Self {
            speed,
            acceleration: limit(acceleration),
            turn_angle,
            turn: Turn::new(turn_angle),
            haste: 1.0,
            lift: 0.0,
        }
    }

    /// The same with the object's `SPEED`.
    pub(crate) fn modified(self, adjustment: Adjustment, scale: Scale) -> Self {
        let speed = (self.speed + scale.per_second(adjustment.added())) * adjustment.factor();
        let speed = if speed > 0.0 { speed.min(UNLIMITED) } else { 0.0 };
        Self { speed, haste: if self.speed > 0.0 { speed / self.speed } else { 1.0 }, ..self }
    }
}

fn limit(rate: f32) -> f32 {
    if rate > 0.0 { rate.min(UNLIMITED) } else { UNLIMITED }
}

/// The locomotor of a template, ready for use.
#[derive(Clone)]
pub(crate) struct Drive {
    pub(crate) locomotor: Arc<Locomotor>,
    pub(crate) healthy: Rates,
    damaged: Rates,
    pub(crate) braking: f32,
    pub(crate) close_enough: f32,
    pub(crate) min_speed: f32,
    /// 0 on the ground.
    pub(crate) cruise_height: f32,
    game: Arc<GameData>,
    /// Whether its height takes more than keeping `cruise_height` above the surface.
    pub(crate) has_height_rule: bool,
    /// Whether it reverses, pivots or slides.
    pub(crate) has_knacks: bool,
    /// How it turns while it circles, and to which side.
    pub(crate) circling: (Turn, f32),
    pub(crate) major_radius: f32,
    pub(crate) gravity: f32,
}

impl Drive {
    /// The usual locomotor of the normal set.
    pub(crate) fn of(setup: &Setup<'_>) -> Option<Self> {
        Self::all_of(setup, setup.facet::<LocomotorSets>()?.normal()?).into_iter().next()
    }

    /// The radius of its tightest turn at full speed.
    pub(crate) fn turning_radius(&self) -> f32 {
        self.healthy.speed / self.healthy.turn_angle
    }

    pub(crate) fn vertical_speed(&self) -> Option<f32> {
        self.locomotor.speed_limit_z.filter(|&speed| speed > 0.0).map(limit)
    }

    /// The locomotors of a set, with those for land or air first.
    pub(crate) fn all_of(setup: &Setup<'_>, set: LocomotorSet) -> Vec<Self> {
        let sets = setup.facet::<LocomotorSets>().into_iter().flat_map(|sets| &sets.locomotor.0);
        let ids = sets.filter(|(each, _)| *each == set).flat_map(|(_, ids)| ids);
        let mut all: Vec<_> = ids.filter_map(|&id| setup.definition(id?)).collect();
        all.sort_by_key(|each| !each.surfaces.has_any(&[surface::GROUND, surface::AIR].into()));
        all.into_iter().map(|locomotor| Self::new(locomotor, setup)).collect()
    }

    fn new(locomotor: Arc<Locomotor>, setup: &Setup<'_>) -> Self {
        let Locomotor { speed, acceleration, turn_rate, .. } = *locomotor;
        let or_healthy =
            |damaged: Option<f32>, healthy| damaged.filter(|&rate| rate >= 0.0).unwrap_or(healthy);
        let (has_air, is_thrust) =
            (locomotor.surfaces.has(surface::AIR), locomotor.appearance == Appearance::Thrust);
        let flies = has_air
            && (is_thrust
                || !matches!(
                    locomotor.height_rule,
                    Some(HeightRule::Gravity | HeightRule::SeaLevel)
                ));
        let is_helpless = flies
            && !is_thrust
            && locomotor.preferred_height > 0.0
            && locomotor.allow_airborne_motive_force == Some(false);
        let most_turn = locomotor
            .max_thrust_angle
            .filter(|_| is_thrust)
            .map_or(UNLIMITED, |it| it.max(f32::MIN_POSITIVE));
        let rates = |speed, acceleration, turn_rate, lift| Rates {
            lift,
            ..Rates::new(
                if is_helpless { 0.0 } else { speed },
                acceleration,
                limit(turn_rate).min(most_turn),
            )
        };
        let circling = locomotor.min_speed / locomotor.circling_radius.abs();
        let has_usual_rule = match locomotor.height_rule {
            None | Some(HeightRule::Gravity) => true,
            Some(rule) => flies && rule == HeightRule::SurfaceRelativeHeight,
        };
        Self {
            healthy: rates(speed, acceleration, turn_rate, locomotor.lift),
            damaged: rates(
                or_healthy(locomotor.speed_damaged, speed),
                or_healthy(locomotor.acceleration_damaged, acceleration),
                or_healthy(locomotor.turn_rate_damaged, turn_rate),
                or_healthy(locomotor.lift_damaged, locomotor.lift),
            ),
            has_height_rule: !has_usual_rule
                || if flies {
                    locomotor.lift > 0.0 || locomotor.preferred_height_damping < 1.0
                } else {
                    !locomotor.stick_to_ground
                },
            has_knacks: locomotor.can_move_backwards
                || locomotor.turn_pivot_offset != 0.0
                || locomotor.slide_into_place_time > Ticks(0),
            circling: (
                Turn::new(circling.min(limit(turn_rate))),
                if locomotor.circling_radius < 0.0 { -1.0 } else { 1.0 },
            ),
            major_radius: setup.geometry().major_radius,
            gravity: setup.globals::<GameData>().gravity(setup.scale()).abs().clamp(1e-3, 1e4),
            braking: limit(locomotor.braking),
            close_enough: locomotor.close_enough_dist.unwrap_or(setup.scale().cell / 10.0),
            min_speed: locomotor.min_speed,
            cruise_height: if flies { locomotor.preferred_height } else { 0.0 },
            game: setup.globals(),
            locomotor,
        }
    }

    #[inline]
    pub(crate) fn rates(&self, health: Option<&Health>) -> &Rates {
        let hurt =
            |&health| self.game.damage_state(health) >= self.game.0.movement_penalty_damage_state;
        if health.is_some_and(hurt) { &self.damaged } else { &self.healthy }
    }
}

/// How far above the ground a template's objects fly, which is 0 for most.
pub fn cruise_height(template: &Template) -> f32 {
    template.facet::<Drive>().map_or(0.0, |drive| drive.cruise_height)
}

#[derive(Params)]
pub(crate) struct LocomotorSets {
    /// A set, and its locomotors for different surfaces.
    locomotor: BySet,
}

impl LocomotorSets {
    pub(crate) fn all(&self) -> impl Iterator<Item = LocomotorSet> {
        self.locomotor.0.iter().map(|&(set, _)| set)
    }

    /// SET_NORMAL, or else the first set there is.
    pub(crate) fn normal(&self) -> Option<LocomotorSet> {
        self.all().find(|&set| set == LocomotorSet::Normal).or(self.all().next())
    }
}

#[derive(Default)]
struct BySet(Vec<(LocomotorSet, Vec<Option<Id<Locomotor>>>)>);

/// A line replaces only its own set, so that a child keeps its parent's others.
impl Field for BySet {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let line: (LocomotorSet, _) = reader.value(words)?;
        self.0.retain(|(set, _)| *set != line.0);
        self.0.push(line);
        Ok(())
    }
}

/// The most that any of a template's locomotors covers in a tick.
pub(crate) fn top_speed(setup: &Setup<'_>) -> f32 {
    let sets = setup.facet::<LocomotorSets>().into_iter().flat_map(LocomotorSets::all);
    sets.flat_map(|set| Drive::all_of(setup, set)).map(|it| it.healthy.speed).fold(0.0, f32::max)
}
