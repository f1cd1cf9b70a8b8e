//! The state of a world's modules, which can be read without knowing their host.

use std::any::{Any, TypeId};
use std::sync::Arc;

use super::Slot;

/// Turns a module into one of its interfaces.
pub(super) type Cast<I> = Box<dyn Fn(&dyn Any) -> Option<&I> + Send + Sync>;

#[derive(Clone)]
pub(super) struct Provider {
    pub(super) interface: TypeId,
    pub(super) module: TypeId,
    pub(super) name: &'static str,
    /// Whether it gives way to another provider. Those come last.
    pub(super) is_default: bool,
    /// A [`Cast`] for the interface.
    pub(super) cast: Arc<dyn Any + Send + Sync>,
}

/// The part of [`Modules`](super::Modules) that does not depend on the type of their host.
#[derive(Clone, Default)]
pub struct ModuleStore {
    /// The modules, sorted by name.
    pub(super) slots: Vec<Slot>,
    pub(super) providers: Vec<Provider>,
}

impl ModuleStore {
    /// The module of a type, if it exists and is not running.
    #[inline]
    pub fn get<M: 'static>(&self) -> Option<&M> {
        self.any(TypeId::of::<M>())?.downcast_ref()
    }

    /// The module that provides an interface such as `dyn Wind`, if there is one.
    #[inline]
    pub fn find<I: ?Sized + 'static>(&self) -> Option<&I> {
        let provider = self.providers.iter().find(|each| each.interface == TypeId::of::<I>())?;
        provider.cast.downcast_ref::<Cast<I>>()?(self.any(provider.module)?)
    }

    #[inline]
    pub(super) fn slot(&self, id: TypeId) -> Option<usize> {
        self.slots.iter().position(|slot| slot.id == id)
    }

    #[inline]
    fn any(&self, id: TypeId) -> Option<&dyn Any> {
        Some(self.slots[self.slot(id)?].module.as_deref()?)
    }
}
