//! Changing a simulation from serial code: the game between ticks, or an effect or a world module
//! within one.
//!
//! Between ticks, what a change sets off has happened by the time it returns. Within a tick, it
//! happens in the next round of messages.

use std::any::Any;
use std::sync::Arc;

use phalanx_ecs::State;

use super::Simulation;
use crate::broadcast::{self, Broadcast, Heard};
use crate::descriptor::Arguments;
use crate::event::Event;
use crate::mail::KindId;
use crate::order::{Ordered, Terms};
use crate::template::{columns, part_bit};
use crate::upgrade::Reconsider;
use crate::{
    Command, Effect, Error, Flags, Id, ObjectId, Order, Part, Random, Resource, Spawn, Status,
    Team, TeamChanged, Tick, Ticks, Upgrade, status,
};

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
        let mut random = self.random(self.count::<crate::event::Spawned>());
        let mut spawns: Vec<Spawn> = spawns.into_iter().take(self.max_objects + 1).collect();
        for spawn in &mut spawns {
            spawn.template = self.scene.content.variation(spawn.template, &mut random);
        }
        let mut ids = Vec::with_capacity(spawns.len());
        self.change(|sim| sim.create(&spawns, &mut ids))??;
        if ids.len() >= super::delivery::BURST {
            self.shed_mail_room();
        }
        Ok(ids)
    }

    /// Creates an object with arguments, which go on top of its template's defaults.
    pub fn instance(&mut self, spawn: Spawn, arguments: &Arguments) -> Result<ObjectId, Error> {
        self.change(|sim| sim.spawn(spawn).inspect(|&id| sim.endow(id, arguments)))?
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

    pub(super) fn next_terms(&self, issuer: Option<Team>, queued: bool, to: &[ObjectId]) -> Terms {
        Terms { number: self.waiting.next, issuer, queued, group: to.len() as u32, berth: None }
    }

    /// Keeps an order that has the [next terms](Self::next_terms) until it is due.
    pub(super) fn hold_order(
        &mut self,
        kind: KindId,
        order: &dyn Any,
        to: Vec<ObjectId>,
        due: Tick,
    ) {
        let (number, parcel) = (self.waiting.number(), self.waiting.store(kind, order));
        let next = self.scene.tick + Ticks(self.phase.is_some().into());
        self.waiting.commands.insert((due.max(next), number), (to, parcel));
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

    /// Sends an event to its subscribers, as if an object had announced it.
    pub fn announce<E: Broadcast>(&mut self, sender: ObjectId, event: E) -> Result<(), Error> {
        self.change(|sim| {
            let (world, lane) = sim.serial();
            broadcast::announce(world, lane, 0, Heard { sender, event });
        })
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

    /// Gives an upgrade to a player, whatever its scope.
    pub fn grant(&mut self, team: Team, upgrade: Id<Upgrade>) -> Result<(), Error> {
        self.change(|sim| sim.grant_within_tick(team, upgrade))
    }

    /// Gives an object to another team.
    pub fn change_team(&mut self, id: ObjectId, team: Team) -> Result<(), Error> {
        self.change(|sim| sim.change_team_within_tick(id, team))
    }

    /// A stream of random numbers for serial code, keyed by the seed, the tick and `key`.
    pub fn random(&self, key: u64) -> Random {
        Random::keyed(&[self.scene.seed, self.scene.tick.0.into(), u64::MAX, key])
    }

    /// Visits only the tables that have a module which the upgrade triggers.
    pub(crate) fn grant_within_tick(&mut self, team: Team, upgrade: Id<Upgrade>) {
        let content = Arc::clone(&self.scene.content);
        let player = self.scene.teams.get_mut(team).filter(|player| !player.upgrades.has(upgrade));
        let Some(player) = player.filter(|_| content.definition(upgrade).is_some()) else { return };
        player.upgrades.insert(upgrade);

        let mut owned = Vec::new();
        for (note, table) in self.scene.roster.tables.iter().zip(self.store.tables()) {
            if content.templates[note.template.index()].dispatch.triggers.has(upgrade) {
                let teams = table.column(columns::TEAM).unwrap_or_default();
                for (teams, ids) in teams.chunks(128).zip(table.entities().chunks(128)) {
                    if teams.iter().fold(false, |any, &each| any | (each == team)) {
                        owned.extend(
                            teams
                                .iter()
                                .zip(ids)
                                .filter(|(each, _)| **each == team)
                                .map(|(_, &id)| id),
                        );
                    }
                }
            }
        }
        owned.sort_unstable();
        owned.into_iter().for_each(|id| self.post(id, Reconsider));
    }

    pub(crate) fn change_team_within_tick(&mut self, id: ObjectId, team: Team) {
        let known = self.scene.teams.contains(team);
        let Some(owner) = self.write::<Team>(id).filter(|owner| known && **owner != team) else {
            return;
        };
        let from = std::mem::replace(owner, team);
        self.waiting.cancel_queue(id, None);
        self.post(id, TeamChanged { from });
        self.post(id, Reconsider);
    }

    fn write<P: Part>(&mut self, id: ObjectId) -> Option<&mut P> {
        let published = &self.template_of(id)?.published;
        if let Some(index) =
            published.iter().position(|part| part.id == std::any::TypeId::of::<P>())
        {
            let roster = &self.scene.roster;
            roster.mark_dirty(roster.chunk_at(self.store.entities().locate(id)?), part_bit(index));
        }
        self.edits += 1;
        self.store.get_mut(id)
    }
}
