//! `ParticleUplinkCannonUpdate`.

use std::f32::consts::TAU;

use phalanx_core::math;
use phalanx_core::prelude::*;

use super::ability::PowerHandlers;
use super::casting::reload;
use crate::model::{Casting, Charges, SpecialPower, damage, death_type};

/// Carries out a `SpecialAbility` with a beam from above, which snakes across the target. The
/// player cannot steer it.
#[derive(Params)]
#[params(unused = "BeginChargeTime RaiseAntennaTime ReadyDelayTime WidthGrowTime RevealRange")]
#[params(unused = "OuterEffectBoneName OuterEffectNumBones ConnectorBoneName FireBoneName")]
#[params(unused = "OuterNodesLightFlareParticleSystem OuterNodesMediumFlareParticleSystem")]
#[params(unused = "OuterNodesIntenseFlareParticleSystem ConnectorMediumLaserName")]
#[params(unused = "ConnectorIntenseLaserName LaserBaseLightFlareParticleSystemName")]
#[params(unused = "ParticleBeamLaserName BeamLaunchFX DelayBetweenLaunchFX TotalScorchMarks")]
#[params(unused = "ScorchMarkScalar ManualDrivingSpeed ManualFastDrivingSpeed")]
#[params(unused = "DoubleClickToFastDriveDelay PoweringUpSoundLoop UnpackToIdleSoundLoop")]
#[params(unused = "FiringToPackSoundLoop GroundAnnihilationSoundLoop GroundHitFX")]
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
    /// The beam's radius, in cells.
    #[param(default = 1.0)]
    damage_radius_scalar: f32,
    /// The length of its path, which leads away from the cannon.
    swath_of_death_distance: f32,
    /// How far the path swings to each side.
    swath_of_death_amplitude: f32,
    /// Left on the ground by each pulse.
    damage_pulse_remnant_object_name: Option<TemplateId>,
}

#[derive(State, Clone)]
pub(super) struct Beam {
    target: Vec2,
    lands_at: Tick,
    pulses: u16,
}

impl Module for ParticleUplinkCannonUpdate {
    type State = Option<Beam>;
    type Own<'a> = (&'a Position, &'a mut Charges);

    fn install(&mut self, setup: &mut Setup<'_>) {
        PowerHandlers::add(setup, self.special_power_template, false);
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
            *beam = Some(Beam { target: casting.at.truncate(), lands_at, pulses: 0 });
            reload(charges, casting.power, cx);
            cx.sleep(Sleep::Until(lands_at));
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
        let Some(beam) = beam.as_mut().filter(|beam| beam.pulses < self.total_damage_pulses) else {
            return Sleep::Forever;
        };
        let (world, scale, total) =
            (cx.world(), cx.content().scale(), f32::from(self.total_damage_pulses));
        let progress = f32::from(beam.pulses) / total;
        let swing = math::direction(TAU * progress).y * self.swath_of_death_amplitude;
        let path = Vec2::new((progress - 0.5) * self.swath_of_death_distance, swing);
        let spot = beam.target + (beam.target - at.xy()).normalize_or(Vec2::X).rotate(path);

        let step = self.total_firing_time.0 as f32 / total;
        let hit = cx.hit(scale.per_second(self.damage_per_second) * step, self.damage_type);
        let struck = world.near(spot, self.damage_radius_scalar * scale.cell).touching().living();
        struck.iter().for_each(|victim| cx.send(victim.id(), hit.dying(self.death_type)));
        if let Some(remnant) = self.damage_pulse_remnant_object_name.filter(|_| spot.is_finite()) {
            cx.spawn(remnant, spot.extend(world.height(spot)));
        }
        beam.pulses += 1;
        Sleep::Until(beam.lands_at + Ticks((step * f32::from(beam.pulses)) as u32))
    }
}
