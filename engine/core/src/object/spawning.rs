//! Asking for new objects from a hook.

use std::any::Any;
use std::ops::Range;

use phalanx_ecs::State;
use sync_wrapper::SyncWrapper;

use super::{Context, TemplateId};
use crate::base::math::{Vec2, Vec3};
use crate::base::{ObjectId, Team};
use crate::mail::{Recipient, Stamp};

/// What a new object is and where it starts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Spawn {
    pub(crate) template: TemplateId,
    pub(crate) position: Vec3,
    pub(crate) heading: Vec2,
    pub(crate) team: Team,
    pub(crate) maker: Option<ObjectId>,
}

impl Spawn {
    /// A neutral object that faces along +x.
    pub fn new(template: TemplateId, position: Vec3) -> Self {
        Self { template, position, heading: Vec2::X, team: Team::NEUTRAL, maker: None }
    }

    /// Sets the owner.
    pub fn team(self, team: Team) -> Self {
        Self { team, ..self }
    }

    /// Sets the heading. It need not be a unit vector, and one of no length is ignored.
    pub fn facing(self, heading: Vec2) -> Self {
        Self { heading: heading.normalize_or(self.heading), ..self }
    }

    /// Sets its [`Maker`].
    pub fn maker(self, maker: ObjectId) -> Self {
        Self { maker: Some(maker), ..self }
    }
}

/// A hook's request for an object.
pub(crate) struct SpawnRequest {
    pub(crate) spawn: Spawn,
    pub(crate) stamp: Stamp,
    pub(crate) ticket: SpawnTicket,
    /// The module that is to be told the new object's id.
    pub(crate) reply: Option<Recipient>,
    /// The range of the lane's `first_messages` that the new object hears.
    pub(crate) first_messages: Range<u32>,
    /// What is done to it before CREATE runs. Each is given the simulation.
    pub(crate) preparations: Vec<Preparation>,
}

pub(crate) type Preparation = SyncWrapper<Box<dyn FnOnce(&mut dyn Any, ObjectId) + Send>>;

/// The message that has a new object run its CREATE modules. Any [`Dispatcher`] can take it too.
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Created;

/// Identifies a request for an object, until [`Spawned`] gives the id.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpawnTicket(u64);

/// Heard by the module that asked for an object, before its next update.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spawned {
    /// The request.
    pub ticket: SpawnTicket,
    /// The new object.
    pub id: ObjectId,
}

/// A request for an object. The request is already made, and these methods only refine it.
pub struct Spawning<'c, 'a> {
    pub(crate) cx: &'c mut Context<'a>,
    index: usize,
}

impl<'c, 'a> Spawning<'c, 'a> {
    pub(crate) fn begin(cx: &'c mut Context<'a>, template: TemplateId, at: Vec3) -> Self {
        let mut random = cx.random();
        let ticket = SpawnTicket(random.bits());
        let template = cx.content().variation(template, &mut random);
        let spawn = Spawn::new(template, at).team(cx.team()).maker(cx.id());
        let slot = cx.template().slots.get(usize::from(cx.slot));
        let reply = slot
            .filter(|slot| slot.hears_spawned)
            .map(|slot| Recipient { object: Some(cx.id()), module: Some(slot.key) });
        let (stamp, first) = (cx.stamp(), cx.lane.first_messages.envelopes.len() as u32);
        if !cx.lane.take_room() {
            // The tick has failed, and the list need only stop growing.
            cx.lane.spawn_requests.pop();
        }
        cx.lane.spawn_requests.push(SpawnRequest {
            spawn,
            stamp,
            ticket,
            reply,
            first_messages: first..first,
            preparations: Vec::new(),
        });
        Self { index: cx.lane.spawn_requests.len() - 1, cx }
    }

    /// Sets the heading.
    pub fn facing(mut self, heading: Vec2) -> Self {
        self.request().spawn = self.request().spawn.facing(heading);
        self
    }

    /// Sets the owner.
    pub fn team(mut self, team: Team) -> Self {
        self.request().spawn = self.request().spawn.team(team);
        self
    }

    /// Adds a message that the object hears right after its CREATE modules have run.
    pub fn with<M: State>(mut self, message: M) -> Self {
        if let Some(kind) = self.cx.message_kind::<M>()
            && self.cx.lane.take_room()
        {
            let stamp = self.request().stamp;
            self.cx.lane.first_messages.push((), stamp, kind, message);
            self.request().first_messages.end += 1;
        }
        self
    }

    /// The ticket that [`Spawned`] will carry.
    pub fn ticket(mut self) -> SpawnTicket {
        self.request().ticket
    }

    pub(crate) fn request(&mut self) -> &mut SpawnRequest {
        &mut self.cx.lane.spawn_requests[self.index]
    }
}
