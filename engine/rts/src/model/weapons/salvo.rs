//! The message that fires an object's weapons without its AI.

use phalanx_core::prelude::*;

use super::standalone::StandaloneWeapon;

/// A message that has an armed object fire some shots, at the weapon's own pace. Range and aim do
/// not matter, and the clip that its AI fires from is left alone.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Salvo {
    pub(crate) slot: u8,
    pub(crate) victim: Option<ObjectId>,
    pub(crate) point: Vec3,
    pub(crate) shots: u32,
    pub(crate) until: Tick,
    #[state(name = "sidearm")]
    pub(crate) gun: StandaloneWeapon,
}

impl Salvo {
    /// Shots at a point, from a slot. `PRIMARY` is 0.
    pub fn new(slot: u8, shots: u32, point: Vec3) -> Self {
        Self {
            slot,
            victim: None,
            point,
            shots,
            until: Tick::NEVER,
            gun: StandaloneWeapon::default(),
        }
    }

    /// Fires no shot from a tick on.
    pub fn until(self, until: Tick) -> Self {
        Self { until, ..self }
    }

    /// Shots at an object, for as long as it lives.
    pub fn at(slot: u8, shots: u32, victim: ObjectId) -> Self {
        Self { victim: Some(victim), ..Self::new(slot, shots, Vec3::ZERO) }
    }
}
