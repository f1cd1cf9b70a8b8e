//! Gives out ids, and says where each living entity's row is.

use std::num::NonZeroU32;

use super::TableId;
use crate::Entity;
use crate::state::{Sink, State};

/// Where an entity's components are, until the next despawn, reorder, insert or remove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// The table that holds the entity's row.
    pub table: TableId,
    /// The row in that table.
    pub row: u32,
}

impl Location {
    const VACANT: Self = Self { table: TableId(u32::MAX), row: 0 };
}

#[derive(Clone, Copy)]
struct Slot {
    generation: NonZeroU32,
    location: Location,
}

/// The living entities. Which id comes next depends only on the order of spawns and despawns.
#[derive(Clone, Default)]
pub struct Entities {
    slots: Vec<Slot>,
    free: Vec<u32>,
}

impl Entities {
    /// How many are alive.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Whether none is alive.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Where the entity is, if it is alive.
    #[inline]
    pub fn locate(&self, entity: Entity) -> Option<Location> {
        let (found, location) = self.in_slot(entity.index)?;
        (found == entity).then_some(location)
    }

    /// The entity that lives in a slot.
    #[inline]
    pub fn in_slot(&self, index: u32) -> Option<(Entity, Location)> {
        let &Slot { generation, location } = self.slots.get(index as usize)?;
        (location.table != Location::VACANT.table)
            .then_some((Entity { index, generation }, location))
    }

    /// All living entities, in id order.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, Location)> + '_ {
        (0..self.slots.len() as u32).filter_map(|index| self.in_slot(index))
    }

    #[inline]
    pub(crate) fn allocate(&mut self, location: Location) -> Entity {
        if let Some(index) = self.free.pop() {
            let slot = &mut self.slots[index as usize];
            slot.location = location;
            return Entity { index, generation: slot.generation };
        }
        let index = u32::try_from(self.slots.len()).expect("fewer than 2^32 entities");
        self.slots.push(Slot { generation: NonZeroU32::MIN, location });
        Entity { index, generation: NonZeroU32::MIN }
    }

    /// Appends ids to a table's `rows` until it has `len` of them.
    pub(crate) fn allocate_rows(&mut self, table: TableId, rows: &mut Vec<Entity>, len: usize) {
        while rows.len() < len && !self.free.is_empty() {
            rows.push(self.allocate(Location { table, row: rows.len() as u32 }));
        }
        let generation = NonZeroU32::MIN;
        let first = self.slots.len() as u32;
        let end = u32::try_from(self.slots.len() + len - rows.len());
        let end = end.expect("fewer than 2^32 entities");
        let slot = |row| Slot { generation, location: Location { table, row } };
        self.slots.extend((rows.len() as u32..len as u32).map(slot));
        rows.extend((first..end).map(|index| Entity { index, generation }));
    }

    #[inline]
    pub(crate) fn release(&mut self, entity: Entity) -> Option<Location> {
        let location = self.locate(entity)?;
        let generation = entity.successor().generation;
        self.slots[entity.index as usize] = Slot { generation, location: Location::VACANT };
        self.free.push(entity.index);
        Some(location)
    }

    /// Frees every id, as despawning each entity would.
    pub(crate) fn release_all(&mut self) {
        for index in 0..self.slots.len() as u32 {
            if let Some((entity, _)) = self.in_slot(index) {
                self.release(entity);
            }
        }
    }

    #[inline]
    pub(crate) fn relocate(&mut self, entity: Entity, location: Location) {
        self.slots[entity.index as usize].location = location;
    }

    /// The ids that will be given before any new slot is, the last one first.
    pub fn free(&self) -> impl ExactSizeIterator<Item = Entity> + '_ {
        let id = |&index: &u32| Entity { index, generation: self.slots[index as usize].generation };
        self.free.iter().map(id)
    }

    /// The entities of these tables, if they and the free ids take each of the first slots once.
    pub(crate) fn assemble(tables: &[&[Entity]], free: &[Entity]) -> Option<Self> {
        let total = free.len() + tables.iter().map(|ids| ids.len()).sum::<usize>();
        let mut slots = vec![None; total];
        let mut claim = |Entity { index, generation }, location| {
            let earlier = slots.get_mut(index as usize)?.replace(Slot { generation, location });
            earlier.is_none().then_some(())
        };
        free.iter().try_for_each(|&id| claim(id, Location::VACANT))?;
        for (table, ids) in (0..).map(TableId).zip(tables) {
            (0..).zip(*ids).try_for_each(|(row, &id)| claim(id, Location { table, row }))?;
        }
        let free = free.iter().map(|id| id.index).collect();
        Some(Self { slots: slots.into_iter().flatten().collect(), free })
    }

    /// Like `clone_from`, but it keeps its memory.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.slots.clone_from(&source.slots);
        self.free.clone_from(&source.free);
    }

    /// Writes what decides future ids.
    pub(crate) fn write_free_list(&self, sink: &mut impl Sink) {
        (self.slots.len() as u32).write(sink);
        sink.list(self.free(), |id, sink| id.write(sink));
    }
}
