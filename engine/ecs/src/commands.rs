//! Changes that wait until the world is free.

use crate::unwind::DeferredPanic;
use crate::{Bundle, Entity, Error, World};

type Command = Box<dyn FnOnce(&mut World) -> Result<(), Error> + Send>;

/// Structural changes recorded while a query runs, and applied in order afterwards.
///
/// # Example
///
/// ```
/// use phalanx_ecs::{Commands, Entity, World};
///
/// struct Health(u32);
///
/// let mut world = World::new();
/// world.spawn((Health(0),))?;
/// world.spawn((Health(50),))?;
///
/// let mut commands = Commands::new();
/// for (entity, health) in world.query::<(Entity, &Health)>()? {
///     if health.0 == 0 {
///         commands.despawn(entity);
///     }
/// }
/// commands.apply(&mut world)?;
/// assert_eq!(world.entities().len(), 1);
/// # Ok::<(), phalanx_ecs::Error>(())
/// ```
#[derive(Default)]
pub struct Commands {
    queue: Vec<Command>,
}

impl Commands {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Records [`World::spawn`].
    pub fn spawn(&mut self, bundle: impl Bundle) {
        self.push(|world| world.spawn(bundle).map(drop));
    }

    /// Records [`World::despawn`].
    pub fn despawn(&mut self, entity: Entity) {
        self.push(move |world| world.despawn(entity));
    }

    /// Records [`World::insert`].
    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.push(move |world| world.insert(entity, bundle));
    }

    /// Records [`World::remove`]. The components are dropped.
    pub fn remove<B: Bundle>(&mut self, entity: Entity) {
        self.push(move |world| world.remove::<B>(entity).map(drop));
    }

    /// Records any change.
    pub fn push(&mut self, change: impl FnOnce(&mut World) -> Result<(), Error> + Send + 'static) {
        self.queue.push(Box::new(change));
    }

    /// Applies every change, also after one fails, and returns the first failure.
    ///
    /// # Panics
    /// If a change panics, once the others have been applied.
    pub fn apply(&mut self, world: &mut World) -> Result<(), Error> {
        let (mut failure, mut panic) = (None, DeferredPanic::default());
        for change in self.queue.drain(..) {
            panic.catch(|| {
                if let Err(error) = change(world) {
                    failure.get_or_insert(error);
                }
            });
        }
        panic.resume();
        failure.map_or(Ok(()), Err)
    }
}
