//! What is around an object: other objects that it touches, and the ground, the fog and the wind
//! that a world module can provide in place of the flat and fully visible default.

use phalanx_ecs::State;
use phalanx_snapshot::Bridge;
pub use phalanx_snapshot::Sight;

use super::{Seen, TemplateId};
use crate::base::math::{Vec2, Vec3};
use crate::base::{Id, ObjectId, Surface, Team};

/// What the ground is made of at one place.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ground {
    /// Anything can walk or drive on it.
    #[default]
    Clear,
    /// It is too steep for most.
    Cliff,
    /// It takes something that swims or hovers.
    Water,
    /// It is too rough for some.
    Rubble,
    /// A kind of the game's own, which takes something that crosses this surface.
    Custom(Id<Surface>),
}

/// The ground. With no provider it is level at height 0, and clear all over the map.
pub trait Terrain: Send + Sync {
    /// The height of the ground.
    fn height(&self, at: Vec2) -> f32;

    /// What the ground is made of, whatever stands on it.
    fn ground(&self, at: Vec2) -> Ground {
        let _ = at;
        Ground::Clear
    }

    /// The height of the surface of the water, where that is known to be above the ground.
    fn water_level(&self, at: Vec2) -> Option<f32> {
        let _ = at;
        None
    }

    /// The bridges, for a view to draw. To the methods above, their decks are the ground.
    fn bridges(&self) -> Vec<Bridge> {
        Vec::new()
    }

    /// The height and the ground that a view draws: those of what lies under any bridge.
    fn land(&self, at: Vec2) -> (f32, Ground) {
        (self.height(at), self.ground(at))
    }

    /// A number that changes whenever the other answers do, so that a view knows to ask again.
    fn revision(&self) -> u32 {
        0
    }
}

/// An object as a team last saw it. It may have changed or gone since.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    /// Which object it was.
    pub id: ObjectId,
    /// Its template.
    pub template: TemplateId,
    /// Its owner.
    pub team: Team,
    /// Its position.
    pub position: Vec3,
    /// Its heading.
    pub heading: Vec2,
    /// The share of its health that it had left.
    pub health: f32,
}

/// What each team can see. With no provider, everything.
pub trait Visibility: Send + Sync {
    /// Whether a team can see an object, and so target it.
    fn sees(&self, team: Team, object: &Seen<'_>) -> bool;

    /// How much a team knows of a place.
    fn sight(&self, team: Team, at: Vec2) -> Sight {
        let _ = (team, at);
        Sight::Visible
    }

    /// What a team remembers, in id order. That includes what it still sees.
    fn remembered(&self, team: Team) -> &[Sighting] {
        let _ = team;
        &[]
    }

    /// A number that changes whenever [`sight`](Self::sight) or what is remembered does.
    fn revision(&self) -> u32 {
        0
    }
}

/// The air. With no provider it is still.
pub trait Wind: Send + Sync {
    /// How fast it moves at a place, in distance a second. Snapshots have that of the map's middle.
    fn velocity(&self, at: Vec3) -> Vec3;
}

/// Two living objects overlap and at least one of them has just moved, or one has passed through the
/// other in its update. A move by an order, a message or an effect touches only what is at its end.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contact {
    /// The other object.
    pub other: ObjectId,
}

impl Contact {
    /// A contact to send by hand, for an object that has been put down on another.
    pub const fn with(other: ObjectId) -> Self {
        Self { other }
    }
}
