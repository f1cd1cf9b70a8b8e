//! What an ability does, which goes by the `Enum` of its power.

use crate::SpecialPower;
use phalanx_core::prelude::*;

use crate::{kind, status};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Deed {
    /// Leaves the special object at the target.
    #[default]
    Plant,
    /// Likewise, but casting it on oneself sets off all that were planted.
    PlantRemote,
    Capture,
    DisableStructure,
    DisableVehicle,
    Steal,
    FireSecondary,
    Disguise,
}

impl Deed {
    pub(super) fn of(power: &SpecialPower) -> Self {
        match power.behavior.to_ascii_uppercase().trim_start_matches("SPECIAL_") {
            "REMOTE_CHARGES" => Self::PlantRemote,
            "INFANTRY_CAPTURE_BUILDING" | "BLACKLOTUS_CAPTURE_BUILDING" => Self::Capture,
            "HACKER_DISABLE_BUILDING" => Self::DisableStructure,
            "BLACKLOTUS_DISABLE_VEHICLE_HACK" => Self::DisableVehicle,
            "BLACKLOTUS_STEAL_CASH_HACK" => Self::Steal,
            "MISSILE_DEFENDER_LASER_GUIDED_MISSILES" => Self::FireSecondary,
            "DISGUISE_AS_VEHICLE" => Self::Disguise,
            _ => Self::Plant,
        }
    }

    /// Gives the reason if the context's object cannot do it to a target, or to a point.
    pub(super) fn check(
        self,
        target: Option<&Seen<'_>>,
        cx: &Context<'_>,
    ) -> Result<(), &'static str> {
        if matches!(self, Self::Plant | Self::PlantRemote) {
            return Ok(());
        }
        let target = target.ok_or("the power needs a target")?;
        let relation = cx.world().relation(cx.team(), target);
        let is_enemy = relation == Relation::Enemy;
        let is_building = target.is(kind::STRUCTURE) && !target.has(status::UNDER_CONSTRUCTION);
        let (fits, reason) = match self {
            Self::Capture => (
                is_building
                    && !target.is(kind::IMMUNE_TO_CAPTURE)
                    && !target.has(status::GARRISONED)
                    && (is_enemy || (relation == Relation::Neutral && target.is(kind::CAPTURABLE))),
                "the target cannot be captured",
            ),
            Self::DisableStructure | Self::Steal => {
                (is_enemy && is_building, "the target is no finished enemy structure")
            }
            Self::DisableVehicle => (
                is_enemy && target.is(kind::VEHICLE) && !target.has(status::AIRBORNE_TARGET),
                "the target is no enemy vehicle on the ground",
            ),
            Self::Disguise => (target.is(kind::VEHICLE), "the target is no vehicle"),
            _ => (is_enemy, "the target is no enemy"),
        };
        if fits { Ok(()) } else { Err(reason) }
    }
}
