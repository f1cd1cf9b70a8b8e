//! `CreateObject` and `CreateDebris`.

use phalanx_content::Problem;
use phalanx_core::Random;
use phalanx_core::prelude::*;
use phalanx_core::units::{Coordinates, PerSecond, Percent};

use crate::model::{
    CreationOptions, CreationStep, Impulse, Keys, Lifetime, Load, MakeInvulnerable, MovementClass,
    Origin, RandomForce, Slide, StartAs, Succeeds, damage, death_type, has_lost, is_aloft, is_land,
    kind, rank,
};
use crate::paths::{Places, settle_near};

const MOST_AT_ONCE: i32 = 100_000;

#[derive(Field, Clone, Copy, Default, PartialEq)]
enum Disposition {
    #[default]
    OnGroundAligned,
    LikeExisting,
    SendItOut,
    SendItFlying,
    SendItUp,
    RandomForce,
    InheritVelocity,
    Floating,
    Whirling,
}

#[derive(Params)]
#[params(
    unused = "ModelNames AnimationSet ParticleSystem FXFinal BounceSound OkToChangeModelColor"
)]
#[params(
    unused = "SpinRate YawRate PitchRate RollRate OrientInForceDirection Shadow MinLODRequired"
)]
#[params(unused = "FadeIn FadeOut FadeTime FadeSound ExtraBounciness PreserveLayer")]
#[params(unused = "ObjectCount")]
pub(super) struct CreateObjects {
    /// Each new object is one of these.
    #[param(repeat)]
    object_names: Vec<Vec<Option<TemplateId>>>,
    /// How many to make.
    #[param(default = 1)]
    count: i32,
    /// Where, in the source's frame.
    #[param(via = Coordinates)]
    offset: Vec3,
    /// How they are placed and thrown.
    #[param(default = Keys::of(&[Disposition::OnGroundAligned]))]
    disposition: Keys<Disposition>,
    /// How hard they are thrown.
    disposition_intensity: f32,
    #[param(flatten)]
    force: RandomForce,
    /// Replaces their own mass.
    mass: Option<f32>,
    /// The least that replaces their own lifetime.
    min_lifetime: Ticks,
    /// The most that replaces their own lifetime.
    max_lifetime: Ticks,
    /// Whether they get the source's rank.
    inherits_veterancy: bool,
    /// Whether they are scattered around the source.
    spread_formation: bool,
    /// How far from it at least.
    #[param(key = "MinDistanceAFormation")]
    nearest: f32,
    /// How far from it at most.
    #[param(key = "MaxDistanceFormation")]
    farthest: f32,
    /// Whether they die if they appear on water or a cliff.
    dies_on_bad_land: bool,
    /// For how long they are INVULNERABLE, unless they are put in a container.
    invulnerable_time: Ticks,
    /// Makes nothing while the source is in the air.
    skip_if_significantly_airborne: bool,
    /// Makes nothing for a defeated player.
    requires_live_player: bool,
    /// Whether they ride in the source. Those that get no seat are removed.
    contain_inside_source_object: bool,
    /// A container, such as a parachute, that each is put in.
    put_in_container: Option<TemplateId>,
    /// Each draws its own least distance, between `MinDistanceAFormation` and this.
    #[param(key = "MinDistanceBFormation")]
    nearest_at_most: Option<f32>,
    /// The least share of their health that they start with.
    #[param(via = Percent, default = 1.0, range = 0.0..=1.0)]
    min_health: f32,
    /// The greatest share.
    #[param(via = Percent, default = 1.0, range = 0.0..=1.0)]
    max_health: f32,
    /// What is added to their frictions. It may be negative.
    #[param(via = PerSecond, range = -1.0..=1.0)]
    extra_friction: f32,
    /// Whether they pass through the source.
    ignore_primary_obstacle: bool,
}

impl CreateObjects {
    pub(super) fn checked(self) -> Result<Self, Problem> {
        if self.count > MOST_AT_ONCE {
            return Err(Problem::error(format!("`Count` may be at most {MOST_AT_ONCE}")));
        }
        Ok(self)
    }

    pub(super) fn of(self, template: Option<TemplateId>) -> Self {
        Self { object_names: vec![vec![template]], ..self }
    }
}

impl CreationStep for CreateObjects {
    fn run(&self, origin: &Origin, options: &mut CreationOptions, cx: &mut Context<'_>) {
        let world = cx.world();
        if (self.skip_if_significantly_airborne && is_aloft(world, origin.position))
            || (self.requires_live_player && has_lost(world, cx.team()))
        {
            return;
        }
        let mut random = cx.random();
        for _ in 0..self.count {
            let mut names = self.object_names.iter().flatten();
            let nth = random.below(names.clone().count() as u64) as usize;
            let Some(&Some(template)) = names.nth(nth) else { continue };
            let rank = if self.inherits_veterancy { origin.rank } else { rank::REGULAR };
            let load = Load { template, rank };
            if self.contain_inside_source_object {
                cx.send(cx.id(), load);
                continue;
            }
            let mut at = origin.position
                + origin.heading.rotate(self.offset.truncate()).extend(self.offset.z);
            if self.spread_formation {
                let nearest = self
                    .nearest_at_most
                    .map_or(self.nearest, |most| random.between(self.nearest, most));
                at += (random.direction() * random.between(nearest, self.farthest.max(nearest)))
                    .extend(0.0);
            }
            if self.has(Disposition::OnGroundAligned) || self.has(Disposition::SendItOut) {
                at.z = world.height(at.truncate());
            }
            let heading = if self.has(Disposition::LikeExisting) {
                origin.heading
            } else {
                random.direction()
            };
            if !at.is_finite() {
                continue;
            }

            if let Some(container) = self.put_in_container {
                cx.spawn(container, at).facing(heading).with(load);
                continue;
            }
            let place = self.place(template, at, origin, cx);
            let (source, health) =
                (cx.id(), cx.content().template(template).and_then(Template::part::<Health>));
            let mut spawning = cx.spawn(template, place.unwrap_or(at)).facing(heading);
            if let Some(kick) = self.kick(origin, &mut random) {
                spawning = spawning.with(kick);
            }
            if self.extra_friction != 0.0 || self.ignore_primary_obstacle {
                spawning = spawning.with(Slide {
                    extra_friction: self.extra_friction,
                    passes_through: self.ignore_primary_obstacle.then_some(source),
                });
            }
            if let Some(health) = health.filter(|_| self.min_health < 1.0 || self.max_health < 1.0)
            {
                let share = random.between(self.min_health.min(self.max_health), self.max_health);
                spawning =
                    spawning.with(Hit::new(health.current * (1.0 - share), damage::UNRESISTABLE));
            }
            if std::mem::take(&mut options.succeeds) {
                spawning = spawning.with(Succeeds(source));
            }
            let is_timed = self.max_lifetime > Ticks(0);
            let span = is_timed.then(|| random.ticks(self.min_lifetime, self.max_lifetime));
            if let Some(span) = options.lifetime.or(span) {
                spawning = spawning.with(Lifetime(span));
            }
            if let Some(amount) = options.damage.take().filter(|&amount| amount > 0.0) {
                spawning = spawning.with(Hit::new(amount, damage::UNRESISTABLE));
            }
            if place.is_none() {
                spawning = spawning.with(Hit::kill().dying(death_type::FLOODED));
            }
            if self.invulnerable_time > Ticks(0) {
                spawning = spawning.with(MakeInvulnerable(self.invulnerable_time));
            }
            if rank != rank::REGULAR {
                spawning.with(StartAs(rank));
            }
        }
    }
}

impl CreateObjects {
    /// Where an object appears that was meant for a place, or `None` if it drowns there. Walkers and
    /// crates are kept on their source's side of whatever cannot be crossed.
    fn place(&self, id: TemplateId, at: Vec3, origin: &Origin, cx: &Context<'_>) -> Option<Vec3> {
        let (world, template) = (cx.world(), cx.content().template(id)?);
        if self.dies_on_bad_land && !is_land(world, at.truncate()) {
            return None;
        }
        let is = |kind| template.part::<Flags<Kind>>().is_some_and(|kinds| kinds.has(kind));
        let walks = template.facet::<MovementClass>().is_some() && !is(kind::IMMOBILE);
        if !(walks || is(kind::CRATE)) {
            return Some(at);
        }
        let stays = || !walks || Places::of(world, template, cx.team()).crosses(at.truncate());
        settle_near(id, at, origin.position, cx).or_else(|| stays().then_some(at))
    }

    fn kick(&self, origin: &Origin, random: &mut Random) -> Option<Impulse> {
        let mut within = |across: f32, low: f32, high: f32| {
            let [x, y] = [(); 2].map(|()| random.between(-across, across));
            Vec3::new(x, y, random.between(low, high)) * self.disposition_intensity
        };
        let mut force =
            if self.has(Disposition::SendItOut) { within(4.0, 0.0, 0.0) } else { Vec3::ZERO };
        let throw = if self.has(Disposition::SendItFlying) {
            Some(within(4.0, 1.0, 3.0))
        } else if self.has(Disposition::SendItUp) {
            Some(within(2.0, 3.0, 4.0))
        } else {
            self.has(Disposition::RandomForce).then(|| self.force.draw(random))
        };
        force += throw.unwrap_or_default();
        if self.has(Disposition::InheritVelocity) {
            force += origin.velocity;
        }
        let kick = Impulse { force, mass: self.mass, bounces: throw.is_some() };
        (kick != Impulse::new(Vec3::ZERO)).then_some(kick)
    }

    fn has(&self, disposition: Disposition) -> bool {
        self.disposition.has(disposition)
    }
}
