//! `FirestormDynamicGeometryInfoUpdate`.

use phalanx_core::prelude::*;

use crate::model::{damage, death_type};

/// Burns everything within a radius that grows, and may then shrink. The object's own geometry
/// does not change.
#[derive(Params)]
#[params(unused = "InitialHeight FinalHeight InitialMinorRadius FinalMinorRadius ScorchSize")]
#[params(
    unused = "ParticleOffsetZ ParticleSystem1 ParticleSystem2 ParticleSystem3 ParticleSystem4"
)]
#[params(unused = "ParticleSystem5 ParticleSystem6 ParticleSystem7 ParticleSystem8")]
#[params(unused = "ParticleSystem9 ParticleSystem10 ParticleSystem11 ParticleSystem12")]
#[params(unused = "ParticleSystem13 ParticleSystem14 ParticleSystem15 ParticleSystem16")]
pub(super) struct FirestormDynamicGeometryInfoUpdate {
    /// How long until it starts.
    initial_delay: Ticks,
    /// The radius that it starts with.
    initial_major_radius: f32,
    /// The radius that it grows to.
    final_major_radius: f32,
    /// How long that takes.
    transition_time: Ticks,
    /// Whether it then shrinks again, before it stops.
    reverse_at_transition_time: bool,
    /// The FLAME damage that it deals.
    damage_amount: f32,
    /// How often it deals damage.
    delay_between_damage_frames: Ticks,
    /// It spares what is higher above it than this.
    #[param(default = 20.0)]
    max_height_for_damage: f32,
    /// Played as it starts.
    #[param(key = "FXList")]
    effect: Option<Id<Cue>>,
}

impl Module for FirestormDynamicGeometryInfoUpdate {
    /// When it started.
    type State = Option<Tick>;
    type Own<'a> = &'a Position;
}

impl Create for FirestormDynamicGeometryInfoUpdate {
    fn create(&self, _: &mut Option<Tick>, _: &Position, cx: &mut Context<'_>) {
        cx.sleep(Sleep::For(self.initial_delay));
    }
}

impl Update for FirestormDynamicGeometryInfoUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, started: &mut Option<Tick>, at: &Position, cx: &mut Context<'_>) -> Sleep {
        if started.is_none() {
            cx.play(self.effect);
        }
        let age = cx.tick().since(*started.get_or_insert(cx.tick()));
        let progress = age.0 as f32 / self.transition_time.0.max(1) as f32;
        if progress > if self.reverse_at_transition_time { 2.0 } else { 1.0 } {
            return Sleep::Forever;
        }
        let growth = self.final_major_radius - self.initial_major_radius;
        let radius = self.initial_major_radius + growth * (1.0 - (progress - 1.0).abs());
        let burn = cx.hit(self.damage_amount, damage::FLAME).dying(death_type::BURNED);
        for victim in cx.world().near(at.xy(), radius).touching().living().iter() {
            if victim.id() != cx.id() && victim.position().z <= at.0.z + self.max_height_for_damage
            {
                cx.send(victim.id(), burn);
            }
        }
        Sleep::For(self.delay_between_damage_frames)
    }
}
