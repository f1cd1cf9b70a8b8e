//! A force of random strength and direction.

use phalanx_core::prelude::*;
use phalanx_core::units::Degrees;
use phalanx_core::{Random, math};

#[derive(Params, Clone, Copy)]
pub(crate) struct RandomForce {
    /// The least force.
    #[param(key = "MinForceMagnitude")]
    pub(crate) weakest: f32,
    /// The most force.
    #[param(key = "MaxForceMagnitude")]
    pub(crate) strongest: f32,
    /// Its least angle above the horizon.
    #[param(key = "MinForcePitch", via = Degrees)]
    pub(crate) lowest: f32,
    /// Its greatest angle above the horizon.
    #[param(key = "MaxForcePitch", via = Degrees)]
    pub(crate) highest: f32,
}

impl RandomForce {
    pub(crate) fn draw(&self, random: &mut Random) -> Vec3 {
        let pitch = math::direction(random.between(self.lowest, self.highest));
        (random.direction() * pitch.x).extend(pitch.y)
            * random.between(self.weakest, self.strongest)
    }
}
