//! `TechBuildingBehavior`.

use phalanx_core::prelude::*;
use phalanx_core::{ChangeTeam, TeamChanged};

use crate::model::condition;

/// Shows the object as CAPTURED while a player owns it, and leaves its ruin to nobody.
#[derive(Params)]
#[params(unused = "PulseFX PulseFXRate")]
pub(super) struct TechBuildingBehavior {
    #[param(skip)]
    any_death: DieFilter,
}

impl Module for TechBuildingBehavior {
    type State = ();
    type Own<'a> = &'a mut Flags<Condition>;
}

impl Create for TechBuildingBehavior {
    fn create(&self, (): &mut (), looks: &mut Flags<Condition>, cx: &mut Context<'_>) {
        looks.set(condition::CAPTURED, cx.team() != Team::NEUTRAL);
    }
}

impl On<TeamChanged> for TechBuildingBehavior {
    fn on(&self, (): &mut (), looks: Self::Own<'_>, _: &TeamChanged, cx: &mut Context<'_>) {
        self.create(&mut (), looks, cx);
    }
}

impl Die for TechBuildingBehavior {
    fn filter(&self) -> &DieFilter {
        &self.any_death
    }

    fn die(&self, (): &mut (), _: Self::Own<'_>, _: &Hit, cx: &mut Context<'_>) {
        cx.defer(ChangeTeam { object: cx.id(), team: Team::NEUTRAL });
    }
}
