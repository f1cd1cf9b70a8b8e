//! Which of a template's hooks each type of message runs.

use std::any::Any;

use phalanx_ecs::State;
use phalanx_ecs::plain::TypeKey;

use super::{HookId, InstalledHook, Prefetch, Reply, Template, Visit};
use crate::mail::{Category, KindId, MessageKind, downcast};

/// Decides which hooks of an [`Interface`] a type of message runs, and in what order.
///
/// One is made for each template. The page of [`Interface`] has an example.
pub trait Dispatcher: Sized + Send + Sync + 'static {
    /// The message that sets it off.
    type Message: State;
    /// What a class does in place of hearing the message, for the error that it gets if it tries.
    const INSTEAD: &'static str;

    /// Collects what it needs of a template. With `None`, the message costs its objects nothing.
    fn new(template: &Template) -> Option<Self>;

    /// Deals with one message to one object.
    fn dispatch(&self, message: &Self::Message, object: &mut Visit<'_>);

    /// A hint for speed: some rows of a chunk are about to get the message.
    fn prefetch(&self, rows: &Prefetch<'_>) {
        let _ = rows;
    }

    /// Whether it has a [`prefetch`](Self::prefetch), which is otherwise not called.
    const PREFETCHES: bool = false;
}

/// A dispatcher of messages or of orders, without its type.
pub(crate) trait AnyDispatcher: Send + Sync {
    /// The reply only matters for an order.
    fn run(&self, message: &dyn Any, object: &mut Visit<'_>) -> Reply;

    fn expect(&self, _: &Prefetch<'_>) {}
}

impl<D: Dispatcher> AnyDispatcher for D {
    fn run(&self, message: &dyn Any, object: &mut Visit<'_>) -> Reply {
        self.dispatch(downcast(message), object);
        Reply::Done
    }

    fn expect(&self, rows: &Prefetch<'_>) {
        self.prefetch(rows);
    }
}

/// A type of dispatcher in a registry.
#[derive(Clone, Copy)]
pub(crate) struct DispatcherType {
    pub(crate) message: MessageKind,
    /// Unless classes may take the message too, what they do instead.
    pub(crate) instead: Option<&'static str>,
    pub(crate) prefetches: bool,
    pub(crate) new: fn(&Template) -> Option<Box<dyn AnyDispatcher>>,
}

/// Who gets one kind of message: first the dispatchers, and then the modules that listen.
#[derive(Default)]
pub(crate) struct Receivers {
    pub(crate) dispatchers: Box<[Box<dyn AnyDispatcher>]>,
    pub(crate) listeners: Box<[HookId]>,
}

/// The topic of the hooks that can forbid an order.
pub(crate) struct Vetoes;

#[derive(Default)]
pub(crate) struct Dispatch {
    /// The slots that update, in running order.
    pub(crate) update: Vec<u16>,
    /// The kinds whose dispatchers prefetch.
    pub(crate) prefetched: Vec<KindId>,
    pub(crate) vetoes: Vec<HookId>,
    /// For each kind of message, whether sending it can have any effect.
    accepted: Vec<bool>,
    receivers: Vec<Receivers>,
}

impl Dispatch {
    /// The dispatchers are in running order, each with the kind of its message.
    pub(crate) fn new(
        template: &Template,
        kinds: &[MessageKind],
        dispatchers: &[(KindId, DispatcherType)],
    ) -> Self {
        let slots = (0..).zip(&template.slots);
        let mut update: Vec<_> =
            slots.filter_map(|(index, slot)| Some((slot.update?.0.stage, index))).collect();
        update.sort();

        let mut all =
            Self { update: update.into_iter().map(|it| it.1).collect(), ..Self::default() };
        let vetoes = template.hooks.iter().filter(|hook| hook.topic == TypeKey::of::<Vetoes>());
        all.vetoes.extend(vetoes.map(|hook| hook.id));
        for (id, kind) in (0..).map(KindId).zip(kinds) {
            let ours = dispatchers.iter().filter(|(each, _)| *each == id).map(|(_, it)| it);
            // The same type may also be registered as an effect or an event.
            let hears = |hook: &&InstalledHook| {
                hook.topic == kind.id
                    && matches!(kind.category, Category::Message | Category::Order)
            };
            let receivers = Receivers {
                dispatchers: ours.clone().filter_map(|each| (each.new)(template)).collect(),
                listeners: template.hooks.iter().filter(hears).map(|hook| hook.id).collect(),
            };
            let has_any = !(receivers.dispatchers.is_empty() && receivers.listeners.is_empty());
            // An order that nothing takes is refused, which is an effect too.
            all.accepted.push(has_any || kind.category == Category::Order);
            all.prefetched.extend(ours.clone().any(|each| each.prefetches).then_some(id));
            all.receivers.push(receivers);
        }
        all
    }

    #[inline]
    pub(crate) fn accepts(&self, kind: KindId) -> bool {
        self.accepted[kind.index()]
    }

    #[inline]
    pub(crate) fn receivers(&self, kind: KindId) -> &Receivers {
        &self.receivers[kind.index()]
    }

    /// Whether the module in a slot hears a kind of message.
    #[inline]
    pub(crate) fn is_heard_by(&self, kind: KindId, slot: u16) -> bool {
        self.receivers(kind).listeners.iter().any(|hook| hook.slot == slot)
    }
}
