//! An object's place in the hierarchy, as its modules see and change it.

use phalanx_ecs::{Rotation, State, Transform};
use phalanx_snapshot::column;

use crate::event::Refused;
use crate::simulation::Family;
use crate::{Effect, Heading, ObjectId, Part, Position, Registry, Simulation};

/// A full rotation and a scale, for an object that needs more than a position and a heading, or
/// that moves within its parent. Objects without it can still be parents and children.
#[derive(State, Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Its transform within its parent. Without a parent, it is turned and scaled by this where its
    /// [`Position`] and [`Heading`] put it, and the position here is ignored.
    pub local: Transform,
    pub(crate) world: Transform,
}

impl Part for Pose {
    const PUBLISHED: bool = true;
}

impl Pose {
    /// A pose for a template to start with.
    pub fn new(local: Transform) -> Self {
        Self { local, world: local }
    }

    /// Its transform in the world, as of the latest transform phase.
    pub fn world(&self) -> Transform {
        self.world
    }
}

/// The transform of an object that has no parent.
#[inline]
pub(crate) fn standing(position: Position, heading: Heading, pose: Option<&Pose>) -> Transform {
    let upright = Transform::at(position.0).rotated(Rotation::facing(heading.0));
    pose.map_or(upright, |pose| {
        upright.rotated(upright.rotation * pose.local.rotation).scaled(pose.local.scale)
    })
}

/// An effect that does what [`Simulation::attach`] does. The child reports a refusal.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Attach {
    /// The object to attach.
    pub child: ObjectId,
    /// Its new parent.
    pub parent: ObjectId,
    /// Its transform within that.
    pub local: Transform,
}

impl Effect for Attach {
    fn apply(&self, simulation: &mut Simulation) {
        if let Err(error) = simulation.attach(self.child, self.parent, self.local) {
            // This fails only if the simulation has stopped already.
            simulation.report(self.child, Refused::new(&error.to_string())).ok();
        }
    }
}

/// An effect that does what [`Simulation::detach`] does.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detach(pub ObjectId);

impl Effect for Detach {
    fn apply(&self, simulation: &mut Simulation) {
        simulation.detach(self.0);
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.effect::<Attach>().effect::<Detach>().world_module::<Family>();
    registry.show(|pose: &Pose| column::Rotation(pose.world.rotation.to_array()));
    registry.show(|pose: &Pose| column::Scale(pose.world.scale));
}
