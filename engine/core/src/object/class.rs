//! A module class as a value.
//!
//! A game has hundreds of classes, and each compiles again whatever is generic over its type. So a
//! [`Class`] is plain data, and only what touches the module's own types is generic.

use std::any::{Any, TypeId};
use std::marker::PhantomData;
use std::sync::Arc;

use phalanx_content::{Entry, Interfaces, Key, Params, Reader};
use phalanx_ecs::State;
use phalanx_ecs::plain::TypeKey;
use phalanx_ecs::state::Shape;

use super::Parts;
use super::{
    AnyModule, HookFn, Implements, Interface, Module, On, PartUse, Registry, Setup, Stage, SweepFn,
    Update, UpdateChunk, give, run_hook, sweep_chunk, sweep_rows,
};
use crate::base::{ObjectId, Part};
use crate::mail::{Category, MessageKind, downcast};

/// When a module's update runs. The members are the constants of [`Update`].
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// When in the sweep it runs.
    pub stage: Stage,
    /// If not, it is a kernel like an [`UpdateChunk`]. That is always due, whatever the rest says.
    pub sleeps: bool,
    /// Whether it waits to be woken.
    pub starts_asleep: bool,
    /// Whether it goes on after the object has died.
    pub while_dead: bool,
    /// Whether it goes on while the object is disabled.
    pub while_disabled: bool,
}

/// Reads a module's block, given its lines and the class's name.
#[derive(Clone)]
pub(crate) enum Parser {
    Params(fn(&[Entry], &str, &mut Reader<'_>) -> Box<dyn AnyModule>),
    Custom(Arc<ParseFn>),
}

type ParseFn = dyn Fn(&[Entry], &str, &mut Reader<'_>) -> Box<dyn AnyModule> + Send + Sync;

/// One hook of a class.
#[derive(Clone, Copy)]
pub(crate) struct HookType {
    /// The type of its interface, or of the message that it hears.
    pub(crate) topic: TypeKey,
    pub(crate) terms: Option<fn(&dyn Any, &mut Setup<'_>) -> AnyTerms>,
    pub(crate) call: HookFn,
}

pub(crate) type AnyTerms = Box<dyn Any + Send + Sync>;

/// A module class, ready for a [`Registry`]. [`class!`](crate::class) makes one.
///
/// ```
/// use phalanx_core::prelude::*;
///
/// /// Does nothing, at a price.
/// #[derive(Params)]
/// struct Statue {
///     price: u32,
/// }
///
/// impl Module for Statue {
///     type State = ();
///     type Own<'a> = ();
/// }
///
/// let class = class!(Statue).named("Monument");
/// assert_eq!((class.name(), class.keys()[0].name), ("Monument", "Price"));
/// ```
#[derive(Clone)]
pub struct Class {
    pub(crate) name: Arc<str>,
    /// Its name before any [`named`](Self::named), which tells a replacement from the original.
    pub(crate) built_as: Arc<str>,
    pub(crate) module: TypeId,
    pub(crate) state: fn() -> Shape,
    pub(crate) parts: Vec<PartUse>,
    /// The version of its rules, if it is [optional](Self::optional).
    pub(crate) own_rules: Option<u32>,
    interfaces: Interfaces,
    doc: Option<&'static str>,
    keys: Vec<Key>,
    pub(crate) parser: Option<Parser>,
    /// Its update functions. Having more than one is a mistake.
    pub(crate) updates: Vec<(Schedule, SweepFn)>,
    pub(crate) hooks: Vec<HookType>,
    /// The messages and orders that it takes.
    pub(crate) messages: Vec<MessageKind>,
    /// Functions that register what the class depends on.
    pub(crate) needs: Vec<fn(&mut Registry)>,
    /// What is done when an object changes template and loses a module of this class.
    pub(crate) leavings: Vec<Leaving>,
}

/// It is given the simulation and the object.
pub(crate) type Leaving = Arc<dyn Fn(&mut dyn Any, ObjectId) + Send + Sync>;

/// Puts a [`Class`] together by hand, for classes that are only known at run time.
/// Otherwise [`class!`](crate::class) does it.
#[must_use]
pub struct ClassBuilder<M>(pub(crate) Class, PhantomData<fn() -> M>);

impl<M: Module> ClassBuilder<M> {
    /// Lets INI declare it, with the keys of its `Params`.
    pub fn params(self) -> Self
    where
        M: Params,
    {
        self.with(Class::add_params::<M>)
    }

    /// Lets INI declare it, with a function that is given the block's lines and the class's name.
    pub fn parsed_by(
        mut self,
        parse: impl Fn(&[Entry], &str, &mut Reader<'_>) -> M + Send + Sync + 'static,
    ) -> Self {
        let parse = move |entries: &[Entry], name: &str, reader: &mut Reader<'_>| {
            Box::new(parse(entries, name, reader)) as Box<dyn AnyModule>
        };
        self.0.parser = Some(Parser::Custom(Arc::new(parse)));
        self
    }

    /// Adds the UPDATE interface.
    pub fn update(self) -> Self
    where
        M: Update,
    {
        self.with(Class::add_update::<M>)
    }

    /// Adds the UPDATE interface as a kernel, in place of [`update`](Self::update).
    pub fn update_chunk(self) -> Self
    where
        M: UpdateChunk,
    {
        self.with(Class::add_update_chunk::<M>)
    }

    /// Adds an interface that another crate has declared.
    pub fn implements<I: Interface>(self) -> Self
    where
        Class: Implements<I, M>,
    {
        self.with(Class::add_interface::<Class, I, M>)
    }

    /// Lets it hear a type of message.
    pub fn hears<T: State>(self) -> Self
    where
        M: On<T>,
    {
        self.with(Class::add_listener::<M, T>)
    }

    /// The finished class.
    pub fn build(self) -> Class {
        self.0
    }

    pub(crate) fn with(mut self, add: fn(&mut Class)) -> Self {
        add(&mut self.0);
        self
    }
}

impl Class {
    /// A class with no interfaces yet.
    pub fn builder<M: Module>(name: &str) -> ClassBuilder<M> {
        ClassBuilder(Self::bare::<M>(name), PhantomData)
    }

    /// The same class under another name, for instance to replace a standard one.
    pub fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Lets a program that has this class share recordings and matches with one that lacks it, as
    /// long as their content does not use it. Where content does, `version` counts as that of
    /// [rules](crate::Registry::rules) with the class's name.
    pub fn optional(self, version: u32) -> Self {
        Self { own_rules: Some(version), ..self }
    }

    /// The name that content declares it by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The interfaces that it implements.
    pub fn interfaces(&self) -> Interfaces {
        self.interfaces
    }

    /// Whether its hooks get a part.
    pub fn uses<P: Part>(&self) -> bool {
        self.parts.iter().any(|part| part.id == TypeId::of::<P>())
    }

    /// The doc comment of its `Params`. A class that has none cannot be described.
    pub fn doc(&self) -> Option<&'static str> {
        self.doc
    }

    /// The keys that it accepts in content.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    #[inline]
    pub(crate) fn bare<M: Module>(name: &str) -> Self {
        Self::new(name, TypeId::of::<M>(), M::State::shape, <M::Own<'static>>::list)
    }

    fn new(
        name: &str,
        module: TypeId,
        state: fn() -> Shape,
        list_parts: fn(bool, &mut Vec<PartUse>),
    ) -> Self {
        let (mut parts, keys, updates, hooks, messages, needs) = Default::default();
        list_parts(true, &mut parts);
        Self {
            name: name.into(),
            built_as: name.into(),
            module,
            state,
            parts,
            own_rules: None,
            interfaces: Interfaces::empty(),
            doc: None,
            keys,
            parser: None,
            updates,
            hooks,
            messages,
            needs,
            leavings: Vec::new(),
        }
    }

    pub(crate) fn add_params<M: Module + Params>(&mut self) {
        let parse = |entries: &[Entry], name: &str, reader: &mut Reader<'_>| {
            Box::new(reader.read::<M>(entries, name)) as Box<dyn AnyModule>
        };
        self.set_params(M::DOC, M::keys, Parser::Params(parse));
    }

    pub(crate) fn add_update<M: Update>(&mut self) {
        let schedule = Schedule {
            stage: M::STAGE,
            sleeps: true,
            starts_asleep: M::STARTS_ASLEEP,
            while_dead: M::WHILE_DEAD,
            while_disabled: M::WHILE_DISABLED,
        };
        self.push_update(schedule, sweep_rows::<M>);
    }

    pub(crate) fn add_update_chunk<M: UpdateChunk>(&mut self) {
        let schedule = Schedule {
            stage: M::STAGE,
            sleeps: false,
            starts_asleep: false,
            while_dead: true,
            while_disabled: true,
        };
        self.push_update(schedule, sweep_chunk::<M>);
    }

    pub(crate) fn add_interface<With: Implements<I, M>, I: Interface, M: Module>(&mut self) {
        let hook = HookType {
            topic: TypeKey::of::<I>(),
            terms: Some(|module, setup| Box::new(With::terms(downcast(module), setup))),
            call: |bound, chunk, call, answer, cx| {
                let given = run_hook(bound, chunk, cx, |module: &M, state, own, cx| {
                    With::call(module, state, own, downcast(call), cx)
                });
                give(answer, given);
            },
        };
        self.push_hook(hook, I::FLAGS, I::register);
    }

    pub(crate) fn add_listener<M: On<T>, T: State>(&mut self) {
        self.push_listener(
            &const { MessageKind::of::<T>(Category::Message) },
            |bound, chunk, message, _, cx| {
                run_hook(bound, chunk, cx, |module: &M, state, own, cx| {
                    module.on(state, own, downcast(message), cx);
                });
            },
        );
    }

    pub(crate) fn push_listener(&mut self, kind: &MessageKind, call: HookFn) {
        self.push_unflagged_hook(kind.id, call);
        self.messages.push(*kind);
    }

    fn set_params(&mut self, doc: &'static str, keys: fn() -> Vec<Key>, parser: Parser) {
        (self.doc, self.keys, self.parser) = (Some(doc), keys(), Some(parser));
    }

    pub(crate) fn push_update(&mut self, schedule: Schedule, sweep: SweepFn) {
        self.interfaces |= Interfaces::UPDATE;
        self.updates.push((schedule, sweep));
    }

    pub(crate) fn push_unflagged_hook(&mut self, topic: TypeKey, call: HookFn) {
        self.hooks.push(HookType { topic, terms: None, call });
    }

    fn push_hook(&mut self, hook: HookType, flags: Interfaces, register: fn(&mut Registry)) {
        self.interfaces |= flags;
        self.hooks.push(hook);
        self.needs.push(register);
    }
}
