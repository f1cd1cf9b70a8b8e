//! How serial code decides an order, and ends those that an object has.

use phalanx_ecs::State;

use super::{Effect, Simulation};
use crate::base::{Error, Flags, ObjectId, Status, status};
use crate::mail::Turn;
use crate::object::{CurrentOrder, OrderId, OrderStep, OrderTicket};

/// These two are put round the effects that an object defers as it takes an order. So what those
/// accept or refuse is known to be that order.
#[derive(State, Clone, Copy)]
pub(crate) enum Decision {
    Opens(ObjectId, OrderTicket),
    Closes { was_pending: bool },
}

impl Effect for Decision {
    fn apply(&self, simulation: &mut Simulation) {
        match *self {
            Self::Opens(object, ticket) => simulation.undecided = Some((object, ticket)),
            Self::Closes { was_pending } => {
                let end = if was_pending { OrderStep::Cancelled } else { OrderStep::Done };
                if let Some((object, ticket)) = simulation.undecided.take() {
                    simulation.report_order(object, ticket, end);
                }
            }
        }
    }
}

impl Simulation {
    /// The id that the next command will get, by which a game can follow it through the
    /// [events](crate::event::OrderEnded).
    pub fn next_order_id(&self) -> OrderId {
        self.next_terms(None, false, &[]).id()
    }

    /// Makes the order that an object left [pending](crate::Reply::Pending) in this tick its
    /// current one, as if it had been begun. `false` says that a later order has replaced it.
    pub fn accept_order(&mut self, id: ObjectId) -> bool {
        let Some(&number) = self.pending.get(&id) else { return false };
        if let Some(number) = number {
            self.cancel_queue(id, Some((self.scene.tick, number)));
        }
        let ticket = self.take_undecided(id).unwrap_or_default();
        self.replace_order(id, OrderStep::Cancelled, ticket);
        self.report_order(id, ticket, OrderStep::Began);
        self.get_mut::<Flags<Status>>(id).map(|flags| flags.insert(status::BUSY)).is_some()
    }

    /// Reports that an order which an object had taken cannot be carried out after all.
    ///
    /// In an effect that was deferred as an order was taken, that order fails. Otherwise the one
    /// that the object has begun does.
    pub fn refuse(&mut self, object: ObjectId, reason: &str) -> Result<(), Error> {
        self.change(|sim| {
            let (world, lane) = sim.serial();
            lane.report(world, 0, object, || world.content().refused(reason));
            let failed = OrderStep::Failed(sim.content().code_of(reason));
            match sim.take_undecided(object) {
                Some(ticket) => sim.report_order(object, ticket, failed),
                None => sim.replace_order(object, failed, OrderTicket::default()),
            }
        })
    }

    pub(crate) fn take_undecided(&mut self, object: ObjectId) -> Option<OrderTicket> {
        self.undecided.take_if(|(each, _)| *each == object).map(|(_, ticket)| ticket)
    }

    /// Reports how an object's current order has ended, if it has one, and gives it the next.
    pub(crate) fn replace_order(&mut self, id: ObjectId, end: OrderStep, next: OrderTicket) {
        if self.template_of(id).is_some_and(|template| template.current_order.is_some())
            && let Some(CurrentOrder(current)) = self.store.get_mut(id)
        {
            let ended = std::mem::replace(current, next);
            self.report_order(id, ended, end);
        }
    }

    /// Ends all of an object's orders, begun or queued.
    pub(crate) fn cancel_orders(&mut self, id: ObjectId) {
        self.replace_order(id, OrderStep::Cancelled, OrderTicket::default());
        self.cancel_queue(id, None);
    }

    /// Drops an object's queued orders that came due before the given one, or all of them.
    pub(crate) fn cancel_queue(&mut self, id: ObjectId, before: Option<Turn>) {
        while let Some(stored) = self.waiting.dequeue(id, before) {
            let order_type = self.types.orders[stored.kind().index()];
            let ticket = order_type.map(|it| it.ticket(self.waiting.open(&stored)));
            self.report_order(id, ticket.unwrap_or_default(), OrderStep::Cancelled);
            self.waiting.discard(stored);
        }
    }

    fn report_order(&mut self, id: ObjectId, ticket: OrderTicket, step: OrderStep) {
        let (world, lane) = self.serial();
        lane.report_order(world, id, ticket, step);
    }
}
