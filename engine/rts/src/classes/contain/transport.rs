//! `TransportContain`.

use std::sync::Arc;

use phalanx_core::prelude::*;
use phalanx_core::units::Percent;

use super::params::{ContainParams, InitialRiders, heal, load, teams};
use crate::model::{
    Arsenal, Boarding, Contain, Engagement, Hatch, RiderList, Seat, Traits, TrappedRiders,
    WeaponCondition, kind, refusal, riders, serial, weapon_condition,
};

/// Carries its owner's units, counting their `TransportSlotCount`. Only infantry fire out.
#[derive(Params, Clone)]
#[params(unused = "ScatterNearbyOnExit OrientLikeContainerOnExit ExitBone")]
#[params(unused = "ExitPitchRate")]
pub(crate) struct TransportContain {
    #[param(flatten)]
    pub(super) params: ContainParams,
    /// How many slots it has.
    slots: u32,
    /// The wait between two riders who leave.
    exit_delay: Ticks,
    /// Whether nobody leaves while it is in the air.
    delay_exit_in_air: bool,
    /// A template, and how many of it are aboard from the start.
    #[param(repeat)]
    initial_payload: Vec<InitialRiders>,
    /// The share of their maximum health that riders regain in a second.
    #[param(key = "HealthRegen%PerSec", via = Percent)]
    regeneration: f32,
    /// Whether it has the weapon condition PLAYER_UPGRADE while armed infantry ride.
    armed_riders_upgrade_my_weapon_set: bool,
    /// Whether riders who cannot get out when it dies are removed, instead of killed.
    destroy_riders_who_are_not_free_to_exit: bool,
    /// Whether riders leave with its velocity.
    keep_container_velocity_on_exit: bool,
    /// Whether a computer player's riders fight their way from then on, and look farther.
    go_aggressive_on_exit: bool,
    /// Whether riders look for a fight as they leave.
    #[param(default = true)]
    reset_mood_check_time_on_exit: bool,
}

pub(super) type Own<'a> = (&'a RiderList, Option<&'a mut Flags<WeaponCondition>>);

impl Module for TransportContain {
    type State = ();
    type Own<'a> = Own<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.params.infantry_by_default();
        let removes = self.destroy_riders_who_are_not_free_to_exit;
        setup.set_facet(Hatch {
            exit_delay: self.exit_delay,
            makes_aggressive: self.go_aggressive_on_exit,
            alerts: self.reset_mood_check_time_on_exit,
            waits_for_ground: self.delay_exit_in_air,
            passes_velocity: self.keep_container_velocity_on_exit,
            trapped: if removes { TrappedRiders::Removed } else { TrappedRiders::Killed },
            ..self.params.hatch()
        });
        setup.wake_on::<RiderList>();
    }
}

/// A parachute counts as whoever hangs from it.
fn cargo(simulation: &Simulation, rider: ObjectId) -> Option<ObjectId> {
    match serial::has(simulation, rider, kind::PARACHUTE) {
        true => riders(simulation, rider).first().copied(),
        false => Some(rider),
    }
}

impl Contain for TransportContain {
    fn admit(&self, boarding: &Boarding<'_>) -> Result<Seat, &'static str> {
        let Boarding { simulation, host, rider, aboard, .. } = *boarding;
        let (owner, applicant) = teams(boarding);
        if owner != applicant {
            return Err(refusal::ONLY_OWNER_ADMITTED);
        }
        let slots = |id| {
            let traits =
                cargo(simulation, id).and_then(|id| serial::facet::<Traits>(simulation, id));
            traits.map_or(0, |traits| u64::from(traits.transport_slot_count))
        };
        if let Some(judged) = cargo(simulation, rider) {
            self.params.check(boarding, judged)?;
            if slots(rider) == 0 {
                return Err(refusal::CANNOT_RIDE);
            }
        }
        let is_seated = |&id: &ObjectId| !serial::has(simulation, id, kind::PORTABLE_STRUCTURE);
        let taken: u64 = aboard.iter().copied().filter(is_seated).map(slots).sum();
        if taken + slots(rider) > self.slots.into() {
            return Err(refusal::TARGET_FULL);
        }
        let may_fire = self.params.passengers_allowed_to_fire
            || simulation
                .get::<RiderList>(host)
                .is_some_and(|rider_list| rider_list.riders_may_fire);
        Ok(Seat {
            exposed: false,
            armed: may_fire && serial::has(simulation, rider, kind::INFANTRY),
        })
    }
}

impl Create for TransportContain {
    fn create(&self, (): &mut (), _: Own<'_>, cx: &mut Context<'_>) {
        load(&self.initial_payload, cx);
    }
}

impl Update for TransportContain {
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        (): &mut (),
        (rider_list, conditions): Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        if let Some(conditions) = conditions.filter(|_| self.armed_riders_upgrade_my_weapon_set) {
            let mut aboard =
                rider_list.riders.iter().filter_map(|rider| cx.world().object(rider.id));
            let is_armed = aboard.any(|rider| {
                rider.is(kind::INFANTRY) && rider.template().facet::<Arc<Arsenal>>().is_some()
            });
            if conditions.has(weapon_condition::PLAYER_UPGRADE) != is_armed {
                conditions.set(weapon_condition::PLAYER_UPGRADE, is_armed);
                cx.signal::<Engagement>();
            }
        }
        if self.regeneration <= 0.0 || rider_list.riders.is_empty() {
            return Sleep::Forever;
        }
        heal(rider_list, cx.content().scale().per_second(self.regeneration), cx);
        Sleep::NONE
    }
}

impl Die for TransportContain {
    fn filter(&self) -> &DieFilter {
        &self.params.when
    }

    fn die(&self, (): &mut (), (rider_list, _): Own<'_>, _: &Hit, cx: &mut Context<'_>) {
        self.params.damage_riders(rider_list, cx);
    }
}
