//! `EjectPilotDie`.

use phalanx_core::prelude::*;

use crate::model::{CreationList, EjectsPilot, Origin, OriginParts, is_aloft};

/// Runs one creation list if it dies on the ground, and another in the air.
#[derive(Params)]
#[params(unused = "InvulnerableTime")]
pub(super) struct EjectPilotDie {
    #[param(flatten)]
    when: DieFilter,
    /// The list for the ground.
    ground_creation_list: Option<Id<CreationList>>,
    /// The list for the air.
    air_creation_list: Option<Id<CreationList>>,
}

impl Module for EjectPilotDie {
    type State = ();
    type Own<'a> = (&'a Position, OriginParts<'a>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(EjectsPilot);
    }
}

impl Die for EjectPilotDie {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(&self, (): &mut (), (at, parts): Self::Own<'_>, _: &Hit, cx: &mut Context<'_>) {
        let aloft = is_aloft(cx.world(), at.0);
        let list = if aloft { self.air_creation_list } else { self.ground_creation_list };
        Origin::new(*at, parts).create(list, cx);
    }
}
