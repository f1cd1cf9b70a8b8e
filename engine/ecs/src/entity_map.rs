//! A map keyed by entity.

use crate::Entity;
use crate::state::{ReadError, Shape, Sink, Source, State};

const PAGE: usize = 256;

/// The entries of some neighbouring slots, packed, so that an empty slot costs a byte.
#[derive(Clone, Debug)]
struct Page<T> {
    /// Where each slot's entry is. That of an empty slot leads to another's, or to none.
    places: [u8; PAGE],
    entries: Vec<(Entity, T)>,
}

impl<T> Page<T> {
    #[inline]
    fn place(&self, slot: usize) -> Option<usize> {
        let place = usize::from(self.places[slot % PAGE]);
        let (key, _) = self.entries.get(place)?;
        (key.index() as usize % PAGE == slot % PAGE).then_some(place)
    }
}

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
    pages: Vec<Option<Box<Page<T>>>>,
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
        let page = self.pages.get(index / PAGE)?.as_ref()?;
        let (key, value) = page.entries.get(usize::from(page.places[index % PAGE]))?;
        (*key == entity).then_some(value)
    }

    /// Like [`get`](Self::get), to change.
    #[inline]
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        let (key, value) = self.slot(entity)?;
        (*key == entity).then_some(value)
    }

    /// An entity's value, which is made first if it has none.
    pub fn get_or_insert_with(&mut self, entity: Entity, make: impl FnOnce() -> T) -> &mut T {
        if self.get(entity).is_none() {
            // Both a drop and `make` may panic, so each comes while the map is in order.
            drop(self.occupant(entity).and_then(|earlier| self.remove(earlier)));
            self.push(entity, make());
        }
        self.get_mut(entity).expect("it was there, or was just put in")
    }

    fn push(&mut self, entity: Entity, value: T) {
        let index = entity.index() as usize;
        if index / PAGE >= self.pages.len() {
            self.pages.resize_with(index / PAGE + 1, || None);
        }
        let empty = || Box::new(Page { places: [0; PAGE], entries: Vec::new() });
        let Page { places, entries } = &mut **self.pages[index / PAGE].get_or_insert_with(empty);
        if entries.len() == entries.capacity() {
            entries.reserve_exact(PAGE / 8);
        }
        places[index % PAGE] = entries.len() as u8;
        entries.push((entity, value));
        self.len += 1;
    }

    /// Takes an entity's value out.
    pub fn remove(&mut self, entity: Entity) -> Option<T> {
        let index = entity.index() as usize;
        let page = self.pages.get_mut(index / PAGE)?.as_mut()?;
        let place = page.place(index).filter(|&place| page.entries[place].0 == entity)?;
        let (_, value) = page.entries.swap_remove(place);
        if let Some((moved, _)) = page.entries.get(place) {
            page.places[moved.index() as usize % PAGE] = place as u8;
        }
        self.len -= 1;
        Some(value)
    }

    /// The entries, in id order.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &T)> {
        let pages = self.pages.iter().flatten().filter(|page| !page.entries.is_empty());
        let entries =
            pages.flat_map(|page| (0..PAGE).filter_map(|slot| page.entries.get(page.place(slot)?)));
        entries.map(|(entity, value)| (*entity, value))
    }

    /// The entity that it holds in the slot of this one.
    pub(crate) fn occupant(&mut self, entity: Entity) -> Option<Entity> {
        self.slot(entity).map(|&mut (key, _)| key)
    }

    #[inline]
    fn slot(&mut self, entity: Entity) -> Option<&mut (Entity, T)> {
        let index = entity.index() as usize;
        let page = self.pages.get_mut(index / PAGE)?.as_mut()?;
        let place = page.place(index)?;
        page.entries.get_mut(place)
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
