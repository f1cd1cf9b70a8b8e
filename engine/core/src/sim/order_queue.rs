//! Releases what has waited: delayed messages, due orders and queued orders.

use std::any::Any;
use std::collections::btree_map::Entry;

use super::{BURST, OrderTerms, OrderType, Simulation, WorldEffect};
use crate::base::{Flags, ObjectId, Status, status};
use crate::mail::{Envelope, KindId, Recipient};
use crate::object::{Lane, OrderStep, QueueChange, View, merge};

impl Simulation {
    pub(crate) fn release_due(&mut self) {
        self.release_delayed();
        self.apply_effects();
        let delayed = self.lanes[0].mail.envelopes.len();
        self.release_commands();
        let orders = self.lanes[0].mail.envelopes.len().saturating_sub(delayed);
        self.deliver(1);
        if orders >= BURST {
            self.shrink_mail_buffers();
        }
        self.update_queues();
        if self.release_queued() {
            self.deliver(1);
            self.update_queues();
        }
    }

    fn release_delayed(&mut self) {
        let world = View::new(&self.scene, self.store.entities(), self.modules.store());
        while let Some((to, stored)) = self.waiting.next_delayed(world.tick()) {
            forward(world, &mut self.lanes[0], to, stored.kind(), self.waiting.open(&stored));
            self.waiting.discard(stored);
        }
    }

    fn release_commands(&mut self) {
        let mut world_effects = Vec::new();
        while self.release_some_commands(&mut world_effects) {}
        world_effects.into_iter().for_each(|world_effect| world_effect(self));
    }

    /// Works out their formations in parallel. It tells whether there may be more.
    fn release_some_commands(&mut self, world_effects: &mut Vec<WorldEffect>) -> bool {
        const BATCH: usize = 256;
        let world = View::new(&self.scene, self.store.entities(), self.modules.store());
        let due = std::iter::from_fn(|| self.waiting.next_command(world.tick())).take(BATCH);
        let mut due: Vec<_> = due.map(|command| (command, Vec::new())).collect();
        let is_full = due.len() == BATCH;
        let lanes = &mut vec![(); self.lanes_for(due.iter().map(|it| it.0.1.len()).sum())];
        let (waiting, orders) = (&self.waiting, &self.types.orders);
        self.executor.share_mut(lanes, &mut due, |(), _, ((_, objects, stored), slots)| {
            if let Some(OrderType { open, .. }) = orders[stored.kind().index()] {
                *slots = open(waiting.open(stored)).arrange(objects, world);
            }
        });

        let (waiting, lane) = (&mut self.waiting, &mut self.lanes[0]);
        let mut items = Vec::new();
        for ((number, objects, stored), slots) in due {
            let (kind, message) = (stored.kind(), waiting.open(&stored));
            let Some(order_type @ OrderType { terms, open, .. }) = self.types.orders[kind.index()]
            else {
                continue;
            };
            let ticket = order_type.ticket(message);
            world_effects.extend(objects.is_empty().then(|| open(message).world_effect()));
            if slots.len() == objects.len() {
                let put = |slot| open(message).put_in_formation(slot, kind, &mut lane.mail.bins);
                items.extend(objects.iter().copied().zip(slots.into_iter().map(put)));
            } else {
                // Without formation slots, all the objects share one copy.
                let item = lane.mail.bins.put(kind, message, None);
                items.extend(objects.iter().map(|&id| (id, item)));
            }
            let OrderTerms { queued, issuer, .. } = terms(message);
            for (id, item) in items.drain(..) {
                let Some(to) = world.address(id, kind) else { continue };
                // Another player's order is refused at once, or it would hold up the owner's.
                let is_owner = |issuer| self.store.get(id) == Some(&issuer);
                if queued && issuer.is_none_or(is_owner) {
                    waiting.enqueue(
                        id,
                        (world.tick(), number),
                        kind,
                        lane.mail.bins.get(kind, item),
                    );
                    lane.report_order(world, id, ticket, OrderStep::Queued);
                } else {
                    let stamp = lane.stamp(world.pass(), 0);
                    lane.mail.envelopes.push(Envelope { to, stamp, kind, item });
                }
            }
            waiting.discard(stored);
        }
        is_full
    }

    /// Takes note of the orders that objects have begun and finished.
    pub(crate) fn update_queues(&mut self) {
        for lane in 0..self.lanes.len() {
            self.pending.extend(self.lanes[lane].pending.drain(..));
            while let Some((id, number)) = self.lanes[lane].redirected.pop() {
                self.redirect(id, number);
            }
            self.waiting.ready.append(&mut self.lanes[lane].idle);
        }
        self.take_orders_of_hooks();
        let waiting = &mut self.waiting;
        waiting.ready.retain(|id| waiting.queues.contains_key(id));
        waiting.ready.sort_unstable();
        waiting.ready.dedup();
    }

    /// Has the order of a number replace those before it.
    fn redirect(&mut self, id: ObjectId, number: u64) {
        if self.pending.get(&id).is_some_and(|&pending| pending < Some(number)) {
            self.pending.remove(&id);
        }
        self.cancel_queue(id, Some((self.scene.tick, number)));
    }

    /// Numbers the orders that came from hooks, in the order their objects got them.
    fn take_orders_of_hooks(&mut self) {
        if self.lanes.iter().all(|lane| lane.queue_changes.is_empty()) {
            return;
        }
        let mut merged = Vec::new();
        merge(&self.lanes, |lane| lane.queue_changes.iter().map(|each| each.0), &mut merged);
        for (_, lane, index) in merged {
            let (lane, number) = (&self.lanes[lane as usize], self.waiting.number());
            match lane.queue_changes[index as usize] {
                (_, id, QueueChange::Begun) => self.redirect(id, number),
                (_, id, QueueChange::Pending) => _ = self.pending.insert(id, Some(number)),
                (_, id, QueueChange::Joined(kind, item)) => {
                    self.waiting.enqueue(
                        id,
                        (self.scene.tick, number),
                        kind,
                        lane.queued.get(kind, item),
                    );
                }
            }
        }
        for lane in &mut self.lanes {
            lane.queue_changes.clear();
            lane.queued.clear();
        }
    }

    /// Sends each idle object the next order in its queue, and tells whether there were any.
    fn release_queued(&mut self) -> bool {
        let world = View::new(&self.scene, self.store.entities(), self.modules.store());
        let waiting = &mut self.waiting;
        let any = !waiting.ready.is_empty();
        let is_occupied = |id: &mut _| {
            self.store.get::<Flags<Status>>(*id).is_some_and(|each| each.has(status::OCCUPIED))
                || self.pending.contains_key(id)
        };
        let occupied: Vec<_> = waiting.ready.extract_if(.., is_occupied).collect();
        while let Some(id) = waiting.ready.pop() {
            let busy =
                self.store.get::<Flags<Status>>(id).is_none_or(|each| each.has(status::BUSY));
            let (false, Entry::Occupied(mut queue)) = (busy, waiting.queues.entry(id)) else {
                continue;
            };
            let next = queue.get_mut().pop_front();
            if queue.get().is_empty() {
                queue.remove();
            }
            if let Some((_, stored)) = next {
                forward(
                    world,
                    &mut self.lanes[0],
                    Recipient::object(id),
                    stored.kind(),
                    waiting.open(&stored),
                );
                waiting.discard(stored);
            }
        }
        waiting.ready.extend(occupied);
        any
    }
}

/// Puts a message from serial code in the mail, or among the effects if it is for the world.
pub(crate) fn forward(
    world: View<'_>,
    lane: &mut Lane,
    to: Recipient,
    kind: KindId,
    message: &dyn Any,
) {
    let Some(id) = to.object else {
        let stamp = lane.stamp(world.pass(), 0);
        return lane.effects.push_any((), stamp, kind, message);
    };
    let Some(mut address) = world.address(id, kind) else { return };
    if let Some(key) = to.module {
        let Some(slot) = world
            .template_of(id)
            .and_then(|each| each.slots.iter().position(|slot| slot.key == key))
        else {
            return;
        };
        address.slot = slot as u16;
    }
    let stamp = lane.stamp(world.pass(), 0);
    lane.mail.push_any(address, stamp, kind, message);
}
