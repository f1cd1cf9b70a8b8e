//! A world module without its type.

use std::any::Any;
use std::sync::Arc;

use super::{Host, ModuleSetup, Modules, WorldModule};
use crate::Error;
use crate::plain::{Plain, TypeKey};
use crate::state::{Hasher, ReadError, Shape, Source, State, Symbols, Value};

type Request<W> = Arc<dyn Fn(&ModuleKind<W>, &mut Modules<W>) -> Result<(), Error> + Send + Sync>;

/// A type of world module, for finding it by name.
pub struct ModuleKind<W> {
    key: TypeKey,
    name: &'static str,
    shape: fn() -> Shape,
    request: Request<W>,
    cache_bytes: fn(&Modules<W>) -> usize,
}

impl<W> Clone for ModuleKind<W> {
    fn clone(&self) -> Self {
        Self { request: Arc::clone(&self.request), ..*self }
    }
}

/// A world module whose state is the [`Plain`] value in an `M`. The rest of that never changes.
#[derive(Clone)]
pub struct PlainModule<M>(pub M);

impl<W: Host> ModuleKind<W> {
    /// The kind of `M`.
    pub fn of<M: WorldModule<W>>() -> Self {
        let request = Arc::new(|_: &Self, modules: &mut Modules<W>| match modules.request::<M>() {
            Ok(_) | Err(Error::ModuleRunning(_)) => Ok(()),
            Err(error) => Err(error),
        });
        let cache_bytes = |modules: &Modules<W>| modules.get::<M>().map_or(0, M::cache_bytes);
        Self { key: TypeKey::of::<M>(), name: M::NAME, shape: M::shape, request, cache_bytes }
    }

    /// A kind that is only known at run time, and is named after the type of its state. `install`
    /// does what [`WorldModule::install`] does.
    pub fn plain<M: AsRef<Plain> + AsMut<Plain> + Clone + Send + Sync + 'static>(
        start: M,
        install: fn(&M, &mut ModuleSetup<'_, PlainModule<M>, W>),
    ) -> Self {
        let of = start.as_ref().of();
        let request = Arc::new(move |kind: &Self, modules: &mut Modules<W>| {
            if modules.store.slot(kind.key).is_some() {
                return Ok(());
            }
            modules.create(kind.clone(), Box::new(PlainModule(start.clone())), &|modules| {
                ModuleSetup::run(modules, kind.key, kind.name, |setup| install(&start, setup))
            })
        });
        Self { key: of.key(), name: of.name(), shape: <()>::shape, request, cache_bytes: |_| 0 }
    }

    /// What tells it from all other types.
    pub fn id(&self) -> TypeKey {
        self.key
    }

    /// The module's [`State::NAME`].
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The module's [`State::shape`].
    pub fn shape(&self) -> Shape {
        self.key.plain.map_or_else(self.shape, |of| of.shape().clone())
    }

    /// The module's [`WorldModule::cache_bytes`], or 0 if it does not exist.
    pub fn cache_bytes(&self, modules: &Modules<W>) -> usize {
        (self.cache_bytes)(modules)
    }

    /// Creates the module, unless it exists.
    pub fn request(&self, modules: &mut Modules<W>) -> Result<(), Error> {
        (self.request)(self, modules)
    }
}

pub(super) trait AnyModule: Any + Send + Sync {
    fn hash(&self, hasher: &mut Hasher<'_>);
    fn inspect(&self, symbols: &Symbols) -> Value;
    fn write(&self, bytes: &mut Vec<u8>);
    fn read(&mut self, source: &mut Source<'_>) -> Result<(), ReadError>;
    fn duplicate(&self) -> Box<dyn AnyModule>;

    fn plain(&self) -> Option<&Plain> {
        None
    }

    fn plain_mut(&mut self) -> Option<&mut Plain> {
        None
    }
}

impl<M: AsRef<Plain> + AsMut<Plain> + Clone + Send + Sync + 'static> AnyModule for PlainModule<M> {
    fn hash(&self, hasher: &mut Hasher<'_>) {
        let value = self.0.as_ref();
        value.of().write(value.bytes(), hasher);
    }

    fn inspect(&self, symbols: &Symbols) -> Value {
        let value = self.0.as_ref();
        value.of().value(value.bytes(), symbols)
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        let value = self.0.as_ref();
        value.of().write(value.bytes(), bytes);
    }

    fn read(&mut self, source: &mut Source<'_>) -> Result<(), ReadError> {
        Plain::read(self.0.as_ref().of(), source).map(|value| *self.0.as_mut() = value)
    }

    fn duplicate(&self) -> Box<dyn AnyModule> {
        Box::new(self.clone())
    }

    fn plain(&self) -> Option<&Plain> {
        Some(self.0.as_ref())
    }

    fn plain_mut(&mut self) -> Option<&mut Plain> {
        Some(self.0.as_mut())
    }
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
    pub(super) id: TypeKey,
    /// The module, which is taken out while one of its functions runs.
    pub(super) module: Option<Box<dyn AnyModule>>,
}

impl Clone for Slot {
    fn clone(&self) -> Self {
        Self { module: self.module.as_deref().map(AnyModule::duplicate), ..*self }
    }
}
