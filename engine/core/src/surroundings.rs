//! Interfaces that a world module can provide, to replace the flat and fully visible default.

use crate::math::Vec2;
use crate::{Seen, Team};

/// The ground. With no provider it is level at height 0, and passable all over the map.
pub trait Terrain: Send + Sync {
    /// The height of the ground.
    fn height(&self, at: Vec2) -> f32;

    /// Whether something that moves on the ground can be there.
    fn is_passable(&self, at: Vec2) -> bool {
        let _ = at;
        true
    }

    /// Whether a view should draw water there. It draws other impassable ground as rock.
    fn is_water(&self, at: Vec2) -> bool {
        let _ = at;
        false
    }
}

/// What each team can see. With no provider, everything.
pub trait Visibility: Send + Sync {
    /// Whether a team can see an object, and so target it.
    fn sees(&self, team: Team, object: &Seen<'_>) -> bool;

    /// Whether a team can see a place. Its snapshots hide what others have or do elsewhere.
    fn reveals(&self, team: Team, at: Vec2) -> bool {
        let _ = (team, at);
        true
    }
}
