//! Rounds of messages, effects, and storing what has to wait.

use std::any::Any;
use std::mem;

use phalanx_ecs::{CHUNK_ROWS, State};

use super::Simulation;
use super::lane::merge;
use super::visit::Visit;
use crate::mail::{Address, Envelope, KindId, Outbox, Recipient, Route};
use crate::template::columns;
use crate::{Hit, ObjectId, Ticks};

/// Spawning or ordering this many objects at once is a rare event.
pub(super) const BURST: usize = 1 << 14;

impl Simulation {
    /// Delivers the mail, and what that sets off, for at most so many rounds.
    pub(super) fn deliver(&mut self, rounds: usize) {
        for _ in 0..rounds {
            if self.fault.is_some() || self.lanes.iter().all(|lane| lane.mail.is_empty()) {
                return;
            }
            let mut sealed = mem::take(&mut self.buffers.mail);
            let touched = &mut self.buffers.jobs;
            touched.clear();
            for (lane, outbox) in self.lanes.iter_mut().zip(&mut sealed) {
                mem::swap(&mut lane.mail, outbox);
                // A worker sorts its own mail, so this only has work if serial code has added some.
                outbox.envelopes.sort_unstable_by_key(|envelope| envelope.to.place);
                let by_chunk = outbox.envelopes.chunk_by(|a, b| a.to.chunk() == b.to.chunk());
                touched.extend(by_chunk.map(|envelopes| envelopes[0].to.chunk()));
            }
            touched.sort_unstable();
            touched.dedup();
            // A message costs about as much as updating a few rows.
            let work = 3 * sealed.iter().map(|outbox| outbox.envelopes.len()).sum::<usize>();
            self.visit_chunks(work, |visit| visit.read_mail(&sealed));
            sealed.iter_mut().for_each(Outbox::clear);
            self.buffers.mail = sealed;
            self.run_postponed();
        }
    }

    /// Gives back the room that a mass spawn or order took, which ticks will not need.
    pub(super) fn shed_mail_room(&mut self) {
        let kinds = self.scene.content.message_kinds();
        let outboxes = self.lanes.iter_mut().map(|lane| &mut lane.mail);
        for outbox in outboxes.chain(&mut self.buffers.mail) {
            if outbox.is_empty() && outbox.envelopes.capacity() >= BURST {
                *outbox = Outbox::new(kinds);
            }
        }
    }

    /// Sends from serial code.
    pub(super) fn post<M: State>(&mut self, target: ObjectId, message: M) {
        if let Some(kind) = self.scene.content.message_kind::<M>() {
            self.post_any(Recipient::object(target), kind, &message);
        }
    }

    pub(super) fn post_any(&mut self, to: Recipient, kind: KindId, message: &dyn Any) {
        let (world, lane) = self.serial();
        super::orders::forward(world, lane, to, kind, message);
    }

    pub(super) fn apply_effects(&mut self) {
        if self.lanes.iter().all(|lane| lane.effects.is_empty()) {
            return;
        }
        let (mut sealed, mut merged) =
            (mem::take(&mut self.buffers.effects), mem::take(&mut self.buffers.merged));
        self.lanes
            .iter_mut()
            .zip(&mut sealed)
            .for_each(|(lane, outbox)| mem::swap(&mut lane.effects, outbox));
        merge(&sealed, |outbox| outbox.envelopes.iter().map(|each| each.stamp), &mut merged);
        for &(_, lane, index) in &merged {
            let outbox = &sealed[lane as usize];
            let envelope = &outbox.envelopes[index as usize];
            if let Route::Effect(apply) =
                self.scene.content.message_kinds()[envelope.kind.index()].route
            {
                apply(outbox.open(envelope), self);
            }
            self.check_load();
            if self.fault.is_some() {
                break;
            }
        }
        sealed.iter_mut().for_each(Outbox::clear);
        (self.buffers.effects, self.buffers.merged) = (sealed, merged);
    }

    /// Turns all undelivered messages into state, in an order that no thread has a say in.
    pub(super) fn postpone_mail(&mut self) {
        let Self { scene, store, lanes, waiting, buffers, .. } = self;
        let soon = scene.tick + Ticks(u32::from(scene.pass < super::tick::BETWEEN_TICKS));
        for lane in &mut *lanes {
            for envelope in &lane.mail.envelopes {
                let note = &scene.roster.chunks[envelope.to.chunk() as usize];
                let table = &store.tables()[note.table.index()];
                let template = &scene.content.templates
                    [scene.roster.tables[note.table.index()].template.index()];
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
        self.update_queues();
        self.collect_faults();
    }
}

impl Visit<'_> {
    /// Most mail is hits, on rows too far apart for the CPU to load them ahead by itself.
    fn expect_hits<'e>(&self, envelopes: impl Iterator<Item = &'e Envelope<Address>>) {
        let (template, hit) = (self.cx.template(), self.cx.content().message_kind::<Hit>());
        let (mut rows, mut count) = ([0; CHUNK_ROWS], 0);
        for (row, envelope) in rows.iter_mut().zip(envelopes.filter(|each| Some(each.kind) == hit))
        {
            (*row, count) = (envelope.to.row() as u8, count + 1);
        }
        let damage = template.dispatch.damage.iter().map(|(hook, _)| hook);
        for hook in template.dispatch.body.iter().chain(damage).filter(|_| count > 1) {
            template.slots[usize::from(hook.slot)].hooks.prefetch(&self.chunk, &rows[..count]);
        }
    }

    fn read_mail(&mut self, sealed: &[Outbox<Address>]) {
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
        self.expect_hits(inbox.iter().map(|(envelope, _)| envelope));

        for letters in inbox.chunk_by(|a, b| a.0.to.place == b.0.to.place) {
            let row = letters[0].0.to.row();
            let team = self.column(columns::TEAM)[row];
            self.cx.enter(row, team);
            self.cx.visit = 0;
            let read = |visit: &mut Self| {
                for (envelope, lane) in letters {
                    if visit.cx.lane.room == 0 {
                        break;
                    }
                    let message = sealed[*lane as usize].open(envelope);
                    visit.react(envelope.kind, envelope.to.slot, message);
                }
            };
            if self.cx.lane.is_of_interest(self.cx.id()) && !self.attempt(read) {
                self.cx.lane.requests.clear();
            }
        }
        inbox.clear();
        self.cx.lane.inbox = inbox;
    }
}
