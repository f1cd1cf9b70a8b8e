//! Parents, children and their transforms.

mod level;
mod stored;
mod transform;

use std::collections::BTreeSet;
use std::iter;

use phalanx_jobs::Executor;

use self::level::{Level, Node};
pub use self::transform::{Rotation, Transform};
use crate::unwind::FinishingExecutor;
use crate::{Entity, EntityMap, Error};

/// A forest of entities, each with a transform within its parent and another in the world.
///
/// World transforms change only in [`propagate`](Self::propagate), whose cost follows what has
/// moved. An entity joins with [`insert`](Self::insert) and stays until [`remove`](Self::remove).
///
/// ```
/// use glam::Vec3;
/// use phalanx_ecs::{Hierarchy, Transform, World};
///
/// let mut world = World::new();
/// let (cart, lamp) = (world.spawn(("cart",))?, world.spawn(("lamp",))?);
/// let mut tree = Hierarchy::default();
/// tree.insert(cart, Transform::at(Vec3::X).scaled(2.0));
/// tree.insert(lamp, Transform::IDENTITY);
/// tree.set_parent(lamp, Some(cart), Transform::at(Vec3::Z))?;
/// tree.propagate(&phalanx_jobs::Serial);
/// assert_eq!(tree.world(lamp).unwrap().position, Vec3::new(1.0, 0.0, 2.0));
///
/// for entity in tree.remove(cart) {
///     world.despawn(entity)?;
/// }
/// # Ok::<(), phalanx_ecs::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Hierarchy {
    links: EntityMap<Link>,
    /// The nodes of each depth. Which slot a node has depends on history, and shows in no result.
    levels: Vec<Level>,
}

#[derive(Clone, Default)]
struct Link {
    depth: u32,
    slot: u32,
    parent: Option<Entity>,
    children: BTreeSet<Entity>,
}

/// The entities whose world transforms one [propagation](Hierarchy::propagate) has computed.
#[derive(Clone, Copy)]
pub struct Moved<'a> {
    hierarchy: &'a Hierarchy,
    count: usize,
}

impl Hierarchy {
    /// Its entities, in id order.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.links.iter().map(|(entity, _)| entity)
    }

    /// An entity's parent.
    #[inline]
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.links.get(entity)?.parent
    }

    /// An entity's children, in id order.
    pub fn children(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.links.get(entity).into_iter().flat_map(|link| &link.children).copied()
    }

    /// An entity's transform within its parent, or in the world if it has none.
    #[inline]
    pub fn local(&self, entity: Entity) -> Option<Transform> {
        self.links.get(entity).map(|link| self.levels[link.depth as usize].local(link.slot))
    }

    /// An entity's transform in the world, as of the last propagation or else its insertion.
    #[inline]
    pub fn world(&self, entity: Entity) -> Option<Transform> {
        self.links.get(entity).map(|link| self.levels[link.depth as usize].world(link.slot))
    }

    /// Adds an entity without a parent, unless it is there already.
    pub fn insert(&mut self, entity: Entity, transform: Transform) {
        if self.links.get(entity).is_none() {
            // An entity that was despawned without being removed leaves when its slot is needed.
            if let Some(earlier) = self.links.occupant(entity) {
                self.remove(earlier);
            }
            self.place(Node { entity, parent: 0, local: transform, world: transform }, None);
        }
    }

    /// Moves an entity within its parent.
    #[inline]
    pub fn set_local(&mut self, entity: Entity, local: Transform) -> Result<(), Error> {
        let link = self.links.get(entity).ok_or(Error::NoSuchEntity(entity))?;
        if !local.is_finite() {
            return Err(Error::NotFinite(entity));
        }
        self.levels[link.depth as usize].set_local(link.slot, local);
        Ok(())
    }

    /// Gives an entity another parent or none, and a transform within that. Its descendants go
    /// with it. Nothing changes if it would become its own ancestor.
    pub fn set_parent(
        &mut self,
        entity: Entity,
        parent: Option<Entity>,
        local: Transform,
    ) -> Result<(), Error> {
        let link = self.links.get(entity).ok_or(Error::NoSuchEntity(entity))?;
        if let Some(parent) = parent {
            let depth = self.links.get(parent).ok_or(Error::NoSuchEntity(parent))?.depth;
            // A leaf is nobody's ancestor, which keeps building a long chain linear.
            let climb = if link.children.is_empty() { 0 } else { depth.saturating_sub(link.depth) };
            let mut ancestors = iter::successors(Some(parent), |&each| self.parent(each));
            if ancestors.nth(climb as usize) == Some(entity) {
                return Err(Error::OwnAncestor(entity, parent));
            }
        }
        if !local.is_finite() {
            return Err(Error::NotFinite(entity));
        }
        if link.parent != parent {
            for (node, old_parent) in self.uproot(entity) {
                self.place(node, if node.entity == entity { parent } else { old_parent });
            }
        }
        self.set_local(entity, local)
    }

    /// Takes an entity and its descendants out, and lists them with parents before children.
    pub fn remove(&mut self, entity: Entity) -> Vec<Entity> {
        self.uproot(entity).into_iter().map(|(node, _)| node.entity).collect()
    }

    /// Brings the world transforms up to date, level by level and in parallel within each.
    ///
    /// # Panics
    /// If the executor does. The transforms are then up to date, or nothing has changed.
    pub fn propagate(&mut self, executor: &dyn Executor) -> Moved<'_> {
        let mut count = 0;
        // Stopping halfway would forget which nodes are still to be computed.
        FinishingExecutor::scope(executor, |executor| {
            for depth in 0..self.levels.len() {
                let (above, level) = self.level_and_above(depth);
                count += level.propagate(above.as_deref(), executor);
            }
        });
        Moved { hierarchy: self, count }
    }

    fn level_and_above(&mut self, depth: usize) -> (Option<&mut Level>, &mut Level) {
        let (higher, lower) = self.levels.split_at_mut(depth);
        (higher.last_mut(), &mut lower[0])
    }

    /// Adds a node under a parent that is already placed.
    fn place(&mut self, mut node: Node, parent: Option<Entity>) {
        let mut depth = 0;
        if let Some(link) = parent.and_then(|parent| self.links.get_mut(parent)) {
            link.children.insert(node.entity);
            (depth, node.parent) = (link.depth + 1, link.slot);
        }
        if depth as usize == self.levels.len() {
            self.levels.push(Level::default());
        }
        let (above, level) = self.level_and_above(depth as usize);
        let slot = level.insert(node, above);
        self.links.get_or_insert_with(node.entity, || Link {
            depth,
            slot,
            parent,
            ..Link::default()
        });
    }

    /// Takes a subtree out, and gives each node with its parent, parents first.
    fn uproot(&mut self, top: Entity) -> Vec<(Node, Option<Entity>)> {
        if let Some(link) = self.parent(top).and_then(|parent| self.links.get_mut(parent)) {
            link.children.remove(&top);
        }
        let mut nodes = Vec::new();
        let mut pending = Vec::from_iter(self.links.remove(top));
        while let Some(link) = pending.pop() {
            let (above, level) = self.level_and_above(link.depth as usize);
            nodes.push((level.remove(link.slot, above), link.parent));
            pending.extend(link.children.iter().filter_map(|&child| self.links.remove(child)));
        }
        while self.levels.pop_if(|level| level.is_empty()).is_some() {}
        nodes
    }
}

impl<'a> Moved<'a> {
    /// How many they are.
    pub fn count(self) -> usize {
        self.count
    }

    /// The hierarchy that they are in.
    pub fn hierarchy(self) -> &'a Hierarchy {
        self.hierarchy
    }

    /// An entity's new world transform, if it is one of them.
    #[inline]
    pub fn get(self, entity: Entity) -> Option<Transform> {
        let link = self.hierarchy.links.get(entity)?;
        let level = &self.hierarchy.levels[link.depth as usize];
        level.has_moved(link.slot).then(|| level.world(link.slot))
    }

    /// Each with its new world transform. Parents come before children, in no other fixed order.
    pub fn iter(self) -> impl Iterator<Item = (Entity, Transform)> + 'a {
        self.hierarchy.levels.iter().flat_map(Level::moved)
    }
}
