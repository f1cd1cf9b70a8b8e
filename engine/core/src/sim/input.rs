//! Changing a simulation from serial code: the game between ticks, or an effect or a world module
//! within one.
//!
//! Between ticks, what a change sets off has happened by the time it returns. Within a tick, it
//! happens in the next round of messages.

use std::any::Any;

use phalanx_ecs::State;

use super::{BURST, Command, Effect, Order, OrderTerms, Ordered, Simulation};
use crate::base::{
    Error, Flags, Id, ObjectId, Part, Random, Resource, Status, Team, Tick, Ticks, status,
};
use crate::mail::KindId;
use crate::object::{Event, Scene, Spawn, SpawnedEvent, Watch, part_bit};

impl Simulation {
    /// Adds a player. Players with the same alliance number are allies, and all others enemies.
    pub fn add_team(&mut self, name: &str, alliance: u32) -> Result<Team, Error> {
        self.edits += 1;
        self.scene.teams.add(name, alliance)
    }

    /// Adds to a team's stock of a resource, or takes from it.
    pub fn deposit(&mut self, team: Team, resource: Id<Resource>, amount: i64) {
        self.edits += 1;
        if let Some(player) = self.scene.teams.get_mut(team) {
            player.deposit(resource, amount);
        }
    }

    /// Creates an object. For many, [`spawn_all`](Self::spawn_all) is much faster.
    pub fn spawn(&mut self, spawn: Spawn) -> Result<ObjectId, Error> {
        self.spawn_all([spawn])?.pop().ok_or(Error::Invalid("spawn"))
    }

    /// Creates objects and returns their ids, in the same order.
    pub fn spawn_all(
        &mut self,
        spawns: impl IntoIterator<Item = Spawn>,
    ) -> Result<Vec<ObjectId>, Error> {
        let mut random = self.random(self.count::<SpawnedEvent>());
        let mut spawns: Vec<Spawn> = spawns.into_iter().take(self.max_objects + 1).collect();
        for spawn in &mut spawns {
            spawn.template = self.scene.content.variation(spawn.template, &mut random);
        }
        let mut ids = Vec::with_capacity(spawns.len());
        self.change(|sim| sim.create(&spawns, &mut ids))??;
        if ids.len() >= BURST {
            self.shrink_mail_buffers();
        }
        Ok(ids)
    }

    /// Removes an object and its descendants, without a death.
    pub fn remove(&mut self, id: ObjectId) -> Result<(), Error> {
        self.change(|sim| {
            if let Some(status) = sim.get_mut::<Flags<Status>>(id) {
                status.insert(status::REMOVED);
                sim.lanes[0].removals.push(id);
            }
        })
    }

    /// Any part of an object but its team, to change. No module is told.
    pub fn get_mut<P: Part>(&mut self, id: ObjectId) -> Option<&mut P> {
        let is_team = std::any::TypeId::of::<P>() == std::any::TypeId::of::<Team>();
        if is_team { None } else { self.write(id) }
    }

    /// Gives an order, which applies at the start of its tick.
    pub fn order<O: Order>(&mut self, command: Command<O>) -> Result<(), Error> {
        let unregistered = Error::Unregistered { name: O::NAME, method: "order" };
        let kind = self.scene.content.message_kind::<Ordered<O>>().ok_or(unregistered)?;
        let Command { order, objects, issuer, queued, due } = command;
        let terms = self.next_terms(issuer, queued, &objects);
        self.hold_order(kind, &Ordered { terms, order }, objects, due);
        Ok(())
    }

    /// Hands an object an order at once, under the terms of one that it has already taken. It is
    /// for an [`OrderDispatcher`] that has asked an effect whether it may go on.
    pub fn continue_order<O: Order>(
        &mut self,
        object: ObjectId,
        terms: OrderTerms,
        order: O,
    ) -> Result<(), Error> {
        let unregistered = Error::Unregistered { name: O::NAME, method: "order" };
        self.scene.content.message_kind::<Ordered<O>>().ok_or(unregistered)?;
        self.take_undecided(object);
        self.change(|sim| sim.post(object, Ordered { terms, order }))
    }

    pub(crate) fn next_terms(
        &self,
        issuer: Option<Team>,
        queued: bool,
        to: &[ObjectId],
    ) -> OrderTerms {
        OrderTerms {
            number: self.waiting.next,
            issuer,
            queued,
            group: to.len() as u32,
            formation_slot: None,
            ticket: None,
            joins_queue: false,
        }
    }

    /// Keeps an order that has the [next terms](Self::next_terms) until it is due.
    pub(crate) fn hold_order(
        &mut self,
        kind: KindId,
        order: &dyn Any,
        to: Vec<ObjectId>,
        due: Tick,
    ) {
        let (number, stored) = (self.waiting.number(), self.waiting.store(kind, order));
        let next = self.scene.tick + Ticks(self.phase.is_some().into());
        let content = &self.scene.content;
        self.waiting.add_command(
            (due.max(next), number),
            to,
            stored,
            &content.message_kinds()[kind.index()],
            content.symbols(),
        );
    }

    /// Sends a message to each of some objects. Those that are gone or do not hear it are left out.
    /// It fails if no class at all hears the type.
    pub fn send<M: State>(
        &mut self,
        targets: impl IntoIterator<Item = ObjectId>,
        message: M,
    ) -> Result<(), Error> {
        if self.scene.content.message_kind::<M>().is_none() {
            return Err(self.refuse_message(std::any::TypeId::of::<M>(), M::NAME));
        }
        self.change(|sim| targets.into_iter().for_each(|id| sim.post(id, message.clone())))
    }

    /// An effect has nobody to return an error to, so within a tick this is a fault.
    #[cold]
    fn refuse_message(&mut self, id: std::any::TypeId, name: &'static str) -> Error {
        let sender = match self.phase {
            Some(_) => format!("the step `{}`", self.step),
            None => "the game".to_owned(),
        };
        let error = self.scene.content.never_heard(sender, id, name);
        if self.phase.is_some() {
            self.fail(error.clone());
        }
        error
    }

    /// Has an effect applied after a delay.
    pub fn defer<E: Effect>(&mut self, delay: Ticks, effect: E) -> Result<(), Error> {
        self.change(|sim| {
            let (world, lane) = sim.serial();
            let stamp = lane.stamp(world.pass(), 0);
            lane.defer(world, stamp, delay, effect);
        })
    }

    /// Reports an event about an object.
    pub fn report<E: Event>(&mut self, subject: ObjectId, event: E) -> Result<(), Error> {
        self.change(|sim| {
            let (world, lane) = sim.serial();
            lane.report(world, 0, subject, || event);
        })
    }

    /// A stream of random numbers for serial code, keyed by the seed, the tick and `key`.
    pub fn random(&self, key: u64) -> Random {
        Random::keyed(&[self.scene.seed, self.scene.tick.0.into(), u64::MAX, key])
    }

    /// Wakes those of an object's modules that [watch](crate::Setup::wake_on) a part.
    pub fn signal<P: Part>(&mut self, id: ObjectId) {
        self.edits += 1;
        self.wake(id, |(part, _)| part == std::any::TypeId::of::<P>());
    }

    /// Wakes those of an object's modules that watch something.
    pub(crate) fn wake(&mut self, id: ObjectId, is_watched: impl Fn(Watch) -> bool) {
        let Some(at) = self.store.entities().locate(id) else { return };
        let Scene { content, directory, tick, .. } = &self.scene;
        let template = &content.templates[directory.tables[at.table.index()].template.index()];
        for &(_, slot) in template.watchers.iter().filter(|&&(watch, _)| is_watched(watch)) {
            let column = template.slots[usize::from(slot)].wake;
            if let Some(wakes) = column.and_then(|it| self.store.column_mut(at.table, it)) {
                wakes[at.row as usize].0 = *tick;
                directory.lower_earliest(directory.chunk_at(at), slot, *tick);
            }
        }
    }

    pub(crate) fn write<P: Part>(&mut self, id: ObjectId) -> Option<&mut P> {
        let published = &self.template_of(id)?.published;
        if let Some(index) =
            published.iter().position(|part| part.id == std::any::TypeId::of::<P>())
        {
            let directory = &self.scene.directory;
            directory
                .mark_dirty(directory.chunk_at(self.store.entities().locate(id)?), part_bit(index));
        }
        self.edits += 1;
        self.store.get_mut(id)
    }
}
