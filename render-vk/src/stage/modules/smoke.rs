//! The `SmokeEmitter` class, which runs a particle system on a bone.

use glam::Vec3;
use phalanx_content::Params;

use crate::stage::values::Xyz;
use crate::stage::{Anchor, Context, Drawable, Emitter, Pass, Setup, SystemId, ViewModule};

/// Runs a particle system on a bone.
#[derive(Params)]
pub(super) struct SmokeParams {
    /// The particle system to run.
    particle_system: Option<SystemId>,
    /// The bone, or else the origin.
    bone: Option<String>,
    /// The offset from the bone.
    #[param(via = Xyz)]
    offset: Vec3,
    /// It runs only while the object has all of these flags.
    conditions: Vec<String>,
}

pub(super) struct SmokeEmitter {
    system: Option<SystemId>,
    anchor: Anchor,
    conditions: u128,
}

impl SmokeEmitter {
    pub(super) fn exhaust(system: SystemId) -> Self {
        Self { system: Some(system), anchor: Anchor::default(), conditions: 0 }
    }
}

impl ViewModule for SmokeEmitter {
    type Params = SmokeParams;
    type State = Emitter;
    const PASS: Pass = Pass::Dress;

    fn new(params: SmokeParams, setup: &mut Setup<'_>) -> Self {
        Self {
            system: params.particle_system,
            anchor: Anchor::new(params.bone, params.offset),
            conditions: params.conditions.iter().fold(0, |all, flag| all | setup.condition(flag)),
        }
    }

    fn frame(&self, emitter: &mut Emitter, drawable: &mut Drawable, cx: &mut Context<'_>) {
        match self.system.filter(|_| drawable.conditions & self.conditions == self.conditions) {
            Some(system) => cx.emit(system, emitter, drawable, &self.anchor),
            None => *emitter = Emitter::default(),
        }
    }
}
