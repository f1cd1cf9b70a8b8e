//! Orders that hooks give.

use super::{Order, OrderTerms, Ordered};
use crate::base::{Error, ObjectId};
use crate::object::{Context, OrderId, OrderTicket, name_key};

impl Context<'_> {
    /// Gives an order to any object, this one included, as a script would.
    ///
    /// It arrives like a message, later in this tick, and replaces what the object is doing. The
    /// object's modules hear [`OrderEnded`](crate::event::OrderEnded) with the id that is returned.
    pub fn order<O: Order>(&mut self, target: ObjectId, order: O) -> OrderId {
        self.send_order(target, order, false)
    }

    /// Like [`order`](Self::order), but it waits for the orders that the object has already.
    pub fn queue_order<O: Order>(&mut self, target: ObjectId, order: O) -> OrderId {
        self.send_order(target, order, true)
    }

    fn send_order<O: Order>(&mut self, target: ObjectId, order: O, queued: bool) -> OrderId {
        let terms = self.order_terms(O::NAME, queued);
        if self.content().message_kind::<Ordered<O>>().is_some() {
            self.send(target, Ordered { terms, order });
        } else {
            self.lane
                .fail(self.id().index(), Error::Unregistered { name: O::NAME, method: "order" });
        }
        terms.id()
    }

    pub(crate) fn order_terms(&mut self, name: &str, queued: bool) -> OrderTerms {
        // The top bit keeps it from the ids of commands, which are counted.
        let id = OrderId(self.random().bits() as u32 | 1 << 31);
        OrderTerms {
            number: OrderTerms::FROM_HOOK,
            issuer: None,
            queued,
            group: 1,
            formation_slot: None,
            ticket: Some(OrderTicket { id, key: name_key(name) }),
            joins_queue: queued,
        }
    }
}
