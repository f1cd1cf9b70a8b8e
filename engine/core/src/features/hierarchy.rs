//! Parents and children among objects.
//!
//! An object without a parent is wherever its position and heading say. A child gets both from
//! its parent, in the transform phase.

use phalanx_ecs::{Cache, Hierarchy, Rotation, State, Transform, WorldModule};

use super::{Pose, standing};
use crate::base::{Error, Heading, ObjectId, Position};
use crate::object::View;
use crate::sim::Simulation;

/// The world module for the hierarchy. It exists once an object is attached or has a [`Pose`].
#[derive(State, Clone, Default)]
#[state(name = "Hierarchy")]
pub(crate) struct HierarchyModule {
    pub(super) tree: Hierarchy,
    /// By template, whether any of its objects may be in the tree. Empty until it is needed.
    pub(super) involved: Cache<Vec<bool>>,
}

impl WorldModule<Simulation> for HierarchyModule {}

impl<'a> View<'a> {
    /// Parents, children and the world transforms of the latest transform phase. There is none
    /// until an object is attached or has a [`Pose`].
    #[inline]
    pub fn hierarchy(self) -> Option<&'a Hierarchy> {
        self.module::<HierarchyModule>().map(|family| &family.tree)
    }
}

impl Simulation {
    /// What [`View::hierarchy`] gives.
    pub fn hierarchy(&self) -> Option<&Hierarchy> {
        self.last_view().hierarchy()
    }

    /// Makes an object the child of another, or moves it within the parent that it has.
    ///
    /// From the next transform phase on, it and its descendants follow that parent. They are
    /// removed with it. This fails, and changes nothing, if the object would be its own ancestor.
    pub fn attach(
        &mut self,
        child: ObjectId,
        parent: ObjectId,
        local: Transform,
    ) -> Result<(), Error> {
        let [inner, outer] =
            [child, parent].map(|id| self.own_transform(id).ok_or(Error::Invalid("object")));
        let (inner, outer) = (inner?, outer?);
        if child == parent {
            return Err(phalanx_ecs::Error::OwnAncestor(child, parent).into());
        }
        if !local.is_finite() {
            return Err(phalanx_ecs::Error::NotFinite(child).into());
        }
        let templates =
            [child, parent].map(|id| self.template_of(id).map_or(0, |each| each.id().index()));
        let HierarchyModule { tree, involved } = self.modules.request()?;
        tree.insert(child, inner);
        tree.insert(parent, outer);
        for template in templates {
            involved.get_mut(template).into_iter().for_each(|is_involved| *is_involved = true);
        }
        tree.set_parent(child, Some(parent), local)?;
        if let Some(pose) = self.get_mut::<Pose>(child) {
            pose.local = local;
        }
        Ok(())
    }

    /// Frees an object from its parent, if it has one. It stays where it is, and keeps its tilt and
    /// its scale if it has a [`Pose`].
    pub fn detach(&mut self, child: ObjectId) {
        let tree = self.hierarchy().filter(|tree| tree.parent(child).is_some());
        let Some(world) = tree.and_then(|tree| tree.world(child)) else { return };
        if let Some(pose) = self.get_mut::<Pose>(child) {
            let tilt = Rotation::facing(world.rotation.heading()).inverse() * world.rotation;
            pose.local = Transform::IDENTITY.rotated(tilt).scaled(world.scale);
        }
        let own = self.own_transform(child).filter(Transform::is_finite).unwrap_or(world);
        if let Some(Err(error)) = self
            .modules
            .get_mut()
            .map(|family: &mut HierarchyModule| family.tree.set_parent(child, None, own))
        {
            self.fail(error.into());
        }
    }

    /// Attaches a new object, and puts it in its place at once for its CREATE modules to see.
    pub(super) fn adopt(&mut self, child: ObjectId, parent: ObjectId, local: Transform) {
        let tree = self.hierarchy().filter(|tree| tree.parent(parent).is_some());
        let outer = tree.and_then(|tree| tree.world(parent)).or_else(|| self.own_transform(parent));
        let Some(world) = outer.map(|outer| outer * local).filter(Transform::is_finite) else {
            return self.fail(Error::Invalid("transform for a new object"));
        };
        self.place(child, world, true);
        let inserted = self
            .modules
            .request()
            .map(|family: &mut HierarchyModule| family.tree.insert(child, world));
        if let Err(error) =
            inserted.map_err(Error::from).and_then(|()| self.attach(child, parent, local))
        {
            self.fail(error);
        }
    }

    /// Adds the descendants of some objects to them, and takes them all out of the tree.
    pub(super) fn add_descendants(&mut self, ids: &mut Vec<ObjectId>) {
        let Some(HierarchyModule { tree, .. }) = self.modules.get_mut() else { return };
        for index in 0..ids.len() {
            let subtree = tree.remove(ids[index]);
            ids.extend(subtree.into_iter().skip(1));
        }
    }

    pub(super) fn place(&mut self, id: ObjectId, world: Transform, is_child: bool) {
        if let Some(pose) = self.get_mut::<Pose>(id) {
            pose.world = world;
        }
        if is_child {
            self.get_mut(id).into_iter().for_each(|at| *at = Position(world.position));
            self.get_mut(id).into_iter().for_each(|to| *to = Heading(world.rotation.heading()));
        }
    }

    fn own_transform(&self, id: ObjectId) -> Option<Transform> {
        Some(standing(*self.get(id)?, *self.get(id)?, self.get(id)))
    }
}
