//! A map keyed by entity.

use crate::Entity;
use crate::state::{ReadError, Shape, Sink, Source, State};

const PAGE: usize = 256;

type Page<T> = Box<[Option<(Entity, T)>; PAGE]>;

/// A map from entities to values. A lookup takes the same time whatever its size, and it is
/// iterated and stored in id order.
///
/// It holds one entity for each [slot](Entity::index), so inserting one drops any earlier occupant.
///
/// # Example
///
/// ```
/// use phalanx_ecs::{EntityMap, World};
///
/// let tank = World::new().spawn(("tank",))?;
/// let mut kills = EntityMap::<u32>::default();
/// *kills.get_or_insert_with(tank, || 0) += 1;
/// assert_eq!(kills.get(tank), Some(&1));
/// # Ok::<(), phalanx_ecs::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct EntityMap<T> {
    pages: Vec<Option<Page<T>>>,
    len: usize,
}

impl<T> Default for EntityMap<T> {
    fn default() -> Self {
        Self { pages: Vec::new(), len: 0 }
    }
}

impl<T> EntityMap<T> {
    /// How many entries there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// An entity's value.
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&T> {
        let index = entity.index() as usize;
        let (key, value) = self.pages.get(index / PAGE)?.as_ref()?[index % PAGE].as_ref()?;
        (*key == entity).then_some(value)
    }

    /// Like [`get`](Self::get), to change.
    #[inline]
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        let (key, value) = self.slot(entity)?.as_mut()?;
        (*key == entity).then_some(value)
    }

    /// An entity's value, which is made first if it has none.
    pub fn get_or_insert_with(&mut self, entity: Entity, make: impl FnOnce() -> T) -> &mut T {
        let index = entity.index() as usize;
        if index / PAGE >= self.pages.len() {
            self.pages.resize_with(index / PAGE + 1, || None);
        }
        let page = self.pages[index / PAGE].get_or_insert_with(|| Box::new([const { None }; PAGE]));
        let slot = &mut page[index % PAGE];
        // The count follows each change at once, since both a drop and `make` may panic.
        if let Some(_earlier) = slot.take_if(|(key, _)| *key != entity) {
            self.len -= 1;
        }
        let (_, value) = slot.get_or_insert_with(|| {
            let value = make();
            self.len += 1;
            (entity, value)
        });
        value
    }

    /// Takes an entity's value out.
    pub fn remove(&mut self, entity: Entity) -> Option<T> {
        let (_, value) = self.slot(entity)?.take_if(|(key, _)| *key == entity)?;
        self.len -= 1;
        Some(value)
    }

    /// The entries, in id order.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &T)> {
        let entries = self.pages.iter().flatten().flat_map(|page| page.iter().flatten());
        entries.map(|(entity, value)| (*entity, value))
    }

    /// The entity that it holds in the slot of this one.
    #[cfg(feature = "glam")]
    pub(crate) fn occupant(&mut self, entity: Entity) -> Option<Entity> {
        self.slot(entity)?.as_ref().map(|&(key, _)| key)
    }

    #[inline]
    fn slot(&mut self, entity: Entity) -> Option<&mut Option<(Entity, T)>> {
        let index = entity.index() as usize;
        Some(&mut self.pages.get_mut(index / PAGE)?.as_mut()?[index % PAGE])
    }
}

impl<T: State> State for EntityMap<T> {
    const NAME: &'static str = "EntityMap";

    fn shape() -> Shape {
        <Vec<(Entity, T)>>::shape()
    }

    fn write(&self, sink: &mut impl Sink) {
        (self.len as u32).write(sink);
        for (entity, value) in self.iter() {
            entity.write(sink);
            value.write(sink);
        }
    }

    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        let mut map = Self::default();
        for _ in 0..source.count()? {
            let (entity, value) = State::read(source)?;
            map.get_or_insert_with(entity, || value);
        }
        Ok(map)
    }
}
