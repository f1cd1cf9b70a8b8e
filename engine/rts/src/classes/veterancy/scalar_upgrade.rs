//! `ExperienceScalarUpgrade`.

use phalanx_core::prelude::*;

use super::experience::ExperiencePoints;

/// Makes experience come faster.
#[derive(Params)]
pub(super) struct ExperienceScalarUpgrade {
    #[param(flatten)]
    trigger: Trigger,
    /// What is added to a multiplier that starts at 1.
    #[param(key = "AddXPScalar", range = -1e6..=1e6)]
    added: f32,
}

impl Module for ExperienceScalarUpgrade {
    type State = ();
    type Own<'a> = Option<&'a mut ExperiencePoints>;
}

impl Upgradable for ExperienceScalarUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, (): &mut (), experience: Self::Own<'_>, _: &mut Context<'_>) {
        if let Some(experience) = experience {
            experience.scalar += self.added;
        }
    }
}
