//! The COLLIDE interface.

use phalanx_content::Interfaces;

use super::Engine;
use crate::base::{Relation, status};
use crate::grid::Tag;
use crate::object::{
    Class, ClassBuilder, Contact, Context, Dispatcher, Hook, Implements, Interface, Module,
    Registry, Setup, Template, Visit,
};

/// COLLIDE: runs once a tick for each [`Contact`].
pub trait Collide: Module {
    /// Whether allies count. Leaving them out saves a lot in a crowd.
    const WITH_ALLIES: bool = true;

    /// The same, for a class that knows it only at run time.
    fn with_allies(&self) -> bool {
        Self::WITH_ALLIES
    }

    /// Reacts to touching something.
    fn collide(
        &self,
        state: &mut Self::State,
        own: Self::Own<'_>,
        contact: &Contact,
        cx: &mut Context<'_>,
    );
}

/// The interface behind [`Collide`]. Its terms say whether allies count.
pub(crate) struct CollideInterface;

impl Interface for CollideInterface {
    type Call = Contact;
    type Answer = ();
    type Terms = bool;
    const FLAGS: Interfaces = Interfaces::COLLIDE;
}

impl<M: Collide> Implements<CollideInterface, M> for Engine {
    fn terms(module: &M, setup: &mut Setup<'_>) -> bool {
        setup.contacts.0 |=
            Tag::COLLIDES | if module.with_allies() { Tag::COLLIDES_WITH_ALLIES } else { 0 };
        module.with_allies()
    }

    fn call(
        module: &M,
        state: &mut M::State,
        own: M::Own<'_>,
        contact: &Contact,
        cx: &mut Context<'_>,
    ) {
        module.collide(state, own, contact, cx);
    }
}

impl<M: Collide> ClassBuilder<M> {
    /// Adds the COLLIDE interface.
    pub fn collide(self) -> Self {
        self.with(Class::add_interface::<Engine, CollideInterface, M>)
    }
}

impl Setup<'_> {
    /// Whether one of its modules so far has the COLLIDE interface.
    pub fn collides(&self) -> bool {
        self.has_interface::<CollideInterface>()
    }
}

struct Collisions(Vec<(Hook<CollideInterface>, bool)>);

impl Dispatcher for Collisions {
    type Message = Contact;
    const INSTEAD: &'static str = "implement `Collide`";

    fn new(template: &Template) -> Option<Self> {
        let hooks = template.hooks::<CollideInterface>();
        let hooks: Vec<_> = hooks.map(|(hook, &with_allies)| (hook, with_allies)).collect();
        (!hooks.is_empty()).then_some(Self(hooks))
    }

    fn dispatch(&self, contact: &Contact, object: &mut Visit<'_>) {
        let (world, team) = (object.cx.world(), object.cx.team());
        let other = world.object(contact.other);
        let allies = other.is_some_and(|other| world.relation(team, &other) == Relation::Ally);
        for &(hook, with_allies) in &self.0 {
            if (with_allies || !allies) && !object.status().has(status::DEAD) {
                object.call(hook, contact);
            }
        }
    }
}

pub(super) fn register(registry: &mut Registry) {
    registry.dispatcher::<Collisions>("collide");
}
