//! What an ability does, which goes by the `Enum` of its power.

use phalanx_core::prelude::*;

use crate::model::{Ability, ContentRoles, SpecialPower, kind, refusal, status};

impl Ability {
    /// What a power has the context's object do.
    pub(super) fn of(power: Option<Id<SpecialPower>>, cx: &Context<'_>) -> Self {
        let power = power.and_then(|id| cx.content().definition(id));
        power.map(|it| ContentRoles::of(cx.template()).ability(&it.behavior)).unwrap_or_default()
    }

    /// Gives the reason if the context's object cannot do it to a target, or to a point.
    pub(super) fn check(
        self,
        target: Option<&Seen<'_>>,
        cx: &Context<'_>,
    ) -> Result<(), &'static str> {
        if matches!(self, Self::Plant | Self::PlantTimed | Self::PlantRemote) {
            return Ok(());
        }
        let target = target.ok_or(refusal::POWER_NEEDS_TARGET)?;
        let relation = cx.world().relation(cx.team(), target);
        let is_enemy = relation == Relation::Enemy;
        let is_building = target.is(kind::STRUCTURE) && !target.has(status::UNDER_CONSTRUCTION);
        let (fits, reason) = match self {
            Self::Capture => (
                is_building
                    && !target.is(kind::IMMUNE_TO_CAPTURE)
                    && !target.has(status::GARRISONED)
                    && (is_enemy || (relation == Relation::Neutral && target.is(kind::CAPTURABLE))),
                refusal::TARGET_NOT_CAPTURABLE,
            ),
            Self::DisableStructure | Self::Steal => {
                (is_enemy && is_building, refusal::TARGET_NOT_ENEMY_STRUCTURE)
            }
            Self::DisableVehicle => (
                is_enemy && target.is(kind::VEHICLE) && !target.has(status::AIRBORNE_TARGET),
                refusal::TARGET_NOT_ENEMY_VEHICLE,
            ),
            Self::Disguise => (target.is(kind::VEHICLE), refusal::TARGET_NOT_VEHICLE),
            _ => (is_enemy, refusal::TARGET_NOT_ENEMY),
        };
        if fits { Ok(()) } else { Err(reason) }
    }
}
