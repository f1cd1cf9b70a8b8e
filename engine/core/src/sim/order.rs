//! Orders: the only input that a running match needs.

use std::any::Any;

use phalanx_ecs::plain::{PlainType, TypeKey};
use phalanx_ecs::state::Shape;
use phalanx_ecs::{Constraints, State};

use super::{OrderForm, Registered, Simulation};
use crate::base::{ObjectId, Reflected, Team, Tick};
use crate::mail::{Bins, Category, KindId, MessageKind, downcast};
use crate::object::{
    AnyDispatcher, Class, ClassBuilder, Context, DispatcherType, FormationSlot, Listing, Module,
    Obeys, OrderId, OrderSource, OrderTicket, Registry, Reply, Template, View, Visit, give,
    name_key, run_hook,
};

/// A message from a player or [a hook](Context::order) to objects. Classes take it by implementing [`Obey`](crate::Obey).
pub trait Order: State {
    /// Whether a player may give it. If not, only a script can.
    const FOR_PLAYERS: bool = true;
    /// Whether it can be given [by name](Simulation::order_named). One that only continues another
    /// order must not, or a peer could skip the first one's checks.
    const BY_NAME: bool = true;
    /// Whether an object takes it as the message of the same type. It is then never refused, and
    /// does not disturb what the object is doing.
    const AS_MESSAGE: bool = false;
    /// How a scenario writes it, where the name and the fields of its type will not do.
    const FORMS: &[OrderForm] = &[];

    /// What it does to the world when it is given to no object.
    fn apply(&self, simulation: &mut Simulation) {
        let _ = simulation;
    }

    /// Gives each object of a group its [slot](crate::Context::formation_slot), in the same order.
    /// It runs on the order's tick, even if the order is queued. By default there are no slots.
    fn arrange(&self, group: &[ObjectId], world: View<'_>) -> Vec<Option<FormationSlot>> {
        let _ = (group, world);
        Vec::new()
    }
}

/// Takes orders of type `O`. List it: `class!(Walker, obeys Move, Stop)`.
///
/// The second parameter is never written, as for [`On`].
pub trait Obey<O: Order, Entry = <Self as Listing<'static, Obeys<O>>>::Is>: Module {
    /// Starts on an order, carries it out or refuses it.
    fn obey(
        &self,
        state: &mut Self::State,
        own: Self::Own<'_>,
        order: &O,
        cx: &mut Context<'_>,
    ) -> Reply;
}

/// Like a [`Dispatcher`], for an order. It is asked before the modules that [`Obey`] the order.
pub trait OrderDispatcher: Sized + Send + Sync + 'static {
    /// The order that sets it off.
    type Order: Order;

    /// Collects what it needs of a template.
    fn new(template: &Template) -> Option<Self>;

    /// Deals with one order to one living object.
    fn dispatch(&self, order: &Self::Order, terms: OrderTerms, object: &mut Visit<'_>) -> Reply;
}

/// An order, with who gives it to whom and when.
///
/// ```
/// use phalanx_core::prelude::*;
///
/// let content = Registry::new().template("Rock", |_| {}).load(&[]);
/// let mut sim = Simulation::new(content.clone(), Settings::default())?;
/// let rock = sim.spawn(Spawn::new(content.find("Rock").unwrap(), Vec3::ZERO))?;
/// sim.order(Command::new([rock], Hit::kill()).at(Tick(1)))?;
/// sim.step()?;
/// assert_eq!(sim.object_count(), 1);
/// sim.step()?;
/// assert_eq!(sim.object_count(), 0);
/// # Ok::<(), phalanx_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Command<O> {
    pub(crate) order: O,
    pub(crate) objects: Vec<ObjectId>,
    pub(crate) issuer: Option<Team>,
    pub(crate) queued: bool,
    pub(crate) due: Tick,
}

impl<O> Command<O> {
    /// An order from a script, which may command anything. It applies in the next tick.
    pub fn new(objects: impl IntoIterator<Item = ObjectId>, order: O) -> Self {
        let objects = objects.into_iter().collect();
        Self { order, objects, issuer: None, queued: false, due: Tick(0) }
    }

    /// Makes it a player's order, which other players' objects refuse.
    pub fn by(self, team: Team) -> Self {
        Self { issuer: Some(team), ..self }
    }

    /// Whether it waits its turn, instead of replacing what the objects are doing.
    pub fn queued(self, queued: bool) -> Self {
        Self { queued, ..self }
    }

    /// Holds it until a tick.
    pub fn at(self, due: Tick) -> Self {
        Self { due, ..self }
    }

    /// The order to be carried out.
    pub fn order(&self) -> &O {
        &self.order
    }

    /// The objects that get the order.
    pub fn objects(&self) -> &[ObjectId] {
        &self.objects
    }

    /// The tick that it is held until.
    pub fn due(&self) -> Tick {
        self.due
    }
}

/// Who gave an order and how. Code that [continues](Simulation::continue_order) one keeps these.
#[derive(State, Clone, Copy, Debug)]
pub struct OrderTerms {
    /// Orders are numbered as they are given, so that one can cancel those queued before it.
    pub(crate) number: u64,
    pub(crate) issuer: Option<Team>,
    pub(crate) queued: bool,
    /// How many objects it was given to.
    pub(crate) group: u32,
    #[state(name = "berth")]
    pub(crate) formation_slot: Option<FormationSlot>,
    /// A command has none until it is continued, since its number and its type say it all.
    pub(crate) ticket: Option<OrderTicket>,
    /// Whether a hook has queued it, and it has yet to reach the queue.
    pub(crate) joins_queue: bool,
}

impl OrderTerms {
    /// The number of an order that a hook has given.
    pub(crate) const FROM_HOOK: u64 = u64::MAX;

    pub(crate) fn source(self) -> OrderSource {
        match self.issuer {
            Some(_) => OrderSource::Player,
            None if self.number == Self::FROM_HOOK => OrderSource::Hook,
            None => OrderSource::Script { queued: self.queued },
        }
    }

    /// The id that events know the order by.
    pub fn id(self) -> OrderId {
        self.ticket.map_or(OrderId(self.number as u32 & u32::MAX >> 1), |ticket| ticket.id)
    }

    /// The player who gave it. An order from a script has none.
    pub fn issuer(self) -> Option<Team> {
        self.issuer
    }
}

/// An order on its way to an object.
#[derive(State, Clone)]
pub(crate) struct Ordered<O> {
    pub(crate) terms: OrderTerms,
    pub(crate) order: O,
}

pub(crate) type WorldEffect = Box<dyn FnOnce(&mut Simulation)>;

/// What serial code can do with an [`Ordered`] of any type.
pub(crate) trait AnyOrder {
    /// What it does to the world, if its issuer may give it.
    fn world_effect(&self) -> WorldEffect;

    /// See [`Order::arrange`].
    fn arrange(&self, group: &[ObjectId], world: View<'_>) -> Vec<Option<FormationSlot>>;

    /// Puts a copy with a formation slot in a bin.
    fn put_in_formation(&self, slot: Option<FormationSlot>, kind: KindId, bins: &mut Bins) -> u32;

    /// Puts a copy in a bin, as it is to wait in a queue.
    fn put_as_queued(&self, kind: KindId, bins: &mut Bins) -> u32;
}

impl<O: Order> AnyOrder for Ordered<O> {
    fn world_effect(&self) -> WorldEffect {
        let order = (O::FOR_PLAYERS || self.terms.issuer.is_none()).then(|| self.order.clone());
        Box::new(move |simulation| order.iter().for_each(|order| order.apply(simulation)))
    }

    fn arrange(&self, group: &[ObjectId], world: View<'_>) -> Vec<Option<FormationSlot>> {
        if group.len() > 1 { self.order.arrange(group, world) } else { Vec::new() }
    }

    fn put_in_formation(&self, slot: Option<FormationSlot>, kind: KindId, bins: &mut Bins) -> u32 {
        let terms = OrderTerms { formation_slot: slot, ..self.terms };
        bins.put(kind, &Self { terms, order: self.order.clone() }, None)
    }

    fn put_as_queued(&self, kind: KindId, bins: &mut Bins) -> u32 {
        let terms = OrderTerms { joins_queue: false, ..self.terms };
        bins.put(kind, &Self { terms, order: self.order.clone() }, None)
    }
}

/// A type of order, with functions that take its [`Ordered`].
#[derive(Clone, Copy)]
pub(crate) struct OrderType {
    pub(crate) for_players: bool,
    pub(crate) by_name: bool,
    pub(crate) forms: &'static [OrderForm],
    pub(crate) name: &'static str,
    pub(crate) key: u32,
    pub(crate) as_message: bool,
    /// The order without its terms.
    pub(crate) alone: fn(&dyn Any) -> &dyn Any,
    pub(crate) terms: fn(&dyn Any) -> OrderTerms,
    pub(crate) open: fn(&dyn Any) -> &dyn AnyOrder,
    /// It is given the order without its terms.
    pub(crate) reflect: fn(&dyn Any) -> Reflected<'_>,
    pub(crate) rust_shape: fn() -> Shape,
    pub(crate) plain: Option<PlainType>,
}

impl OrderType {
    pub(crate) fn of<O: Order>(name: &'static str) -> Self {
        Self {
            for_players: O::FOR_PLAYERS,
            by_name: O::BY_NAME,
            forms: O::FORMS,
            name,
            key: name_key(name),
            as_message: O::AS_MESSAGE,
            alone: |message| &downcast::<Ordered<O>>(message).order,
            terms: |message| downcast::<Ordered<O>>(message).terms,
            open: |message| downcast::<Ordered<O>>(message),
            reflect: |order| Reflected::of(downcast::<O>(order)),
            rust_shape: O::shape,
            plain: None,
        }
    }

    /// The shape of the order without its terms.
    pub(crate) fn shape(&self) -> Shape {
        self.plain.map_or_else(self.rust_shape, |of| of.shape().clone())
    }

    pub(crate) fn ticket(&self, order: &dyn Any) -> OrderTicket {
        let terms = (self.terms)(order);
        terms.ticket.unwrap_or(OrderTicket { id: terms.id(), key: self.key })
    }
}

const fn order_kind<O: Order>() -> MessageKind {
    let kind = MessageKind::of::<Ordered<O>>(Category::Order);
    MessageKind {
        payload: TypeKey::of::<O>(),
        state_name: O::NAME,
        reflect: |ordered| Reflected::of(&downcast::<Ordered<O>>(ordered).order),
        ..kind
    }
}

struct ForOrder<D>(D);

impl<D: OrderDispatcher> AnyDispatcher for ForOrder<D> {
    fn run(&self, message: &dyn Any, object: &mut Visit<'_>) -> Reply {
        let Ordered { terms, order } = downcast(message);
        self.0.dispatch(order, OrderTerms { ticket: object.cx.obeying, ..*terms }, object)
    }
}

impl Registry {
    /// Adds an order that no class obeys, so that objects refuse it.
    pub fn order<O: Order>(&mut self) -> &mut Self {
        if O::AS_MESSAGE {
            self.message::<O>();
        }
        self.add_order(&const { order_kind::<O>() }, OrderType::of::<O>(O::NAME))
    }

    /// Like [`dispatcher`](Self::dispatcher), for an order.
    pub fn order_dispatcher<D: OrderDispatcher>(&mut self, name: &'static str) -> &mut Constraints {
        let dispatcher = DispatcherType {
            message: order_kind::<D::Order>(),
            instead: None,
            prefetches: false,
            new: |template| Some(Box::new(ForOrder(D::new(template)?))),
        };
        self.order::<D::Order>().add_dispatcher(name, dispatcher)
    }

    pub(crate) fn add_order(&mut self, kind: &MessageKind, order: OrderType) -> &mut Self {
        self.add_message(*kind);
        super::types::set(&mut self.extensions.entry::<Registered>().orders, kind.id, order);
        self
    }
}

impl<M: Module> ClassBuilder<M> {
    /// Lets it take a type of order.
    pub fn obeys<O: Order>(self) -> Self
    where
        M: Obey<O>,
    {
        self.with(Class::add_order::<M, O>)
    }
}

impl Class {
    pub(crate) fn add_order<M: Obey<O>, O: Order>(&mut self) {
        self.needs.push(register_order::<O>);
        self.push_listener(&const { order_kind::<O>() }, |bound, chunk, message, answer, cx| {
            let reply = run_hook(bound, chunk, cx, |module: &M, state, own, cx| {
                module.obey(state, own, &downcast::<Ordered<O>>(message).order, cx)
            });
            give(answer, reply);
        });
    }
}

fn register_order<O: Order>(registry: &mut Registry) {
    registry.order::<O>();
}
