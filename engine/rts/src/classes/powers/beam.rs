//! `ParticleUplinkCannonUpdate`.

use std::f32::consts::TAU;

use phalanx_core::math;
use phalanx_core::prelude::*;
use phalanx_core::units::PerSecond;

use crate::fog::Explore;
use crate::model::{
    Casting, Charges, Handling, PowerHandlers, SpecialPower, Steer, damage, death_type, refusal,
};

/// Carries out a `SpecialAbility` with a beam from above. A person's stands on its target, and any
/// other snakes across it, until `Steer` names a new point.
#[derive(Params)]
#[params(unused = "BeginChargeTime RaiseAntennaTime ReadyDelayTime")]
#[params(unused = "OuterEffectBoneName OuterEffectNumBones ConnectorBoneName FireBoneName")]
#[params(unused = "OuterNodesLightFlareParticleSystem OuterNodesMediumFlareParticleSystem")]
#[params(unused = "OuterNodesIntenseFlareParticleSystem ConnectorMediumLaserName")]
#[params(unused = "ConnectorIntenseLaserName LaserBaseLightFlareParticleSystemName")]
#[params(unused = "BeamLaunchFX DelayBetweenLaunchFX TotalScorchMarks")]
#[params(unused = "ScorchMarkScalar")]
#[params(unused = "PoweringUpSoundLoop UnpackToIdleSoundLoop")]
#[params(unused = "FiringToPackSoundLoop GroundAnnihilationSoundLoop GroundHitFX")]
#[params(
    unused = "ConnectorMediumFlare ConnectorIntenseFlare LaserBaseMediumFlareParticleSystemName"
)]
#[params(unused = "LaserBaseIntenseFlareParticleSystemName")]
pub(super) struct ParticleUplinkCannonUpdate {
    /// The power that it carries out.
    special_power_template: Option<Id<SpecialPower>>,
    /// How long until the beam reaches the ground.
    beam_travel_time: Ticks,
    /// How long it stays there.
    total_firing_time: Ticks,
    /// How often it deals damage in that time.
    total_damage_pulses: u16,
    /// What that comes to.
    damage_per_second: f32,
    /// What the damage is made of.
    #[param(default = damage::LASER)]
    damage_type: Id<DamageType>,
    /// How its victims die.
    #[param(default = death_type::LASERED)]
    death_type: Id<DeathType>,
    /// The beam's radius, in cells. It hits what has its centre within that.
    #[param(default = 1.0)]
    damage_radius_scalar: f32,
    /// The length of its path, which leads away from the cannon.
    swath_of_death_distance: f32,
    /// How far the path swings to each side.
    swath_of_death_amplitude: f32,
    /// Left on the ground by each pulse.
    damage_pulse_remnant_object_name: Option<TemplateId>,
    /// With any name, the radius is 1.3 times as large. Logic does not read the laser's own width.
    particle_beam_laser_name: Option<String>,
    /// How long it takes to grow to that radius, and to shrink again after `TotalFiringTime`.
    width_grow_time: Ticks,
    /// How fast it goes where it is steered.
    #[param(via = PerSecond, range = 0.0..=1e6)]
    manual_driving_speed: f32,
    /// How fast it goes after two orders in quick succession.
    #[param(via = PerSecond, range = 0.0..=1e6)]
    manual_fast_driving_speed: f32,
    /// How quick that is.
    #[param(default = Ticks(500))]
    double_click_to_fast_drive_delay: Ticks,
    /// Ground this near to it becomes explored.
    reveal_range: f32,
}

#[derive(State, Clone)]
pub(super) struct Beam {
    target: Vec2,
    lands_at: Tick,
    pulses: u16,
    /// Where it is, unless it snakes.
    spot: Option<Vec2>,
    steered_at: Option<Tick>,
    speed: f32,
}

impl Module for ParticleUplinkCannonUpdate {
    type State = Option<Beam>;
    type Own<'a> = (&'a Position, &'a mut Charges);

    fn install(&mut self, setup: &mut Setup<'_>) {
        PowerHandlers::add(setup, self.special_power_template, Handling::Alone);
    }
}

impl On<Casting> for ParticleUplinkCannonUpdate {
    fn on(
        &self,
        beam: &mut Option<Beam>,
        (_, charges): Self::Own<'_>,
        casting: &Casting,
        cx: &mut Context<'_>,
    ) {
        if self.special_power_template == Some(casting.power) {
            let lands_at = cx.tick() + self.beam_travel_time;
            let target = casting.at.truncate();
            let spot = casting.is_by_hand.then_some(target);
            *beam = Some(Beam { target, lands_at, pulses: 0, spot, steered_at: None, speed: 0.0 });
            charges.reload(casting.power, cx.content(), cx.tick());
            cx.sleep(Sleep::Until(lands_at));
        }
    }
}

impl ParticleUplinkCannonUpdate {
    fn is_on(&self, beam: &Beam) -> bool {
        beam.pulses < self.total_damage_pulses
    }

    fn spot(&self, beam: &Beam, cannon: Vec2) -> Vec2 {
        let progress = f32::from(beam.pulses) / f32::from(self.total_damage_pulses);
        let swing = math::direction(TAU * progress).y * self.swath_of_death_amplitude;
        let path = Vec2::new((progress - 0.5) * self.swath_of_death_distance, swing);
        beam.spot.unwrap_or(beam.target + (beam.target - cannon).normalize_or(Vec2::X).rotate(path))
    }

    fn pulse(&self, spot: Vec2, age: Ticks, cx: &mut Context<'_>) {
        let (world, scale, grows) =
            (cx.world(), cx.content().scale(), self.width_grow_time.0 as f32);
        let (age, firing) = (age.0 as f32, self.total_firing_time.0 as f32);
        let share =
            if grows > 0.0 { (age.min(firing + grows - age) / grows).clamp(0.0, 1.0) } else { 1.0 };
        let unit =
            if self.particle_beam_laser_name.is_some() { 1.3 * scale.cell } else { scale.cell };
        let amount = scale.per_second(self.damage_per_second)
            * (firing / f32::from(self.total_damage_pulses));
        let hit = cx.hit(amount, self.damage_type).dying(self.death_type);
        let struck = world.near(spot, share * self.damage_radius_scalar * unit).living();
        struck.iter().for_each(|victim| cx.send(victim.id(), hit));
        if let Some(remnant) = self.damage_pulse_remnant_object_name.filter(|_| spot.is_finite()) {
            cx.spawn(remnant, spot.extend(world.height(spot)));
        }
        if self.reveal_range > 0.0 {
            cx.defer(Explore { team: cx.team(), at: spot, radius: self.reveal_range });
        }
    }
}

impl Update for ParticleUplinkCannonUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        beam: &mut Option<Beam>,
        (at, _): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let Some(beam) = beam.as_mut().filter(|beam| self.is_on(beam)) else {
            return Sleep::Forever;
        };
        beam.spot = beam.spot.map(|spot| spot.move_towards(beam.target, beam.speed));
        let step = (self.total_firing_time + self.width_grow_time).0 as f32
            / f32::from(self.total_damage_pulses);
        let due = Ticks((step * f32::from(beam.pulses)) as u32);
        if cx.tick() >= beam.lands_at + due {
            self.pulse(self.spot(beam, at.xy()), due, cx);
            beam.pulses += 1;
        }
        Sleep::NONE
    }
}

impl Obey<Steer> for ParticleUplinkCannonUpdate {
    fn obey(
        &self,
        beam: &mut Option<Beam>,
        (at, _): Self::Own<'_>,
        order: &Steer,
        cx: &mut Context<'_>,
    ) -> Reply {
        let Some(beam) = beam.as_mut().filter(|beam| self.is_on(beam)) else {
            return Reply::Refused(refusal::NOTHING_TO_STEER);
        };
        if !order.to.is_finite() {
            return Reply::Refused(refusal::NO_SUCH_PLACE);
        }
        let last = beam.steered_at.replace(cx.tick());
        let is_urged =
            last.is_some_and(|last| cx.tick().since(last) < self.double_click_to_fast_drive_delay);
        beam.speed =
            if is_urged { self.manual_fast_driving_speed } else { self.manual_driving_speed };
        (beam.spot, beam.target) =
            (Some(self.spot(beam, at.xy())), order.to.clamp(Vec2::ZERO, cx.world().map_size()));
        Reply::Done
    }
}
