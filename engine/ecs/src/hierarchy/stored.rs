//! A hierarchy as state: its nodes in id order, which says nothing of the slots that they had.

use super::level::Node;
use super::{Hierarchy, Transform};
use crate::Entity;
use crate::state::{ReadError, Shape, Sink, Source, State};

#[derive(State, Clone)]
struct Stored {
    entity: Entity,
    parent: Option<Entity>,
    depth: u32,
    local: Transform,
    world: Transform,
    stale: bool,
}

impl State for Hierarchy {
    const NAME: &'static str = "Hierarchy";

    fn shape() -> Shape {
        <Vec<Stored>>::shape()
    }

    fn write(&self, sink: &mut impl Sink) {
        (self.links.len() as u32).write(sink);
        for (entity, link) in self.links.iter() {
            let (level, slot) = (&self.levels[link.depth as usize], link.slot);
            let (local, world, stale) =
                (level.local(slot), level.world(slot), level.is_stale(slot));
            Stored { entity, parent: link.parent, depth: link.depth, local, world, stale }
                .write(sink);
        }
    }

    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        const INVALID: ReadError = ReadError::Invalid("hierarchy");
        let mut nodes = <Vec<Stored>>::read(source)?;
        nodes.sort_by_key(|node| node.depth);
        let mut hierarchy = Self::default();
        for Stored { entity, parent, local, world, stale, .. } in nodes {
            let is_orphan = parent.is_some_and(|parent| hierarchy.links.get(parent).is_none());
            if is_orphan || hierarchy.links.occupant(entity).is_some() || !world.is_finite() {
                return Err(INVALID);
            }
            hierarchy.place(Node { entity, parent: 0, local, world }, parent);
            if stale {
                hierarchy.set_local(entity, local).map_err(|_| INVALID)?;
            }
        }
        Ok(hierarchy)
    }
}
