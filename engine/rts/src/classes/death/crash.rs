//! `JetSlowDeathBehavior` and `HelicopterSlowDeathBehavior`, which are drawn like slow deaths.

use phalanx_core::prelude::*;
use phalanx_core::units::{DegreesPerSecond, PerSecond, PerSecondSquared, Percent};
use phalanx_core::{Veterancy, math};

use super::throes::{SlowPhase, Throes, midpoint};
use super::timers::DeathTimers;
use crate::model::{CreationList, GameData, Mass, Origin, OriginParts, is_aloft, rank, status};

/// The keys that both have.
#[derive(Params)]
#[params(unused = "ModifierBonusPerOverkillPercent DestructionDelayVariance SinkRate SinkDelay")]
#[params(unused = "SinkDelayVariance")]
struct Crash {
    #[param(flatten)]
    when: DieFilter,
    /// Its weight in the draw.
    #[param(default = 10)]
    probability_modifier: u32,
    /// After this long it is removed, wherever it is. 0 is never.
    destruction_delay: Ticks,
    /// The share of gravity that pulls it down.
    #[param(via = Percent, default = 0.01, range = 0.01..=100.0)]
    fall_how_fast: f32,
    /// Played as it hits the ground.
    #[param(key = "FXHitGround")]
    impact_effect: Option<Id<Cue>>,
    /// Run as it hits the ground.
    #[param(key = "OCLHitGround")]
    impact_list: Option<Id<CreationList>>,
    /// Played at the end.
    #[param(key = "FXFinalBlowUp")]
    final_effect: Option<Id<Cue>>,
    /// Run at the end.
    #[param(key = "OCLFinalBlowUp")]
    final_list: Option<Id<CreationList>>,
    #[param(flatten)]
    throes: Throes,
    #[param(skip)]
    pull: f32,
}

#[derive(State, Clone, Default)]
pub(super) struct Fall {
    velocity: Vec3,
    began: Tick,
    /// When it breaks up further, if it is still falling.
    breaks_at: Option<Tick>,
    landed_at: Option<Tick>,
    midpoint_at: Option<Tick>,
}

#[derive(Parts)]
pub(super) struct CrashParts<'a> {
    timers: &'a mut DeathTimers,
    position: &'a mut Position,
    flags: &'a mut Flags<Status>,
    origin: OriginParts<'a>,
}

fn burst(
    effect: Option<Id<Cue>>,
    list: Option<Id<CreationList>>,
    own: &CrashParts<'_>,
    cx: &mut Context,
) {
    cx.play(effect);
    Origin::new(*own.position, own.origin).create(list, cx);
}

impl Crash {
    fn install(&mut self, setup: &mut Setup<'_>) {
        let gravity = setup.globals::<GameData>().gravity(setup.scale()).abs().clamp(1e-3, 1e4);
        self.pull = gravity * self.fall_how_fast;
    }

    /// Takes the object over from its physics, unless another death has it.
    fn begin(
        fall: &mut Fall,
        own: &mut CrashParts<'_>,
        breaks_after: Ticks,
        cx: &mut Context,
    ) -> bool {
        let is_ours = own.timers.claim(cx.template());
        if is_ours {
            let velocity =
                own.origin.velocity.map_or(Vec3::ZERO, |velocity| velocity.0.with_z(0.0));
            let (began, breaks_at) = (cx.tick(), Some(cx.tick() + breaks_after));
            *fall = Fall { velocity, began, breaks_at, landed_at: None, midpoint_at: None };
            own.flags.insert(status::HELD);
            cx.sleep(Sleep::NONE);
        }
        is_ours
    }

    /// What it does as it begins to fall.
    fn start_falling(&self, fall: &mut Fall, own: &CrashParts<'_>, cx: &mut Context<'_>) {
        let (random, mass) =
            (&mut cx.random(), cx.template().facet().map_or(1.0, |&Mass(mass)| mass));
        let fling = self.throes.fling(random).filter(|force| force.length().is_finite());
        fall.velocity += (fling.unwrap_or_default() / mass).clamp_length_max(1e4);
        fall.midpoint_at = (self.destruction_delay > Ticks(0))
            .then(|| cx.tick() + midpoint(self.destruction_delay, random));
        self.throes.perform(SlowPhase::Initial, &Origin::new(*own.position, own.origin), cx);
    }

    /// Falls, or lies on the ground for a while. `None` says that it has blown up.
    fn advance(
        &self,
        fall: &mut Fall,
        own: &mut CrashParts<'_>,
        lies: Ticks,
        cx: &mut Context,
    ) -> Option<Sleep> {
        let now = cx.tick();
        if fall.landed_at.is_none() {
            fall.velocity.z -= self.pull;
            own.position.0 += fall.velocity;
            let ground = cx.world().height(own.position.xy());
            if own.position.0.z <= ground {
                (own.position.0.z, fall.landed_at, fall.breaks_at) = (ground, Some(now), None);
                burst(self.impact_effect, self.impact_list, own, cx);
            }
        }
        let is_overdue =
            self.destruction_delay > Ticks(0) && now >= fall.began + self.destruction_delay;
        let origin = Origin::new(*own.position, own.origin);
        if fall.midpoint_at.take_if(|at| now >= *at).is_some() {
            self.throes.perform(SlowPhase::Midpoint, &origin, cx);
        }
        match fall.landed_at.map(|landed_at| landed_at + lies) {
            Some(end) if now >= end => burst(self.final_effect, self.final_list, own, cx),
            _ if is_overdue => self.throes.perform(SlowPhase::Final, &origin, cx),
            _ => return Some(Sleep::NONE),
        }
        cx.remove();
        None
    }
}

impl Fall {
    fn breaks_up(&mut self, now: Tick) -> bool {
        self.breaks_at.take_if(|at| now >= *at).is_some()
    }
}

/// Flies straight on while it falls, and blows up on the ground.
#[derive(Params)]
#[params(unused = "RollRate RollRateDelta PitchRate DeathLoopSound")]
pub(super) struct JetSlowDeathBehavior {
    #[param(flatten)]
    crash: Crash,
    /// Played if it dies on the ground, which is then all that happens.
    #[param(key = "FXOnGroundDeath")]
    grounded_effect: Option<Id<Cue>>,
    /// Run if it dies on the ground.
    #[param(key = "OCLOnGroundDeath")]
    grounded_list: Option<Id<CreationList>>,
    /// Played as it dies in the air.
    #[param(key = "FXInitialDeath")]
    initial_effect: Option<Id<Cue>>,
    /// Run as it dies in the air.
    #[param(key = "OCLInitialDeath")]
    initial_list: Option<Id<CreationList>>,
    /// How long after that the second pair follows, if it is still falling.
    delay_secondary_from_initial_death: Ticks,
    /// Played as it breaks up further.
    #[param(key = "FXSecondary")]
    secondary_effect: Option<Id<Cue>>,
    /// Run as it breaks up further.
    #[param(key = "OCLSecondary")]
    secondary_list: Option<Id<CreationList>>,
    /// How long it lies on the ground.
    delay_final_blow_up_from_hit_ground: Ticks,
}

impl Module for JetSlowDeathBehavior {
    type State = Fall;
    type Own<'a> = CrashParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.crash.install(setup);
    }
}

impl Die for JetSlowDeathBehavior {
    fn filter(&self) -> &DieFilter {
        &self.crash.when
    }

    fn weight(&self) -> Option<u32> {
        Some(self.crash.probability_modifier)
    }

    fn die(&self, fall: &mut Fall, mut own: CrashParts<'_>, _: &Hit, cx: &mut Context<'_>) {
        if !Crash::begin(fall, &mut own, self.delay_secondary_from_initial_death, cx) {
            return;
        }
        if is_aloft(cx.world(), own.position.0) {
            burst(self.initial_effect, self.initial_list, &own, cx);
            self.crash.start_falling(fall, &own, cx);
        } else {
            burst(self.grounded_effect, self.grounded_list, &own, cx);
            cx.remove();
        }
    }
}

impl Update for JetSlowDeathBehavior {
    const STARTS_ASLEEP: bool = true;
    const WHILE_DEAD: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(&self, fall: &mut Fall, mut own: CrashParts<'_>, cx: &mut Context<'_>) -> Sleep {
        if fall.breaks_up(cx.tick()) {
            burst(self.secondary_effect, self.secondary_list, &own, cx);
        }
        let lies = self.delay_final_blow_up_from_hit_ground;
        self.crash.advance(fall, &mut own, lies, cx).unwrap_or(Sleep::Forever)
    }
}

/// Spirals down, loses its blades on the way, and leaves a wreck.
#[derive(Params)]
#[params(unused = "MinSelfSpin MaxSelfSpin SelfSpinUpdateDelay SelfSpinUpdateAmount")]
#[params(unused = "AttachParticle AttachParticleBone AttachParticleLoc SoundDeathLoop")]
#[params(unused = "BladeObjectName BladeBoneName")]
pub(super) struct HelicopterSlowDeathBehavior {
    #[param(flatten)]
    crash: Crash,
    /// How fast its course turns.
    #[param(via = DegreesPerSecond)]
    spiral_orbit_turn_rate: f32,
    /// How fast it goes round. It goes no faster than it was flying, or than a tenth of this.
    #[param(via = PerSecond, range = 0.0..=1e4)]
    spiral_orbit_forward_speed: f32,
    /// The share of that speed that it keeps from tick to tick.
    #[param(default = 1.0, range = 0.0..=1.0)]
    spiral_orbit_forward_speed_damping: f32,
    /// The least time until the blades fly off.
    min_blade_fly_off_delay: Ticks,
    /// The most time until the blades fly off.
    max_blade_fly_off_delay: Ticks,
    /// Played as the blades fly off.
    #[param(key = "FXBlade")]
    blade_effect: Option<Id<Cue>>,
    /// Run as the blades fly off.
    #[param(key = "OCLBlade")]
    blade_list: Option<Id<CreationList>>,
    /// Run then too, if it is above REGULAR.
    #[param(key = "OCLEjectPilot")]
    pilot_list: Option<Id<CreationList>>,
    /// How long it lies on the ground.
    delay_from_ground_to_final_death: Ticks,
    /// What takes its place.
    final_rubble_object: Option<TemplateId>,
    /// How fast it slows down to `SpiralOrbitForwardSpeed`. The default is at once.
    #[param(via = PerSecondSquared, range = 0.0..)]
    max_braking: Option<f32>,
}

impl Module for HelicopterSlowDeathBehavior {
    type State = Fall;
    type Own<'a> = CrashParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.crash.install(setup);
    }
}

impl Die for HelicopterSlowDeathBehavior {
    fn filter(&self) -> &DieFilter {
        &self.crash.when
    }

    fn weight(&self) -> Option<u32> {
        Some(self.crash.probability_modifier)
    }

    fn die(&self, fall: &mut Fall, mut own: CrashParts<'_>, _: &Hit, cx: &mut Context<'_>) {
        let delay = cx.random().ticks(self.min_blade_fly_off_delay, self.max_blade_fly_off_delay);
        if Crash::begin(fall, &mut own, delay, cx) {
            let most = self.spiral_orbit_forward_speed;
            let speed = fall.velocity.length().max(most / 10.0);
            let speed = if self.max_braking.is_some() { speed } else { speed.min(most) };
            fall.velocity = (own.origin.heading.0 * speed).extend(0.0);
            self.crash.start_falling(fall, &own, cx);
        }
    }
}

impl Update for HelicopterSlowDeathBehavior {
    const STARTS_ASLEEP: bool = true;
    const WHILE_DEAD: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(&self, fall: &mut Fall, mut own: CrashParts<'_>, cx: &mut Context<'_>) -> Sleep {
        if fall.breaks_up(cx.tick()) {
            burst(self.blade_effect, self.blade_list, &own, cx);
            let is_veteran =
                own.origin.veterancy.is_some_and(|&Veterancy(rank)| rank > rank::REGULAR);
            burst(None, self.pilot_list.filter(|_| is_veteran), &own, cx);
        }
        let course = math::direction(self.spiral_orbit_turn_rate).rotate(fall.velocity.truncate());
        let kept = self.spiral_orbit_forward_speed_damping;
        let braked = self
            .max_braking
            .map(|most| (course.length() - most).max(self.spiral_orbit_forward_speed));
        let slowed = match braked {
            Some(speed) if speed < course.length() => course.clamp_length_max(speed),
            _ => course * kept,
        };
        fall.velocity = slowed.extend(fall.velocity.z);

        let sleep = self.crash.advance(fall, &mut own, self.delay_from_ground_to_final_death, cx);
        if let Some(wreck) = self.final_rubble_object.filter(|_| sleep.is_none()) {
            cx.spawn(wreck, own.position.0).facing(own.origin.heading.0);
        }
        sleep.unwrap_or(Sleep::Forever)
    }
}
