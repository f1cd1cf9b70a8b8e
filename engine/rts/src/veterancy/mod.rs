//! Experience and ranks.

mod experience;
mod gain_create;
mod scalar_upgrade;

use phalanx_core::prelude::*;
use phalanx_core::{Rank, Scope, Upgrade};

/// A message that gives experience to an object, if it is trainable.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Award(pub i32);

/// A message that raises a new object to a rank, with no event. It never lowers one.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct StartAs(pub Id<Rank>);

/// A message that raises a trainable object by so many ranks.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Promote(pub u8);

/// An object has earned a higher rank.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[state(name = "promoted")]
#[non_exhaustive]
pub struct Promoted {
    /// The new rank.
    pub veterancy: Id<Rank>,
}

impl Event for Promoted {}

/// The upgrades that come with the ranks above REGULAR.
const RANK_UPGRADES: [&str; 3] =
    ["Upgrade_Veterancy_VETERAN", "Upgrade_Veterancy_ELITE", "Upgrade_Veterancy_HEROIC"];

pub(crate) fn register(registry: &mut Registry) {
    for name in RANK_UPGRADES {
        registry.define(name, Upgrade::new(Scope::Object));
    }
    registry.event::<Promoted>().template_rule("rts.experience", experience::attach);
    registry.class(class!(experience::Experience, hears Award, Promote, StartAs, Death));
    registry.class(class!(gain_create::VeterancyGainCreate));
    registry.class(class!(scalar_upgrade::ExperienceScalarUpgrade));
}
