//! `CreateObjectDie`.

use phalanx_core::prelude::*;

use crate::model::{CreationList, CreationOptions, Origin, OriginParts};

/// Runs a creation list as the object dies.
#[derive(Params)]
pub(super) struct CreateObjectDie {
    #[param(flatten)]
    when: DieFilter,
    /// The creation list to run.
    creation_list: Option<Id<CreationList>>,
    /// Whether the first new object takes the damage that this one had before the fatal hit, and its
    /// attackers.
    transfer_previous_health: bool,
}

impl Module for CreateObjectDie {
    type State = ();
    type Own<'a> = (&'a Position, Option<&'a MissingHealth>, OriginParts<'a>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        if self.transfer_previous_health {
            setup.set_part(MissingHealth::default());
        }
    }
}

impl Die for CreateObjectDie {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(&self, (): &mut (), (at, missing, parts): Self::Own<'_>, _: &Hit, cx: &mut Context<'_>) {
        let damage = missing.filter(|_| self.transfer_previous_health).map(|missing| missing.0);
        let options = CreationOptions {
            damage,
            succeeds: self.transfer_previous_health,
            ..CreationOptions::default()
        };
        Origin::new(*at, parts).create_with(self.creation_list, options, cx);
    }
}

/// The health that the object lacked when it was last alive.
#[derive(State, Clone, Default)]
#[state(name = "Scars")]
pub(super) struct MissingHealth(f32);

impl Part for MissingHealth {}

/// The implicit module that keeps the [`MissingHealth`] of the few objects that have it.
pub(super) struct MissingHealthTracker;

pub(crate) fn attach_health_tracking(setup: &mut Setup<'_>) {
    if let Some(&health) =
        setup.part::<Health>().filter(|_| setup.part::<MissingHealth>().is_some())
    {
        setup.set_part(MissingHealth(health.max - health.current));
        setup.attach("Scarring", MissingHealthTracker);
    }
}

impl Module for MissingHealthTracker {
    type State = ();
    type Own<'a> = (&'a mut MissingHealth, &'a Health);
}

impl Damage for MissingHealthTracker {
    fn damaged(
        &self,
        (): &mut (),
        (missing, health): Self::Own<'_>,
        _: &Wound,
        _: &mut Context<'_>,
    ) {
        if health.current > 0.0 {
            missing.0 = health.max - health.current;
        }
    }
}
