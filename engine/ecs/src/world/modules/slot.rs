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
        Self { id: TypeId::of::<M>(), name: M::NAME, shape: M::shape, request }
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
