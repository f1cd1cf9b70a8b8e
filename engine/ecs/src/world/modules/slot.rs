//! A world module without its type.

use std::any::{Any, TypeId};

use super::{Host, Modules, WorldModule};
use crate::Error;
use crate::state::{Hasher, ReadError, Shape, Source, State, Symbols, Value};

/// A type of world module, for finding it by name.
pub struct ModuleKind<W> {
    id: TypeId,
    name: &'static str,
    shape: fn() -> Shape,
    request: fn(&mut Modules<W>) -> Result<(), Error>,
    cache_bytes: fn(&Modules<W>) -> usize,
}

impl<W> Clone for ModuleKind<W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W> Copy for ModuleKind<W> {}

impl<W: Host> ModuleKind<W> {
    /// The kind of `M`.
    pub fn of<M: WorldModule<W>>() -> Self {
        let request = |modules: &mut Modules<W>| match modules.request::<M>() {
            Ok(_) | Err(Error::ModuleRunning(_)) => Ok(()),
            Err(error) => Err(error),
        };
        let cache_bytes = |modules: &Modules<W>| modules.get::<M>().map_or(0, M::cache_bytes);
        Self { id: TypeId::of::<M>(), name: M::NAME, shape: M::shape, request, cache_bytes }
    }

    /// The Rust type.
    pub fn id(self) -> TypeId {
        self.id
    }

    /// The module's [`State::NAME`].
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The module's [`State::shape`].
    pub fn shape(self) -> Shape {
        (self.shape)()
    }

    /// The module's [`WorldModule::cache_bytes`], or 0 if it does not exist.
    pub fn cache_bytes(self, modules: &Modules<W>) -> usize {
        (self.cache_bytes)(modules)
    }

    /// Creates the module, unless it exists.
    pub fn request(self, modules: &mut Modules<W>) -> Result<(), Error> {
        (self.request)(modules)
    }
}

pub(super) trait AnyModule: Any + Send + Sync {
    fn hash(&self, hasher: &mut Hasher<'_>);
    fn inspect(&self, symbols: &Symbols) -> Value;
    fn write(&self, bytes: &mut Vec<u8>);
    fn read(&mut self, source: &mut Source<'_>) -> Result<(), ReadError>;
    fn duplicate(&self) -> Box<dyn AnyModule>;
}

impl<M: State> AnyModule for M {
    fn hash(&self, hasher: &mut Hasher<'_>) {
        State::write(self, hasher);
    }

    fn inspect(&self, symbols: &Symbols) -> Value {
        Value::of(self, symbols)
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        State::write(self, bytes);
    }

    fn read(&mut self, source: &mut Source<'_>) -> Result<(), ReadError> {
        State::read(source).map(|module| *self = module)
    }

    fn duplicate(&self) -> Box<dyn AnyModule> {
        Box::new(self.clone())
    }
}

pub(super) struct Slot {
    pub(super) id: TypeId,
    /// The module, which is taken out while one of its functions runs.
    pub(super) module: Option<Box<dyn AnyModule>>,
}

impl Clone for Slot {
    fn clone(&self) -> Self {
        Self { module: self.module.as_deref().map(AnyModule::duplicate), ..*self }
    }
}
