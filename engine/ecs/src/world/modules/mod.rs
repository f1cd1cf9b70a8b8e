//! World modules: systems of which a world has at most one each.

#[doc(hidden)]
pub mod linked;
mod schedule;
mod setup;
mod slot;
mod store;

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

pub use self::schedule::Function;
pub use self::setup::ModuleSetup;
use self::slot::{AnyModule, Slot};
pub use self::slot::{ModuleKind, PlainModule};
pub use self::store::ModuleStore;
use self::store::{Cast, Provider};
use crate::plain::{Plain, PlainType, TypeKey};
use crate::state::{Hasher, ReadError, Sink, Source, State, Symbols, Value};
use crate::{Error, Phase, World};

/// A system with state of its own, created the first time something requests it.
///
/// ```
/// use phalanx_ecs::{Host, ModuleSetup, Phase, State, World, WorldModule};
///
/// #[derive(State, Clone, Default)]
/// struct Calendar {
///     days: u32,
/// }
///
/// impl WorldModule for Calendar {
///     fn install(setup: &mut ModuleSetup<'_, Self>) {
///         setup.function("calendar.turn", Phase::PreAsync, |calendar, _| calendar.days += 1);
///     }
/// }
///
/// let mut world = World::new();
/// world.modules_mut().request::<Calendar>()?;
/// world.tick()?;
/// assert_eq!(world.modules().get::<Calendar>().map(|calendar| calendar.days), Some(1));
/// # Ok::<(), phalanx_ecs::Error>(())
/// ```
pub trait WorldModule<W = World>: State + Default {
    /// Names the module's update functions, its interfaces and the modules that it needs.
    fn install(setup: &mut ModuleSetup<'_, Self, W>) {
        let _ = setup;
    }

    /// About how many bytes it holds besides its state, for reports.
    fn cache_bytes(&self) -> usize {
        0
    }
}

/// What owns world modules, and is handed to their update functions.
pub trait Host: Sized + 'static {
    /// The world modules that this host owns.
    fn modules(&self) -> &Modules<Self>;

    /// The modules, to change.
    fn modules_mut(&mut self) -> &mut Modules<Self>;

    /// Runs one update function. A host overrides this to time it.
    fn call(&mut self, name: &'static str, function: &mut dyn FnMut(&mut Self)) {
        let _ = name;
        function(self);
    }

    /// An update function has run, and its module is back in place.
    fn called(&mut self, name: &'static str) {
        let _ = name;
    }
}

/// The world modules of a host `W`, and the schedule of their update functions.
pub struct Modules<W> {
    store: ModuleStore,
    /// The type in each of the store's slots.
    kinds: Vec<ModuleKind<W>>,
    /// The first `scheduled` are in running order. The rest join before the next phase.
    functions: Vec<Function<W>>,
    scheduled: usize,
}

impl<W> Default for Modules<W> {
    fn default() -> Self {
        Self {
            store: ModuleStore::default(),
            kinds: Vec::new(),
            functions: Vec::new(),
            scheduled: 0,
        }
    }
}

/// The copies' caches start empty.
impl<W> Clone for Modules<W> {
    fn clone(&self) -> Self {
        Self {
            store: self.store.clone(),
            kinds: self.kinds.clone(),
            functions: self.functions.clone(),
            scheduled: self.scheduled,
        }
    }
}

impl<W: Host> Modules<W> {
    /// The module, created first if need be. Its functions run from the next phase on.
    ///
    /// Fails if another module has its name or one of its interfaces, or if it is running.
    pub fn request<M: WorldModule<W>>(&mut self) -> Result<&mut M, Error> {
        if self.store.slot(TypeKey::of::<M>()).is_none() {
            let install =
                |all: &mut Self| ModuleSetup::run(all, TypeKey::of::<M>(), M::NAME, M::install);
            self.create(ModuleKind::of::<M>(), Box::<M>::default(), &install)?;
        }
        self.get_mut().ok_or(Error::ModuleRunning(M::NAME))
    }

    /// The module, if it exists and is not running.
    #[inline]
    pub fn get<M: WorldModule<W>>(&self) -> Option<&M> {
        self.store.get()
    }

    /// Like [`get`](Self::get), to change.
    pub fn get_mut<M: WorldModule<W>>(&mut self) -> Option<&mut M> {
        let slot = self.store.slot(TypeKey::of::<M>())?;
        let module: &mut dyn Any = self.store.slots[slot].module.as_deref_mut()?;
        module.downcast_mut()
    }

    /// Like [`ModuleStore::plain`], to change.
    pub fn plain_mut(&mut self, of: PlainType) -> Option<&mut Plain> {
        let slot = self.store.slot(of.key())?;
        self.store.slots[slot].module.as_deref_mut()?.plain_mut()
    }

    /// The module that provides an interface such as `dyn Wind`, if there is one.
    #[inline]
    pub fn find<I: ?Sized + 'static>(&self) -> Option<&I> {
        self.store.find()
    }

    /// The modules alone, for code that must not know their host.
    #[inline]
    pub fn store(&self) -> &ModuleStore {
        &self.store
    }

    /// Runs the functions of one phase: each after those it depends on, and otherwise by name.
    ///
    /// Fails, running nothing, if the functions of any phase cannot be put in order.
    #[inline]
    pub fn run(host: &mut W, phase: Phase) -> Result<(), Error> {
        let modules = host.modules_mut();
        if modules.scheduled < modules.functions.len() {
            schedule::sort(&mut modules.functions)?;
            modules.scheduled = modules.functions.len();
        }
        for index in 0..modules.scheduled {
            if host.modules().functions[index].phase == phase {
                Self::run_function(host, index);
            }
        }
        Ok(())
    }

    /// Feeds the name and state of every module to a hasher.
    #[expect(clippy::should_implement_trait, reason = "the standard hash is not portable")]
    pub fn hash(&self, hasher: &mut Hasher<'_>) {
        for (name, module) in self.present() {
            hasher.text(name);
            module.hash(hasher);
        }
    }

    /// The state of every module, as a record by name.
    pub fn inspect(&self, symbols: &Symbols) -> Value {
        let fields =
            self.present().map(|(name, module)| (name.to_owned(), module.inspect(symbols)));
        Value::Record(fields.collect())
    }

    /// The types of the modules, by name.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = ModuleKind<W>> + '_ {
        self.kinds.iter().cloned()
    }

    /// Writes the state of the module with a name, if it exists and is not running.
    pub fn write(&self, name: &str, bytes: &mut Vec<u8>) {
        if let Some((_, module)) = self.present().find(|&(each, _)| each == name) {
            module.write(bytes);
        }
    }

    /// Replaces the state of the module with a name, which must exist and not be running.
    pub fn read(&mut self, name: &str, source: &mut Source<'_>) -> Result<(), ReadError> {
        let slot = self.kinds.iter().position(|kind| kind.name() == name);
        let module = slot.and_then(|slot| self.store.slots[slot].module.as_deref_mut());
        module.ok_or(ReadError::Invalid("world module"))?.read(source)
    }

    /// Lends the module out for the call, so that the function can have the whole host as well.
    fn run_function(host: &mut W, index: usize) {
        let modules = host.modules_mut();
        let function = &mut modules.functions[index];
        let (id, name) = (function.module, function.constraints.name);
        let Some(body) = function.body.take() else { return };
        let mut module =
            modules.store.slot(id).and_then(|slot| modules.store.slots[slot].module.take());
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            if let Some(module) = module.as_deref_mut() {
                host.call(name, &mut |host| body(&mut *module, host));
            }
        }));
        let modules = host.modules_mut();
        modules.functions[index].body = Some(body);
        if let (Some(slot), Some(module)) = (modules.store.slot(id), module) {
            modules.store.slots[slot].module = Some(module);
        }
        outcome.unwrap_or_else(|panic| resume_unwind(panic));
        host.called(name);
    }

    fn present(&self) -> impl Iterator<Item = (&'static str, &dyn AnyModule)> {
        let slots = self.kinds.iter().zip(&self.store.slots);
        slots.filter_map(|(kind, slot)| Some((kind.name(), slot.module.as_deref()?)))
    }

    fn create(
        &mut self,
        kind: ModuleKind<W>,
        module: Box<dyn AnyModule>,
        install: &dyn Fn(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Err(index) = self.kinds.binary_search_by_key(&kind.name(), |each| each.name()) else {
            return Err(Error::DuplicateModule(kind.name()));
        };
        let id = kind.id();
        self.kinds.insert(index, kind);
        self.store.slots.insert(index, Slot { id, module: Some(module) });
        self.store.index();
        let outcome = catch_unwind(AssertUnwindSafe(|| install(self)));
        if !matches!(outcome, Ok(Ok(()))) {
            self.store.providers.retain(|provider| provider.module != id);
            self.functions.retain(|function| function.module != id);
            self.kinds.retain(|kind| kind.id() != id);
            // Last, since dropping the module may panic.
            let slot = self.store.slot(id).map(|slot| self.store.slots.remove(slot));
            self.store.index();
            drop(slot);
        }
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }
}
