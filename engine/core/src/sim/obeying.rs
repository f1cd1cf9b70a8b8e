//! What an object does with an order.

use std::any::Any;

use super::veto::Hearing;
use super::{Decision, OrderTerms, OrderType};
use crate::base::{Ticks, refusal, status};
use crate::mail::{Address, KindId};
use crate::object::{OrderStep, OrderTicket, QueueChange, Reply, Visit};

impl Visit<'_> {
    pub(super) fn obey(&mut self, kind: KindId, order_type: &OrderType, order: &dyn Any) {
        let (id, terms, ticket) =
            (self.cx.id(), (order_type.terms)(order), order_type.ticket(order));
        if terms.joins_queue {
            let item = (order_type.open)(order).put_as_queued(kind, &mut self.cx.lane.queued);
            self.report_order(ticket, OrderStep::Queued);
            return self.change_queue(QueueChange::Joined(kind, item));
        }
        let (before, effects) = (self.cx.stamp(), self.cx.lane.effects.envelopes.len());
        self.cx.source = terms.source();
        let reply = match terms.issuer {
            Some(_) if !order_type.for_players => Reply::Refused(refusal::NOT_FOR_PLAYERS),
            Some(issuer) if issuer != self.cx.team() => Reply::Refused(refusal::NOT_OWNER),
            _ if order_type.as_message => self.take_as_message((order_type.alone)(order)),
            _ if self.status().has(status::DEAD) => Reply::Refused(refusal::DEAD),
            // One that only continues another has been allowed already.
            _ => match order_type
                .by_name
                .then(|| self.ask_vetoes(order_type, order, terms))
                .flatten()
            {
                Some(reason) => Reply::Refused(reason),
                None => {
                    (self.cx.group, self.cx.formation_slot) = (terms.group, terms.formation_slot);
                    self.cx.obeying = Some(ticket);
                    let reply = self.carry_out(kind, order);
                    (self.cx.group, self.cx.formation_slot, self.cx.obeying) = (1, None, None);
                    reply
                }
            },
        };
        self.note_turn(reply, terms);
        match reply {
            Reply::Begun => {
                self.replace_order(self.cx.row(), OrderStep::Cancelled, ticket);
                self.report_order(ticket, OrderStep::Began);
            }
            Reply::Refused(reason) => {
                let content = self.cx.content();
                self.cx.report_with(|| content.refused(reason));
                self.report_order(ticket, OrderStep::Failed(content.code_of(reason)));
            }
            Reply::Done if self.cx.lane.effects.envelopes.len() == effects => {
                self.report_order(ticket, OrderStep::Done);
            }
            Reply::Done | Reply::Pending => {
                self.cx.lane.defer(self.cx.world(), before, Ticks(0), Decision::Opens(id, ticket));
                self.cx.defer(Decision::Closes { was_pending: reply == Reply::Pending });
            }
        }
        if !self.status().has(status::BUSY) {
            self.end_order(self.cx.row(), OrderStep::Done);
            self.cx.lane.idle.extend(terms.queued.then_some(id));
        }
    }

    /// Notes what an order does to those that are queued.
    fn note_turn(&mut self, reply: Reply, OrderTerms { number, queued, .. }: OrderTerms) {
        let (id, is_from_hook) = (self.cx.id(), number == OrderTerms::FROM_HOOK);
        match reply {
            Reply::Begun if queued => {}
            Reply::Begun if is_from_hook => self.change_queue(QueueChange::Begun),
            Reply::Begun => self.cx.lane.redirected.push((id, number)),
            Reply::Pending if is_from_hook && !queued => self.change_queue(QueueChange::Pending),
            Reply::Pending => self.cx.lane.pending.push((id, (!queued).then_some(number))),
            Reply::Done | Reply::Refused(_) => {}
        }
    }

    fn change_queue(&mut self, change: QueueChange) {
        let (stamp, id) = (self.cx.stamp(), self.cx.id());
        self.cx.lane.queue_changes.push((stamp, id, change));
    }

    fn report_order(&mut self, ticket: OrderTicket, step: OrderStep) {
        self.cx.lane.report_order(self.cx.world(), self.cx.id(), ticket, step);
    }

    fn ask_vetoes(
        &mut self,
        order_type: &OrderType,
        order: &dyn Any,
        terms: OrderTerms,
    ) -> Option<&'static str> {
        let mut hearing =
            Hearing { name: order_type.name, reflect: order_type.reflect, terms, reason: None };
        self.cx.template().dispatch.vetoes.iter().find_map(|&hook| {
            self.run(hook, (order_type.alone)(order), &mut hearing);
            hearing.reason
        })
    }

    fn take_as_message(&mut self, message: &dyn Any) -> Reply {
        if let Some(&kind) = self.cx.content().kinds.messages.get(message.type_id()) {
            self.receive(kind, Address::ALL_SLOTS, message);
        }
        Reply::Done
    }

    fn carry_out(&mut self, kind: KindId, order: &dyn Any) -> Reply {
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
