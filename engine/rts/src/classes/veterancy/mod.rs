//! Experience and ranks.

mod experience;
mod gain_create;
mod scalar_upgrade;

use phalanx_core::TemplateChanged;
use phalanx_core::prelude::*;

pub(crate) use self::experience::attach_experience;
use crate::model::{AddExperience, Demote, Promote, Promoted, StartAs};

pub(crate) fn register(registry: &mut Registry) {
    registry.event::<Promoted>();
    registry.class(class!(experience::Experience, hears AddExperience, Demote, Promote, StartAs, Death, TemplateChanged));
    registry.class(class!(gain_create::VeterancyGainCreate));
    registry.class(class!(scalar_upgrade::ExperienceScalarUpgrade));
}
