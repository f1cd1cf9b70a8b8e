//! Module classes whose hooks and types are only known at run time.

use std::any::{Any, TypeId};

use phalanx_ecs::plain::PlainType;
use phalanx_ecs::{CHUNK_ROWS, ChunkMut};
use smallvec::SmallVec;

use super::OwnRows;
use super::declaring::Payload;
use crate::base::{ByNameError, Heading, ObjectId, Position, Reflected, Ticks};
use crate::features::Heard;
use crate::mail::{Category, MessageKind, downcast};
use crate::object::{
    ChunkContext, ClassBuilder, Context, HookFn, Module, PartUse, Registry, Reply, Schedule, Sleep,
    columns, give, module_in, run_hook,
};
use crate::sim::{Ordered, Registered};

/// A class that stands for one in another language.
///
/// It keeps its state in a [plain column](crate::Setup::plain_state), and has any other interface
/// by the usual trait. Its [builder](crate::Class::builder) says which of its hooks count.
pub trait Hosted: for<'a> Module<State = (), Own<'a> = OwnRows<'a>> {
    /// Updates the rows that are due, and sets the sleep of each at the same position. A kernel has
    /// all rows due, and no sleeps.
    fn update_rows(
        &self,
        own: OwnRows<'_>,
        due: &[u8],
        sleeps: &mut [Sleep],
        cx: &mut ChunkContext<'_, '_>,
    );

    /// Takes a message or an order. Only for an order does the reply matter.
    fn receive(&self, own: OwnRows<'_>, letter: Letter<'_>, cx: &mut Context<'_>) -> Reply;
}

/// A message or an order for a [`Hosted`] class.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Letter<'a> {
    /// What was sent.
    pub contents: Reflected<'a>,
    /// Whether it is an order.
    pub is_order: bool,
    /// Who has announced it, if it is a plain broadcast.
    pub sender: Option<ObjectId>,
}

impl<M: Hosted> ClassBuilder<M> {
    /// Adds the UPDATE interface.
    pub fn update_rows(mut self, schedule: Schedule) -> Self {
        self.0.push_update(schedule, sweep::<M>);
        self
    }

    /// Lets its hooks change their objects' positions.
    pub fn moves(mut self) -> Self {
        self.0
            .parts
            .extend([PartUse::of::<Position>(true, true), PartUse::of::<Heading>(true, true)]);
        self
    }

    /// Lets it hear the message with the name of a struct, or else such an event if its subject can hear
    /// that. It fails unless the struct can be filled from it.
    pub fn hears_as(self, registry: &Registry, of: PlainType) -> Result<Self, ByNameError> {
        let is_heard = |it: &MessageKind| registry.declared_messages.contains(&it.id.rust);
        let event = || find(registry, Category::Event, of.name()).ok().filter(is_heard);
        let as_message = |it| MessageKind { category: Category::Message, warning: None, ..it };
        let kind = find(registry, Category::Message, of.name());
        let kind = kind.or_else(|error| event().map(as_message).ok_or(error))?;
        let shape = || kind.id.plain.map_or_else(|| kind.shape(), |own| own.shape().clone());
        of.codec(kind.payload, shape).map_err(|misfit| ByNameError::unfit(of.name(), misfit))?;
        Ok(self.listens(kind))
    }

    /// Likewise lets it take an order.
    pub fn obeys_as(self, registry: &Registry, of: PlainType) -> Result<Self, ByNameError> {
        registry.check_order(of)?;
        Ok(self.listens(find(registry, Category::Order, of.name())?))
    }

    fn listens(mut self, kind: MessageKind) -> Self {
        let hook: HookFn = |bound, chunk, message, answer, cx| {
            let letter = open(message, cx);
            let reply = run_hook(bound, chunk, cx, |module: &M, (), own, cx| {
                module.receive(own, letter, cx)
            });
            if letter.is_order {
                give(answer, reply);
            }
        };
        self.0.push_listener(&kind, hook);
        self
    }
}

impl Registry {
    /// Fails unless a struct can be filled from the order of its name.
    pub fn check_order(&self, of: PlainType) -> Result<(), ByNameError> {
        let kind = find(self, Category::Order, of.name())?;
        let order = self.extensions.get::<Registered>().and_then(|it| it.order(kind.id));
        let checked =
            order.map_or(Ok(()), |order| of.codec(kind.payload, || order.shape()).map(drop));
        checked.map_err(|misfit| ByNameError::unfit(of.name(), misfit))
    }
}

fn find(registry: &Registry, category: Category, name: &str) -> Result<MessageKind, ByNameError> {
    let mut kinds = registry.message_kinds().iter();
    let found = kinds.find(|it| (it.category, it.state_name) == (category, name));
    found.copied().ok_or_else(|| ByNameError::unknown(category.name(), name))
}

#[inline]
fn open<'a>(message: &'a dyn Any, cx: &Context<'_>) -> Letter<'a> {
    let (id, content) = (message.type_id(), cx.content());
    let (contents, is_order, sender) = if id == TypeId::of::<Payload>() {
        (downcast::<Payload>(message).reflect(), false, None)
    } else if let Some(Ordered::<Payload> { order, .. }) = message.downcast_ref() {
        (order.reflect(), true, None)
    } else if let Some(Heard::<Payload> { sender, event }) = message.downcast_ref() {
        (event.reflect(), false, Some(*sender))
    } else {
        let kind = content.kinds.messages.get(id).expect("a class hears registered types");
        let kind = &content.message_kinds()[kind.index()];
        ((kind.reflect)(message), kind.category == Category::Order, None)
    };
    Letter { contents, is_order, sender }
}

fn sweep<M: Hosted>(bound: &dyn Any, chunk: &mut ChunkMut<'_>, due: &[u8], cx: &mut Context<'_>) {
    const ALL: [u8; CHUNK_ROWS] = {
        let (mut all, mut row) = ([0; CHUNK_ROWS], 0);
        while row < CHUNK_ROWS {
            (all[row], row) = (row as u8, row + 1);
        }
        all
    };
    let (wake, now) = (cx.template().slots[usize::from(cx.slot)].wake, cx.tick());
    let due = if wake.is_some() { due } else { &ALL[..due.len()] };
    let mut sleeps = SmallVec::<[_; CHUNK_ROWS]>::new();
    sleeps.resize(if wake.is_some() { due.len() } else { 0 }, Sleep::NONE);
    // The hook has the whole chunk, so its context needs a copy.
    let teams = chunk.read(columns::TEAM).map(SmallVec::<[_; CHUNK_ROWS]>::from_slice);
    let teams = teams.unwrap_or_default();
    let own = OwnRows(chunk.reborrow());
    module_in::<M>(bound).update_rows(own, due, &mut sleeps, &mut ChunkContext::new(cx, &teams));
    if let Some(wakes) = wake.and_then(|column| chunk.column(column)) {
        for (&row, sleep) in due.iter().zip(&sleeps) {
            wakes[usize::from(row)].0 = sleep.ends(now).max(now + Ticks(1));
        }
    }
}
