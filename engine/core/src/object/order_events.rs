//! What becomes of an order: the events from its queueing to its end.

use phalanx_ecs::State;
use phalanx_ecs::state::hash_name;

use super::{Content, Event, Lane, Registry, View, Visit};
use crate::base::{ObjectId, Part};
use crate::mail::{Category, KindId};

/// Tells an order from the others that its object has had lately. All objects of a command get the
/// same one.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct OrderId(pub(crate) u32);

/// An order's id, and the [key](name_key) of its type. The default is no order.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OrderTicket {
    pub(crate) id: OrderId,
    pub(crate) key: u32,
}

/// Stands for the name of a type of order in four bytes, and is never 0.
pub(crate) fn name_key(name: &str) -> u32 {
    hash_name(name) as u32 | 1
}

impl OrderTicket {
    pub(crate) fn name(self, content: &Content) -> String {
        let orders = content.message_kinds().iter().filter(|it| it.category == Category::Order);
        let mut names = orders.map(|kind| kind.state_name);
        names.find(|name| name_key(name) == self.key).unwrap_or_default().to_owned()
    }
}

/// The part that says which order an object has [begun](crate::Reply::Begun) and not ended.
///
/// A template has it if one of its modules obeys any order. One that takes orders only through an
/// [`OrderDispatcher`](crate::OrderDispatcher) must add it, for their ends to be reported.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CurrentOrder(pub(crate) OrderTicket);

impl Part for CurrentOrder {}

impl CurrentOrder {
    /// The order's id, if there is one.
    pub fn id(self) -> Option<OrderId> {
        (self.0.key != 0).then_some(self.0.id)
    }

    /// Whether it is an order of this type.
    pub fn is<O: State>(self) -> bool {
        self.0.key == name_key(O::NAME)
    }
}

/// An order has joined the end of the object's queue.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[state(name = "order_queued")]
#[non_exhaustive]
pub struct OrderQueued {
    /// The name of its type.
    pub order: String,
    /// Its id.
    pub number: OrderId,
}

/// The object has begun an order that takes time.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[state(name = "order_began")]
#[non_exhaustive]
pub struct OrderBegan {
    /// The name of its type.
    pub order: String,
    /// Its id.
    pub number: OrderId,
}

/// An order is over. Each order that reaches an object ends just once, whether it began or not.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[state(name = "order_ended")]
#[non_exhaustive]
pub struct OrderEnded {
    /// The name of its type.
    pub order: String,
    /// Its id.
    pub number: OrderId,
    /// How it ended.
    pub outcome: OrderOutcome,
    /// If it has failed, the [code](crate::event::Refused::code) of the reason.
    pub code: Option<String>,
}

impl OrderEnded {
    /// Whether it was an order of this type.
    pub fn is<O: State>(&self) -> bool {
        self.order == O::NAME
    }
}

/// How an order has ended.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OrderOutcome {
    /// It was carried out.
    Done,
    /// It was refused, or could not be carried out.
    Failed,
    /// Another order took its place, or its object changed hands or was removed.
    Cancelled,
}

impl Event for OrderQueued {
    const HEARD: bool = true;
}

impl Event for OrderBegan {
    const HEARD: bool = true;
}

impl Event for OrderEnded {
    const HEARD: bool = true;
}

/// A step in the life of an order. A failure has its code.
#[derive(Clone, Copy)]
pub(crate) enum OrderStep {
    Queued,
    Began,
    Done,
    Failed(&'static str),
    Cancelled,
}

/// What an order from a hook means for its object's queue. It gets its turn when that is updated.
#[derive(Clone, Copy)]
pub(crate) enum QueueChange {
    Begun,
    Pending,
    /// With its place in the lane's `queued`.
    Joined(KindId, u32),
}

impl Lane {
    /// Reports a step of an order, unless there is none. The object counts as the sender, so that
    /// it does not matter in what order objects are dealt with.
    pub(crate) fn report_order(
        &mut self,
        world: View<'_>,
        object: ObjectId,
        ticket: OrderTicket,
        step: OrderStep,
    ) {
        let (sender, number, name) = (object.index(), ticket.id, || ticket.name(world.content()));
        let (outcome, code) = match step {
            _ if ticket.key == 0 => return,
            OrderStep::Queued => {
                return self
                    .report(world, sender, object, || OrderQueued { order: name(), number });
            }
            OrderStep::Began => {
                return self.report(world, sender, object, || OrderBegan { order: name(), number });
            }
            OrderStep::Done => (OrderOutcome::Done, None),
            OrderStep::Failed(code) => (OrderOutcome::Failed, Some(code)),
            OrderStep::Cancelled => (OrderOutcome::Cancelled, None),
        };
        let ended = || OrderEnded { order: name(), number, outcome, code: code.map(str::to_owned) };
        self.report(world, sender, object, ended);
    }
}

impl Visit<'_> {
    /// Reports how a row's current order has ended, if it has one, and gives it the next.
    pub(crate) fn replace_order(&mut self, row: usize, end: OrderStep, next: OrderTicket) {
        if let Some(column) = self.cx.template().current_order {
            let ended = std::mem::replace(&mut self.column(column)[row].0, next);
            self.cx.lane.report_order(self.cx.world(), self.chunk.entities()[row], ended, end);
        }
    }

    pub(crate) fn end_order(&mut self, row: usize, end: OrderStep) {
        self.replace_order(row, end, OrderTicket::default());
    }
}

pub(super) fn register(registry: &mut Registry) {
    registry.event::<OrderQueued>().event::<OrderBegan>().event::<OrderEnded>();
    registry.last_rules.push(|setup| {
        if setup.obeys_orders() {
            setup.set_part(CurrentOrder::default());
        }
    });
}
