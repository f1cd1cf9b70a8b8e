//! What an object does with an order.

use std::any::Any;

use super::OrderType;
use crate::base::{refusal, status};
use crate::mail::{Address, KindId};
use crate::object::{Reply, Visit};

impl Visit<'_> {
    pub(super) fn obey(&mut self, kind: KindId, order_type: &OrderType, order: &dyn Any) {
        let (id, terms) = (self.cx.id(), (order_type.terms)(order));
        (self.cx.group, self.cx.formation_slot) = (terms.group, terms.formation_slot);
        let reply = match (terms.issuer, order_type.as_message) {
            (Some(_), _) if !order_type.for_players => Reply::Refused(refusal::NOT_FOR_PLAYERS),
            (Some(issuer), _) if issuer != self.cx.team() => Reply::Refused(refusal::NOT_OWNER),
            (_, Some(as_message)) => self.take_as_message(as_message(order)),
            (_, None) => self.carry_out(kind, order),
        };
        (self.cx.group, self.cx.formation_slot) = (1, None);
        match reply {
            Reply::Begun if !terms.queued => self.cx.lane.redirected.push((id, terms.number)),
            Reply::Pending => {
                self.cx.lane.pending.push((id, (!terms.queued).then_some(terms.number)))
            }
            Reply::Refused(reason) => self.cx.refuse(reason),
            _ => {}
        }
        if terms.queued && !self.status().has(status::BUSY) {
            self.cx.lane.idle.push(id);
        }
    }

    fn take_as_message(&mut self, message: &dyn Any) -> Reply {
        if let Some(&kind) = self.cx.content().kinds.messages.get(message.type_id()) {
            self.receive(kind, Address::ALL_SLOTS, message);
        }
        Reply::Done
    }

    fn carry_out(&mut self, kind: KindId, order: &dyn Any) -> Reply {
        if self.status().has(status::DEAD) {
            return Reply::Refused(refusal::DEAD);
        }
        let (row, was_busy) = (self.cx.row(), self.status().has(status::BUSY));
        // Set first, so that a hook can begin an order and finish it at once.
        self.set_status(row, status::BUSY, true);
        let receivers = self.cx.template().dispatch.receivers(kind);
        let mut reply = Reply::Refused(refusal::NOT_OBEYED);
        for dispatcher in &receivers.dispatchers {
            if self.is_still_asked(reply) {
                reply = dispatcher.run(order, self);
                self.grant_requests(None);
            }
        }
        for &hook in &receivers.listeners {
            if self.is_still_asked(reply) {
                let mut answer = None;
                self.run(hook, order, &mut answer);
                reply = answer.unwrap_or(reply);
            }
        }
        if reply != Reply::Begun && !was_busy {
            self.set_status(row, status::BUSY, false);
        }
        reply
    }

    fn is_still_asked(&mut self, reply: Reply) -> bool {
        matches!(reply, Reply::Refused(_)) && !self.status().has(status::REMOVED)
    }
}
