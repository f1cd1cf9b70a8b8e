//! An object's place in the hierarchy, as its modules see and change it.

use phalanx_ecs::{Phase, Rotation, State, Transform};

use super::HierarchyModule;
use crate::base::{Heading, ObjectId, Part, Position};
use crate::object::{Refused, Registry, Spawning};
use crate::sim::{Effect, Registered, Simulation};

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

    fn carry_over(&mut self, old_start: &Self, new_start: &Self) {
        if self.local == old_start.local {
            self.local = new_start.local;
        }
    }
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
    /// Its transform relative to the parent.
    pub local: Transform,
}

impl Effect for Attach {
    fn apply(&self, simulation: &mut Simulation) {
        if let Err(error) = simulation.attach(self.child, self.parent, self.local) {
            // This fails only if the simulation has stopped already.
            let refused = Refused { reason: error.to_string(), code: "CANNOT_ATTACH".to_owned() };
            simulation.report(self.child, refused).ok();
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

impl Spawning<'_, '_> {
    /// Makes it a child of this object, which decides its position and its heading.
    pub fn attached(self, local: Transform) -> Self {
        let parent = self.cx.id();
        self.prepare(move |simulation, child| simulation.adopt(child, parent, local))
    }
}

pub(super) fn register(registry: &mut Registry) {
    registry.effect::<Attach>().effect::<Detach>().world_module::<HierarchyModule>();
    registry.last_rules.push(|setup| {
        if setup.part::<Pose>().is_some() {
            setup.request::<HierarchyModule>();
        }
    });
    let registered = registry.extensions.entry::<Registered>();
    registered.steps.push((Phase::Transform, Simulation::update_transforms));
    registered.after_template_change.push(|simulation, id, _| {
        let template = simulation.template_of(id).map_or(0, |template| template.id().index());
        if let Some(HierarchyModule { tree, involved }) = simulation.modules.get_mut()
            && let Some(is_involved) = involved.get_mut(template)
        {
            *is_involved |= tree.local(id).is_some();
        }
    });
    registered.before_removal.push(Simulation::add_descendants);
}
