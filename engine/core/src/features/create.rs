//! The CREATE interface.

use phalanx_content::Interfaces;

use super::Engine;
use crate::object::{
    Class, ClassBuilder, Context, Created, Dispatcher, Hook, Implements, Interface, Module,
    Registry, Setup, Template, Visit,
};
use crate::sim::Recreated;

/// CREATE: runs once, before the module's first update.
pub trait Create: Module {
    /// Sets the object up.
    fn create(&self, state: &mut Self::State, own: Self::Own<'_>, cx: &mut Context<'_>);
}

pub(crate) struct CreateInterface;

impl Interface for CreateInterface {
    type Call = ();
    type Answer = ();
    type Terms = ();
    const FLAGS: Interfaces = Interfaces::CREATE;
}

impl<M: Create> Implements<CreateInterface, M> for Engine {
    fn terms(_: &M, _: &mut Setup<'_>) {}

    fn call(module: &M, state: &mut M::State, own: M::Own<'_>, (): &(), cx: &mut Context<'_>) {
        module.create(state, own, cx);
    }
}

impl<M: Create> ClassBuilder<M> {
    /// Adds the CREATE interface.
    pub fn create(self) -> Self {
        self.with(Class::add_interface::<Engine, CreateInterface, M>)
    }
}

struct Creation(Vec<Hook<CreateInterface>>);

impl Dispatcher for Creation {
    type Message = Created;
    const INSTEAD: &'static str = "implement `Create`";

    fn new(template: &Template) -> Option<Self> {
        let hooks: Vec<_> = template.hooks().map(|(hook, _)| hook).collect();
        (!hooks.is_empty()).then_some(Self(hooks))
    }

    fn dispatch(&self, _: &Created, object: &mut Visit<'_>) {
        self.0.iter().for_each(|&hook| object.call(hook, &()));
    }
}

struct Recreation(Creation);

impl Dispatcher for Recreation {
    type Message = Recreated;
    const INSTEAD: &'static str = "implement `Create`, or hear `TemplateChanged`";

    fn new(template: &Template) -> Option<Self> {
        Creation::new(template).map(Self)
    }

    fn dispatch(&self, message: &Recreated, object: &mut Visit<'_>) {
        let (new, old) = (object.cx.template(), object.cx.content().template(message.from));
        let fresh =
            self.0.0.iter().filter(|&&hook| !old.is_some_and(|old| new.inherits(hook, old)));
        fresh.for_each(|&hook| object.call(hook, &()));
    }
}

pub(super) fn register(registry: &mut Registry) {
    registry.dispatcher::<Creation>("create");
    registry.dispatcher::<Recreation>("recreate");
}
