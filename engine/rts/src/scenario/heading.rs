//! Turns the angles that a scenario writes into directions.

use phalanx_core::math::{self, Vec2};

/// Exact at right angles, so that objects placed face to face are aimed at each other.
pub(super) fn heading(degrees: f32) -> Vec2 {
    let degrees = degrees.rem_euclid(360.0);
    let heading = math::direction(degrees.to_radians());
    if degrees % 90.0 == 0.0 { heading.round() } else { heading }
}
