//! Rounds of messages, effects, and storing what has to wait.

use std::any::Any;
use std::mem;
use std::sync::Arc;

use phalanx_ecs::{CHUNK_ROWS, State};

use super::{BETWEEN_TICKS, Simulation, Types, forward};
use crate::base::{ObjectId, Ticks, status};
use crate::mail::{Address, Envelope, KindId, MailSpace, Outbox, Recipient};
use crate::object::{Chore, Prefetch, Visit, columns, merge};

/// Spawning or ordering this many objects at once is a rare event.
pub(crate) const BURST: usize = 1 << 14;

impl Simulation {
    /// Delivers the mail, and what that sets off, for at most so many rounds.
    pub(crate) fn deliver(&mut self, rounds: usize) {
        for _ in 0..rounds {
            if self.fault.is_some() || self.lanes.iter().all(|lane| lane.mail.is_empty()) {
                return;
            }
            self.lanes[0].stopwatch.restart(&self.scene.profiler);
            let mut sealed = mem::take(&mut self.buffers.mail);
            let touched = &mut self.buffers.jobs;
            touched.clear();
            for (lane, outbox) in self.lanes.iter_mut().zip(&mut sealed) {
                mem::swap(&mut lane.mail, outbox);
                // A worker sorts its own mail, so this only has work if serial code has added some.
                outbox.sort_by_chunk(&mut lane.mail_space);
                let by_chunk = outbox.envelopes.chunk_by(|a, b| a.to.chunk() == b.to.chunk());
                touched.extend(by_chunk.map(|envelopes| envelopes[0].to.chunk()));
            }
            touched.sort_unstable();
            touched.dedup();
            self.order_jobs();
            // A message costs a few updates, and more if its row has to come from another core's cache.
            let work = 16 * sealed.iter().map(|outbox| outbox.envelopes.len()).sum::<usize>();
            let types = Arc::clone(&self.types);
            self.lanes[0].stopwatch.end_chore(Chore::Mail);
            self.visit_chunks(work, |visit| visit.read_mail(&sealed, &types));
            sealed.iter_mut().for_each(Outbox::clear);
            self.buffers.mail = sealed;
            self.run_postponed();
        }
    }

    /// Gives back the room that a mass spawn or order took, which ticks will not need.
    pub(crate) fn shrink_mail_buffers(&mut self) {
        let kinds = self.scene.content.message_kinds();
        self.lanes.iter_mut().for_each(|lane| lane.mail_space = MailSpace::default());
        let outboxes = self.lanes.iter_mut().map(|lane| &mut lane.mail);
        for outbox in outboxes.chain(&mut self.buffers.mail) {
            if outbox.is_empty() && outbox.envelopes.capacity() >= BURST {
                *outbox = Outbox::new(kinds);
            }
        }
    }

    /// Sends from serial code.
    pub(crate) fn post<M: State>(&mut self, target: ObjectId, message: M) {
        if let Some(kind) = self.scene.content.message_kind::<M>() {
            self.post_any(Recipient::object(target), kind, &message);
        }
    }

    pub(crate) fn post_any(&mut self, to: Recipient, kind: KindId, message: &dyn Any) {
        let (world, lane) = self.serial();
        forward(world, lane, to, kind, message);
    }

    pub(crate) fn apply_effects(&mut self) {
        if self.lanes.iter().all(|lane| lane.effects.is_empty()) {
            return;
        }
        self.lanes[0].stopwatch.restart(&self.scene.profiler);
        // An effect may accept an order that was left pending in the last rounds.
        if self.lanes.iter().any(|lane| !(lane.pending.is_empty() && lane.queue_changes.is_empty()))
        {
            self.update_queues();
        }
        let (mut sealed, mut merged) =
            (mem::take(&mut self.buffers.effects), mem::take(&mut self.buffers.merged));
        self.lanes
            .iter_mut()
            .zip(&mut sealed)
            .for_each(|(lane, outbox)| mem::swap(&mut lane.effects, outbox));
        merge(&sealed, |outbox| outbox.envelopes.iter().map(|each| each.stamp), &mut merged);
        self.lanes[0].stopwatch.end_chore(Chore::Mail);
        let envelope =
            |&(_, lane, index): &(_, u32, u32)| &sealed[lane as usize].envelopes[index as usize];
        // A run of one kind is timed as a whole.
        for run in merged.chunk_by(|a, b| envelope(a).kind == envelope(b).kind) {
            let kind = envelope(&run[0]).kind.index();
            let Some(apply) = self.types.effects[kind].filter(|_| self.fault.is_none()) else {
                continue;
            };
            self.scene.profiler.begin(self.scene.content.message_kinds()[kind].state_name);
            for each in run {
                apply(sealed[each.1 as usize].open(envelope(each)), self);
                self.check_load();
                if self.fault.is_some() {
                    break;
                }
            }
            self.scene.profiler.end();
            self.lanes[0].stopwatch.end_effects(kind, run.len() as u64);
        }
        sealed.iter_mut().for_each(Outbox::clear);
        (self.buffers.effects, self.buffers.merged) = (sealed, merged);
    }

    /// Turns all undelivered messages into state, in an order that no thread has a say in.
    pub(crate) fn postpone_mail(&mut self) {
        self.update_queues();
        let Self { scene, store, lanes, waiting, buffers, .. } = self;
        let soon = scene.tick + Ticks(u32::from(scene.pass < BETWEEN_TICKS));
        for lane in &mut *lanes {
            for envelope in &lane.mail.envelopes {
                let note = &scene.directory.chunks[envelope.to.chunk() as usize];
                let table = &store.tables()[note.table.index()];
                let template = &scene.content.templates
                    [scene.directory.tables[note.table.index()].template.index()];
                let to = Recipient {
                    object: Some(table.entities()[note.index * CHUNK_ROWS + envelope.to.row()]),
                    module: template.slots.get(usize::from(envelope.to.slot)).map(|slot| slot.key),
                };
                lane.later.push_any(
                    (soon, to),
                    envelope.stamp,
                    envelope.kind,
                    lane.mail.open(envelope),
                );
            }
            for envelope in &lane.effects.envelopes {
                let effect = lane.effects.open(envelope);
                lane.later.push_any(
                    (soon, Recipient::WORLD),
                    envelope.stamp,
                    envelope.kind,
                    effect,
                );
            }
            lane.mail.clear();
            lane.effects.clear();
        }
        merge(
            lanes,
            |lane| lane.later.envelopes.iter().map(|each| each.stamp),
            &mut buffers.merged,
        );
        for &(_, lane, index) in &buffers.merged {
            let outbox = &lanes[lane as usize].later;
            let envelope = &outbox.envelopes[index as usize];
            waiting.hold(envelope.to.0, envelope.to.1, envelope.kind, outbox.open(envelope));
        }
        lanes.iter_mut().for_each(|lane| lane.later.clear());
        self.collect_faults();
    }
}

impl Visit<'_> {
    /// Mail goes to rows too far apart for the CPU to load them ahead by itself.
    fn prefetch(&self, inbox: &[(Envelope<Address>, u32)]) {
        let template = self.cx.template();
        for &kind in &template.dispatch.prefetched {
            let (mut rows, mut count) = ([0; CHUNK_ROWS], 0);
            for (row, (envelope, _)) in
                rows.iter_mut().zip(inbox.iter().filter(|it| it.0.kind == kind))
            {
                (*row, count) = (envelope.to.row() as u8, count + 1);
            }
            let rows = Prefetch { template, chunk: &self.chunk, rows: &rows[..count] };
            let dispatchers = &template.dispatch.receivers(kind).dispatchers;
            dispatchers.iter().filter(|_| count > 1).for_each(|each| each.expect(&rows));
        }
    }

    fn read_mail(&mut self, sealed: &[Outbox<Address>], types: &Types) {
        let mut inbox = mem::take(&mut self.cx.lane.inbox);
        for (lane, outbox) in (0..).zip(sealed) {
            let first = outbox.envelopes.partition_point(|each| each.to.chunk() < self.number);
            let ours =
                outbox.envelopes[first..].iter().take_while(|each| each.to.chunk() == self.number);
            inbox.extend(ours.map(|&envelope| (envelope, lane)));
        }
        inbox.sort_unstable_by_key(|(envelope, _)| (envelope.to.place, envelope.stamp));
        // Only the two reports of one contact have the same stamp.
        inbox.dedup_by_key(|(envelope, _)| (envelope.to.place, envelope.stamp));
        self.cx.lane.delivered += inbox.len() as u64;
        self.prefetch(&inbox);
        self.cx.lane.stopwatch.end_chore(Chore::Mail);
        let (profiler, kinds) = (&self.scene.profiler, self.cx.content().message_kinds());

        for delayed in inbox.chunk_by(|a, b| a.0.to.place == b.0.to.place) {
            let row = delayed[0].0.to.row();
            let team = self.column(columns::TEAM)[row];
            self.cx.enter(row, team);
            self.cx.visit = 0;
            let read = |visit: &mut Self| {
                for (envelope, lane) in delayed {
                    if visit.cx.lane.room == 0 {
                        break;
                    }
                    let message = sealed[*lane as usize].open(envelope);
                    if profiler.is_on {
                        profiler.begin(kinds[envelope.kind.index()].state_name);
                        if profiler.log.watches(visit.cx.id()) {
                            let (world, id) = (visit.cx.world(), visit.cx.id());
                            profiler.log.add(world, id, envelope.kind, message);
                        }
                    }
                    match &types.orders[envelope.kind.index()] {
                        _ if visit.status().has(status::REMOVED) => {}
                        Some(order) => visit.obey(envelope.kind, order, message),
                        None => visit.receive(envelope.kind, envelope.to.slot, message),
                    }
                    if profiler.is_on {
                        profiler.end();
                        visit.cx.lane.stopwatch.end_message(envelope.kind.index());
                    }
                }
            };
            if self.cx.lane.is_of_interest(self.cx.id()) && !self.attempt(read) {
                self.cx.lane.requests.clear();
                self.cx.obeying = None;
            }
        }
        inbox.clear();
        self.cx.lane.inbox = inbox;
    }
}
