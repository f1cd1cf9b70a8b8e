//! The keys that all of the standard containers have.

use phalanx_content::{Problem, Reader, Words};
use phalanx_core::prelude::*;
use phalanx_core::units::Percent;

use crate::model::{Boarding, Counted, Hatch, Load, RiderList, damage, death_type, kind, refusal};

/// The most riders that one line of content can ask for.
const MOST_LOADED: u32 = 1000;

/// Riders that a container starts with: their template, and then how many.
#[derive(Clone, Copy, Default)]
pub(super) struct InitialRiders(Option<TemplateId>, u32);

impl Field for InitialRiders {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let Counted(template, count) = reader.value(words)?;
        *self = Self(template, reader.clamp(count, ..=MOST_LOADED, 1.0));
        Ok(())
    }
}

#[derive(Params, Clone)]
#[params(unused = "EnterSound ExitSound DoorOpenTime PassengersInTurret")]
pub(super) struct ContainParams {
    #[param(flatten)]
    pub(super) when: DieFilter,
    /// How many riders it takes. Below 0 is any number.
    #[param(default = -1)]
    contain_max: i32,
    /// A rider must have one of these.
    allow_inside_kind_of: Flags<Kind>,
    /// A rider must have none of these.
    forbid_inside_kind_of: Flags<Kind>,
    /// Whether allies may enter.
    #[param(default = true)]
    allow_allies_inside: bool,
    /// Whether enemies may enter.
    #[param(default = true)]
    allow_enemies_inside: bool,
    /// Whether those who are neither may enter.
    #[param(default = true)]
    allow_neutral_inside: bool,
    /// Whether riders fire out.
    pub(super) passengers_allowed_to_fire: bool,
    /// Whether riders have its weapon bonuses.
    weapon_bonus_passed_to_passengers: bool,
    /// The share of their maximum health that riders lose when it dies.
    #[param(via = Percent)]
    damage_percent_to_units: f32,
    /// Whether those whom that kills die BURNED.
    #[param(default = true)]
    burned_death_to_units: bool,
    /// At how many points of its edge riders get out, to go on to its rally point. At 0 they stay where
    /// it is. Without it each has a point of its own.
    number_of_exit_paths: Option<u32>,
}

impl ContainParams {
    pub(super) fn hatch(&self) -> Hatch {
        Hatch {
            passes_bonuses: self.weapon_bonus_passed_to_passengers,
            exit_paths: self.number_of_exit_paths,
            ..Hatch::default()
        }
    }

    pub(super) fn infantry_by_default(&mut self) {
        if self.allow_inside_kind_of.is_empty() {
            self.allow_inside_kind_of.insert(kind::INFANTRY);
        }
    }

    /// Whether there is room for the applicant, and it is of a team and a kind that may enter.
    /// `judged` is whose kinds count.
    pub(super) fn check(
        &self,
        boarding: &Boarding<'_>,
        judged: ObjectId,
    ) -> Result<(), &'static str> {
        let simulation = boarding.simulation;
        let is_allowed = |kinds: &Flags<Kind>| {
            (self.allow_inside_kind_of.is_empty() || kinds.has_any(&self.allow_inside_kind_of))
                && !kinds.has_any(&self.forbid_inside_kind_of)
        };
        if !simulation.get(judged).is_some_and(is_allowed) {
            return Err(refusal::KIND_NOT_ADMITTED);
        }
        let (host, rider) = teams(boarding);
        let is_welcome = match simulation.teams().relation(host, rider) {
            Relation::Ally => self.allow_allies_inside,
            Relation::Enemy => self.allow_enemies_inside,
            Relation::Neutral => self.allow_neutral_inside,
        };
        if !is_welcome {
            return Err(refusal::PLAYER_NOT_ADMITTED);
        }
        match usize::try_from(self.contain_max) {
            Ok(most) if boarding.aboard.len() >= most => Err(refusal::TARGET_FULL),
            _ => Ok(()),
        }
    }

    /// Deals the riders their share of the container's death.
    pub(super) fn damage_riders(&self, rider_list: &RiderList, cx: &mut Context<'_>) {
        let death =
            if self.burned_death_to_units { death_type::BURNED } else { death_type::NORMAL };
        for rider in rider_list.riders.iter().filter(|_| self.damage_percent_to_units > 0.0) {
            if let Some(health) = cx.world().get::<Health>(rider.id) {
                let hit = Hit::new(health.max * self.damage_percent_to_units, damage::UNRESISTABLE);
                cx.send(rider.id, hit.dying(death));
            }
        }
    }
}

/// The container's team and the applicant's.
pub(super) fn teams(boarding: &Boarding<'_>) -> (Team, Team) {
    let team = |id| boarding.simulation.get::<Team>(id).copied().unwrap_or_default();
    (team(boarding.host), team(boarding.rider))
}

/// Has the context's container create so many of each template.
pub(super) fn load(lines: &[InitialRiders], cx: &mut Context<'_>) {
    for &InitialRiders(template, count) in lines {
        for template in template.into_iter().cycle().take(count as usize) {
            cx.send(cx.id(), Load::new(template));
        }
    }
}

/// Heals each rider that needs it by a share of its maximum health.
pub(super) fn heal(rider_list: &RiderList, share: f32, cx: &mut Context<'_>) {
    for rider in &rider_list.riders {
        let health = cx.world().get::<Health>(rider.id);
        if let Some(health) = health.filter(|health| health.current < health.max) {
            cx.send(rider.id, Hit::new(health.max * share, damage::HEALING));
        }
    }
}
