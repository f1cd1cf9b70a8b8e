//! `CreateObjectDie`.

use phalanx_core::prelude::*;

use crate::model::{CreationList, Legacy, Origin, OriginParts};

/// Runs a creation list as the object dies.
#[derive(Params)]
pub(super) struct CreateObjectDie {
    #[param(flatten)]
    when: DieFilter,
    /// The list.
    creation_list: Option<Id<CreationList>>,
    /// Whether the first new object takes the damage that this one had before the fatal hit. It
    /// does not take over its attackers.
    transfer_previous_health: bool,
}

impl Module for CreateObjectDie {
    type State = ();
    type Own<'a> = (&'a Position, Option<&'a Scars>, OriginParts<'a>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        if self.transfer_previous_health {
            setup.set_part(Scars::default());
        }
    }
}

impl Die for CreateObjectDie {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(&self, (): &mut (), (at, scars, parts): Self::Own<'_>, _: &Hit, cx: &mut Context<'_>) {
        let damage = scars.filter(|_| self.transfer_previous_health).map(|scars| scars.0);
        let legacy = Legacy { damage, ..Legacy::default() };
        Origin::new(*at, parts).bequeath(self.creation_list, legacy, cx);
    }
}

/// The health that the object lacked when it was last alive.
#[derive(State, Clone, Default)]
pub(super) struct Scars(f32);

impl Part for Scars {}

/// The implicit module that keeps the [`Scars`] of the few objects that have them.
pub(super) struct Scarring;

pub(crate) fn attach_health_tracking(setup: &mut Setup<'_>) {
    if let Some(&health) = setup.part::<Health>().filter(|_| setup.part::<Scars>().is_some()) {
        setup.set_part(Scars(health.max - health.current));
        setup.attach("Scarring", Scarring);
    }
}

impl Module for Scarring {
    type State = ();
    type Own<'a> = (&'a mut Scars, &'a Health);
}

impl Damage for Scarring {
    fn damaged(&self, (): &mut (), (scars, health): Self::Own<'_>, _: &Wound, _: &mut Context<'_>) {
        if health.current > 0.0 {
            scars.0 = health.max - health.current;
        }
    }
}
