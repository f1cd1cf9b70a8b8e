//! Asking for new objects from a hook.

use phalanx_ecs::State;

use super::Context;
use crate::descriptor::Arguments;
use crate::mail::Recipient;
use crate::math::{Transform, Vec2, Vec3};
use crate::simulation::Birth;
use crate::{ObjectId, Spawn, Team, TemplateId};

/// Identifies a request for an object, until [`Spawned`] gives the id.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(u64);

/// Heard by the module that asked for an object, before its next update.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spawned {
    /// The request.
    pub ticket: Ticket,
    /// The new object.
    pub id: ObjectId,
}

/// A request for an object. It stands as it is; these methods only refine it.
pub struct Spawning<'c, 'a> {
    cx: &'c mut Context<'a>,
    index: usize,
}

impl<'c, 'a> Spawning<'c, 'a> {
    pub(super) fn begin(cx: &'c mut Context<'a>, template: TemplateId, at: Vec3) -> Self {
        let mut random = cx.random();
        let ticket = Ticket(random.bits());
        let template = cx.content().variation(template, &mut random);
        let spawn = Spawn::new(template, at).team(cx.team()).maker(cx.id());
        let slot = cx.template().slots.get(usize::from(cx.slot));
        let reply = slot
            .filter(|slot| slot.hears_spawned)
            .map(|slot| Recipient { object: Some(cx.id()), module: Some(slot.key) });
        let (stamp, gift) = (cx.stamp(), cx.lane.gifts.envelopes.len() as u32);
        if !cx.lane.take_room() {
            // The tick has failed, and the list need only stop growing.
            cx.lane.births.pop();
        }
        cx.lane.births.push(Birth { spawn, stamp, ticket, reply, gifts: gift..gift, dowry: None });
        Self { index: cx.lane.births.len() - 1, cx }
    }

    /// Sets the heading.
    pub fn facing(mut self, heading: Vec2) -> Self {
        self.birth().spawn = self.birth().spawn.facing(heading);
        self
    }

    /// Sets the owner.
    pub fn team(mut self, team: Team) -> Self {
        self.birth().spawn = self.birth().spawn.team(team);
        self
    }

    /// Adds a message that the object hears right after its CREATE modules have run.
    pub fn with<M: State>(mut self, message: M) -> Self {
        if let Some(kind) = self.cx.message_kind::<M>()
            && self.cx.lane.take_room()
        {
            let stamp = self.birth().stamp;
            self.cx.lane.gifts.push((), stamp, kind, message);
            self.birth().gifts.end += 1;
        }
        self
    }

    /// Sets its arguments, on top of its template's defaults.
    pub fn arguments(mut self, arguments: Arguments) -> Self {
        self.birth().dowry.get_or_insert_default().arguments = arguments;
        self
    }

    /// Makes it a child of this object, which decides its position and its heading.
    pub fn attached(mut self, local: Transform) -> Self {
        let parent = self.cx.id();
        self.birth().dowry.get_or_insert_default().parent = Some((parent, local));
        self
    }

    /// The ticket that [`Spawned`] will carry.
    pub fn ticket(mut self) -> Ticket {
        self.birth().ticket
    }

    fn birth(&mut self) -> &mut Birth {
        &mut self.cx.lane.births[self.index]
    }
}
