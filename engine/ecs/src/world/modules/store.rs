//! The state of a world's modules, which can be read without knowing their host.

use std::any::{Any, TypeId};
use std::sync::Arc;

use super::Slot;
use crate::plain::{Plain, PlainType, TypeKey};
use crate::{AnyBox, TypeMap};

/// Turns a module into one of its interfaces.
pub(super) type Cast<I> = Box<dyn Fn(&dyn Any) -> Option<&I> + Send + Sync>;

#[derive(Clone)]
pub(super) struct Provider {
    pub(super) interface: TypeId,
    pub(super) module: TypeKey,
    pub(super) name: &'static str,
    /// Whether it gives way to another provider. Those come last.
    pub(super) is_default: bool,
    /// A [`Cast`] for the interface.
    pub(super) cast: Arc<AnyBox>,
}

/// The part of [`Modules`](super::Modules) that does not depend on the type of their host.
#[derive(Clone, Default)]
pub struct ModuleStore {
    /// The modules, sorted by name.
    pub(super) slots: Vec<Slot>,
    pub(super) providers: Vec<Provider>,
    /// The slot of each module.
    by_module: TypeMap<usize>,
    /// The first provider of each interface.
    by_interface: TypeMap<usize>,
}

impl ModuleStore {
    /// The module of a type, if it exists and is not running.
    #[inline]
    pub fn get<M: 'static>(&self) -> Option<&M> {
        self.any(TypeKey::of::<M>())?.downcast_ref()
    }

    /// The state of the [plain module](super::ModuleKind::plain) of a type, if that exists and is not
    /// running.
    pub fn plain(&self, of: PlainType) -> Option<&Plain> {
        self.slots[self.slot(of.key())?].module.as_deref()?.plain()
    }

    /// The module that provides an interface such as `dyn Wind`, if there is one.
    #[inline(always)]
    pub fn find<I: ?Sized + 'static>(&self) -> Option<&I> {
        self.provided_by(*self.by_interface.get(TypeId::of::<I>())?)
    }

    fn provided_by<I: ?Sized + 'static>(&self, provider: usize) -> Option<&I> {
        let provider = &self.providers[provider];
        provider.cast.get::<Cast<I>>()?(self.any(provider.module)?)
    }

    #[inline(always)]
    pub(super) fn slot(&self, id: TypeKey) -> Option<usize> {
        match id.plain {
            None => self.by_module.get(id.rust).copied(),
            Some(_) => self.slots.iter().position(|slot| slot.id == id),
        }
    }

    /// Must follow each change to the lists.
    pub(super) fn index(&mut self) {
        (self.by_module, self.by_interface) = Default::default();
        for (position, slot) in self.slots.iter().enumerate() {
            self.by_module.insert(slot.id.rust, position);
        }
        for (position, provider) in self.providers.iter().enumerate().rev() {
            self.by_interface.insert(provider.interface, position);
        }
    }

    #[inline(always)]
    fn any(&self, id: TypeKey) -> Option<&dyn Any> {
        Some(self.slots[self.slot(id)?].module.as_deref()?)
    }
}
