//! What a world module says about itself when it is created.

use std::any::{Any, TypeId, type_name};
use std::marker::PhantomData;
use std::sync::Arc;

use super::{Cast, Function, Host, ModuleKind, Modules, Provider, WorldModule};
use crate::plain::TypeKey;
use crate::{Constraints, Error, Phase, World};

/// What [`WorldModule::install`] uses to declare a module's functions, interfaces and needs.
pub struct ModuleSetup<'a, M, W = World> {
    modules: &'a mut Modules<W>,
    outcome: Result<(), Error>,
    key: TypeKey,
    name: &'static str,
    marker: PhantomData<M>,
}

impl<M: 'static, W: Host> ModuleSetup<'_, M, W> {
    pub(super) fn run(
        modules: &mut Modules<W>,
        key: TypeKey,
        name: &'static str,
        install: impl FnOnce(&mut ModuleSetup<'_, M, W>),
    ) -> Result<(), Error> {
        let mut setup = ModuleSetup { modules, outcome: Ok(()), key, name, marker: PhantomData };
        install(&mut setup);
        setup.outcome
    }

    /// Adds an update function. Its name is unique in the world, and is what profilers show.
    ///
    /// Functions run one at a time on the ticking thread, and use the executor for parallel work.
    pub fn function(
        &mut self,
        name: &'static str,
        phase: Phase,
        body: impl Fn(&mut M, &mut W) + Send + Sync + 'static,
    ) -> &mut Function<W> {
        let body = Arc::new(move |module: &mut dyn Any, host: &mut W| {
            if let Some(module) = module.downcast_mut() {
                body(module, host);
            }
        });
        let functions = &mut self.modules.functions;
        let index = functions.len();
        let module = self.key;
        functions.push(Function {
            constraints: Constraints::new(name),
            phase,
            module,
            body: Some(body),
        });
        &mut functions[index]
    }

    /// Lets others find this module by an interface: `setup.provides::<dyn Wind>(|wind| wind)`.
    pub fn provides<I: ?Sized + 'static>(&mut self, cast: fn(&M) -> &I) {
        self.provide(cast, false);
    }

    /// Like [`provides`](Self::provides), but only while no other module does.
    pub fn provides_by_default<I: ?Sized + 'static>(&mut self, cast: fn(&M) -> &I) {
        self.provide(cast, true);
    }

    fn provide<I: ?Sized + 'static>(&mut self, cast: fn(&M) -> &I, is_default: bool) {
        let interface = TypeId::of::<I>();
        let competes =
            |each: &&Provider| (each.interface, each.is_default) == (interface, is_default);
        if let Some(rival) = self.modules.store.providers.iter().find(competes) {
            self.outcome = Err(Error::DuplicateProvider(type_name::<I>(), rival.name, self.name));
            return;
        }
        let cast: Cast<I> = Box::new(move |module| module.downcast_ref().map(cast));
        let (module, cast) = (self.key, Arc::new(crate::AnyBox::new(cast)));
        self.modules.store.providers.push(Provider {
            interface,
            module,
            name: self.name,
            is_default,
            cast,
        });
        self.modules.store.providers.sort_by_key(|provider| provider.is_default);
        self.modules.store.index();
    }

    /// Creates another module too, if it does not exist.
    pub fn requires<Other: WorldModule<W>>(&mut self) {
        if let Err(error) = ModuleKind::of::<Other>().request(self.modules) {
            self.outcome = Err(error);
        }
    }
}
