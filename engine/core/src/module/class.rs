//! A module class as a value.

use std::any::{Any, TypeId};
use std::sync::Arc;

use phalanx_content::{Entry, Interfaces, Key, Params, Reader};
use phalanx_ecs::state::Shape;
use phalanx_ecs::{Prepared, State};

use super::bound::{Answer, Handler, Staged, Sweep, Topic, Unbound, sweep_chunk, sweep_rows};
use super::{
    Admit, Body, Castable, Collide, Contain, Create, Damage, Die, Module, Obey, On, Stage, Update,
    UpdateChunk, Upgradable,
};
use crate::mail::MessageKind;
use crate::order::Ordered;
use crate::{DamageType, DieFilter, Filter, Order, PowerTerms, Team, Trigger};

/// When a module's update runs.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) stage: Stage,
    /// Whether it has a wake column. A kernel has none, and is always due.
    pub(crate) sleeps: bool,
    pub(crate) starts_asleep: bool,
    pub(crate) while_dead: bool,
    pub(crate) while_disabled: bool,
}

type Parse<M> = Arc<dyn Fn(&[Entry], &str, &mut Reader<'_>) -> M + Send + Sync>;
type DieTerms<M> = fn(&M) -> (DieFilter, Option<u32>);
type UpgradeTerms<M> = fn(&M) -> (Trigger, bool);

/// Puts a [`Class`] together by hand, for classes that are only known at run time.
/// Otherwise [`class!`](crate::class) does it.
pub struct ClassBuilder<M: Module> {
    name: String,
    doc: Option<&'static str>,
    keys: Vec<Key>,
    parse: Option<Parse<M>>,
    interfaces: Interfaces,
    messages: Vec<MessageKind>,
    admit: Option<Admit>,
    sweeps: u8,
    pub(super) update: Option<(Schedule, Sweep<M>)>,
    pub(super) handlers: Vec<(Topic, Handler<M>)>,
    pub(super) damage: Option<fn(&M) -> Filter<DamageType>>,
    pub(super) die: Option<DieTerms<M>>,
    pub(super) upgrade: Option<UpgradeTerms<M>>,
    pub(super) power: Option<fn(&M) -> &PowerTerms>,
}

impl<M: Module> Clone for ClassBuilder<M> {
    fn clone(&self) -> Self {
        Self {
            name: self.name.clone(),
            keys: self.keys.clone(),
            parse: self.parse.clone(),
            messages: self.messages.clone(),
            handlers: self.handlers.clone(),
            ..*self
        }
    }
}

/// The engine only hands a hook the type that it was registered for.
fn cast<T: 'static>(message: &dyn Any) -> &T {
    message.downcast_ref().expect("a message of the hook's type")
}

impl<M: Module> ClassBuilder<M> {
    /// Lets INI declare it, with the keys of its `Params`.
    pub fn params(self) -> Self
    where
        M: Params,
    {
        Self {
            doc: Some(M::DOC),
            keys: M::keys(),
            ..self.parsed_by(|entries, class, reader| reader.read(entries, class))
        }
    }

    /// Lets INI declare it, with a function that is given the block's lines and the class's name.
    pub fn parsed_by(
        self,
        parse: impl Fn(&[Entry], &str, &mut Reader<'_>) -> M + Send + Sync + 'static,
    ) -> Self {
        Self { parse: Some(Arc::new(parse)), ..self }
    }

    /// Adds the UPDATE interface.
    pub fn update(self) -> Self
    where
        M: Update,
    {
        let schedule = Schedule {
            stage: M::STAGE,
            sleeps: true,
            starts_asleep: M::STARTS_ASLEEP,
            while_dead: M::WHILE_DEAD,
            while_disabled: M::WHILE_DISABLED,
        };
        self.sweep(schedule, sweep_rows::<M>)
    }

    /// Adds the UPDATE interface as a kernel, in place of [`update`](Self::update).
    pub fn update_chunk(self) -> Self
    where
        M: UpdateChunk,
    {
        let schedule = Schedule {
            stage: M::STAGE,
            sleeps: false,
            starts_asleep: false,
            while_dead: true,
            while_disabled: true,
        };
        self.sweep(schedule, sweep_chunk::<M>)
    }

    /// Adds the CREATE interface.
    pub fn create(self) -> Self
    where
        M: Create,
    {
        self.handler(Interfaces::CREATE, Topic::Create, |module, state, own, _, cx| {
            module.create(state, own, cx);
            Answer::Nothing
        })
    }

    /// Adds the BODY interface.
    pub fn body(self) -> Self
    where
        M: Body,
    {
        self.handler(Interfaces::BODY, Topic::Body, |module, state, own, hit, cx| {
            Answer::Impact(module.take_hit(state, own, cast(hit), cx))
        })
    }

    /// Adds the DAMAGE interface.
    pub fn damage(mut self) -> Self
    where
        M: Damage,
    {
        self.damage = Some(M::damage_types);
        self.handler(Interfaces::DAMAGE, Topic::Damage, |module, state, own, wound, cx| {
            module.damaged(state, own, cast(wound), cx);
            Answer::Nothing
        })
    }

    /// Adds the DIE interface.
    pub fn die(mut self) -> Self
    where
        M: Die,
    {
        self.die = Some(|module| (module.filter().clone(), module.weight()));
        self.handler(Interfaces::DIE, Topic::Die, |module, state, own, hit, cx| {
            module.die(state, own, cast(hit), cx);
            Answer::Nothing
        })
    }

    /// Adds the UPGRADE interface.
    pub fn upgrade(mut self) -> Self
    where
        M: Upgradable,
    {
        self.upgrade = Some(|module| (module.trigger().clone(), module.starts_active()));
        self.handler(Interfaces::UPGRADE, Topic::Upgrade, |module, state, own, _, cx| {
            module.upgrade(state, own, cx);
            Answer::Nothing
        })
    }

    /// Adds the COLLIDE interface.
    pub fn collide(self) -> Self
    where
        M: Collide,
    {
        let topic = Topic::Collide { with_allies: M::WITH_ALLIES };
        self.handler(Interfaces::COLLIDE, topic, |module, state, own, contact, cx| {
            module.collide(state, own, cast(contact), cx);
            Answer::Nothing
        })
    }

    /// Adds the CONTAIN interface.
    pub fn contain(mut self) -> Self
    where
        M: Contain,
    {
        self.interfaces |= Interfaces::CONTAIN;
        self.admit = Some(|module, boarding| Some(module.downcast_ref::<M>()?.admit(boarding)));
        self
    }

    /// Adds the SPECIAL_POWER interface.
    pub fn power(mut self) -> Self
    where
        M: Castable,
    {
        self.power = Some(M::terms);
        self.handler(Interfaces::SPECIAL_POWER, Topic::Power, |module, state, own, casting, cx| {
            Answer::Reply(module.cast(state, own, cast(casting), cx))
        })
    }

    /// Lets it hear a type of message.
    pub fn hears<T: State>(mut self) -> Self
    where
        M: On<T>,
    {
        self.messages.push(MessageKind::message::<T>());
        let topic = Topic::Message(TypeId::of::<T>());
        self.handler(Interfaces::empty(), topic, |module, state, own, message, cx| {
            module.on(state, own, cast(message), cx);
            Answer::Nothing
        })
    }

    /// Lets it take a type of order.
    pub fn obeys<O: Order>(mut self) -> Self
    where
        M: Obey<O>,
    {
        self.messages.push(MessageKind::order::<O>());
        let topic = Topic::Message(TypeId::of::<Ordered<O>>());
        self.handler(Interfaces::empty(), topic, |module, state, own, message, cx| {
            Answer::Reply(module.obey(state, own, &cast::<Ordered<O>>(message).order, cx))
        })
    }

    /// The finished class.
    pub fn build(self) -> Class {
        // The engine reads the team while a hook runs, so a class that writes it aliases too.
        let aliasing = Prepared::<(&Team, M::Own<'static>)>::new().err();
        Class {
            name: self.name.as_str().into(),
            built_as: self.name.as_str().into(),
            module: TypeId::of::<M>(),
            state: M::State::shape,
            sweeps: self.sweeps,
            own_rules: None,
            interfaces: self.interfaces,
            doc: self.doc,
            keys: self.keys.clone(),
            messages: self.messages.clone(),
            aliasing,
            admit: self.admit,
            factory: Arc::new(Arc::new(self)),
        }
    }

    fn sweep(mut self, schedule: Schedule, sweep: Sweep<M>) -> Self {
        self.interfaces |= Interfaces::UPDATE;
        self.update = Some((schedule, sweep));
        self.sweeps = self.sweeps.saturating_add(1);
        self
    }

    fn handler(mut self, interface: Interfaces, topic: Topic, handler: Handler<M>) -> Self {
        self.interfaces |= interface;
        self.handlers.push((topic, handler));
        self
    }
}

/// Makes the modules of one class.
pub(crate) trait Factory: Send + Sync {
    fn parse(
        &self,
        entries: &[Entry],
        name: &str,
        reader: &mut Reader<'_>,
    ) -> Option<Box<dyn Staged>>;
    fn adopt(&self, module: Box<dyn Any>) -> Option<Box<dyn Staged>>;
}

impl<M: Module> Factory for Arc<ClassBuilder<M>> {
    fn parse(
        &self,
        entries: &[Entry],
        name: &str,
        reader: &mut Reader<'_>,
    ) -> Option<Box<dyn Staged>> {
        let module = self.parse.as_ref()?(entries, name, reader);
        Some(Box::new(Unbound { module, class: Arc::clone(self) }))
    }

    fn adopt(&self, module: Box<dyn Any>) -> Option<Box<dyn Staged>> {
        Some(Box::new(Unbound { module: *module.downcast().ok()?, class: Arc::clone(self) }))
    }
}

/// A module class, ready for a [`Registry`](crate::Registry).
#[derive(Clone)]
pub struct Class {
    pub(crate) name: Arc<str>,
    /// Its name before any [`named`](Self::named), which tells a replacement from the original.
    pub(crate) built_as: Arc<str>,
    pub(crate) module: TypeId,
    pub(crate) state: fn() -> Shape,
    /// How many of `Update` and `UpdateChunk` it has.
    pub(crate) sweeps: u8,
    /// The version of its rules, if it is [optional](Self::optional).
    pub(crate) own_rules: Option<u32>,
    interfaces: Interfaces,
    doc: Option<&'static str>,
    keys: Vec<Key>,
    pub(crate) messages: Vec<MessageKind>,
    pub(crate) aliasing: Option<phalanx_ecs::Error>,
    pub(crate) admit: Option<Admit>,
    pub(crate) factory: Arc<dyn Factory>,
}

impl Class {
    /// A class with no interfaces yet.
    pub fn builder<M: Module>(name: &str) -> ClassBuilder<M> {
        ClassBuilder {
            name: name.to_owned(),
            doc: None,
            keys: Vec::new(),
            parse: None,
            interfaces: Interfaces::empty(),
            messages: Vec::new(),
            admit: None,
            sweeps: 0,
            update: None,
            handlers: Vec::new(),
            damage: None,
            die: None,
            upgrade: None,
            power: None,
        }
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

    /// The doc comment of its `Params`. A class that has none cannot be described.
    pub fn doc(&self) -> Option<&'static str> {
        self.doc
    }

    /// The keys that it accepts in content.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }
}
