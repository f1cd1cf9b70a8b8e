//! Messages, orders, effects and events, sent by name.

use std::any::Any;

use phalanx_ecs::State;
use phalanx_ecs::plain::{Plain, PlainType};
use phalanx_ecs::state::{Source, Value};

use super::declaring::Payload;
use crate::base::{ByNameError, Given, ObjectId, Ticks};
use crate::features::{Heard, Subscription, announce_any};
use crate::mail::{Category, KindId, MessageKind, Recipient};
use crate::object::{Content, Context, Lane, OrderId, Spawning, View};
use crate::sim::{NamedOrder, OrderType, Registered, Simulation};

type Outcome<T = ()> = Result<T, ByNameError>;

/// A given value as its registered type. The first saves an allocation for a game's own messages.
enum Built {
    Plain(Payload),
    Other(Box<dyn Any>),
}

impl Built {
    #[inline]
    fn any(&self) -> &dyn Any {
        match self {
            Self::Plain(payload) => payload,
            Self::Other(boxed) => &**boxed,
        }
    }
}

impl Content {
    /// Kinds are sorted by category and name.
    #[inline]
    fn kind_named(&self, category: Category, name: &str) -> Outcome<(KindId, &MessageKind)> {
        let kinds = self.message_kinds();
        let found =
            kinds.binary_search_by(|it| (it.category, it.state_name).cmp(&(category, name)));
        let index = found.map_err(|_| ByNameError::unknown(category.name(), name))?;
        Ok((KindId(index as u16), &kinds[index]))
    }

    #[inline]
    fn build(&self, category: Category, given: Given<'_>) -> Outcome<(KindId, Built)> {
        let (name, symbols) = (given.name(), self.symbols());
        let own = match given {
            Given::Plain(of, _) => self.kinds.plain.get(of.index() as usize),
            _ => None,
        };
        let mut own = own.into_iter().flatten().map(|&id| (id, &self.message_kinds()[id.index()]));
        let own = own.find(|(_, kind)| kind.category == category);
        let (id, kind) = own.map_or_else(|| self.kind_named(category, name), Ok)?;
        let built = match given {
            _ if is_broadcast(kind) => return Err(ByNameError::unknown("message", name)),
            Given::Plain(of, bytes) if kind.id.plain == Some(of) => {
                Plain::new(of, bytes, symbols).map(|value| Built::Plain(Payload(value)))
            }
            _ => {
                let mut bytes = Vec::with_capacity(64);
                let encoded = given.encode(kind.id, &|| kind.shape(), symbols, &mut bytes);
                encoded
                    .and_then(|()| Ok(Built::Other(kind.read(&mut Source::new(&bytes, symbols))?)))
            }
        };
        Ok((id, built.map_err(|misfit| ByNameError::unfit(name, misfit))?))
    }

    fn order_named(&self, name: &str) -> Outcome<(KindId, &MessageKind, &OrderType)> {
        let (id, kind) = self.kind_named(Category::Order, name)?;
        let order = self.registry.extensions.get::<Registered>().and_then(|it| it.order(kind.id));
        let order =
            order.filter(|it| it.by_name).ok_or_else(|| ByNameError::unknown("order", name))?;
        Ok((id, kind, order))
    }

    /// A given order in the form that [`Simulation::order_named`] and a network take.
    pub fn named_order(&self, given: Given<'_>) -> Result<NamedOrder, ByNameError> {
        let ((_, kind, order), mut bytes) = (self.order_named(given.name())?, Vec::new());
        let encoded = given.encode(kind.payload, &|| order.shape(), self.symbols(), &mut bytes);
        encoded.map_err(|misfit| ByNameError::unfit(given.name(), misfit))?;
        let fields = Value::of_bytes(&order.shape(), &bytes, self.symbols());
        Ok(NamedOrder { name: given.name().to_owned(), fields })
    }

    fn broadcast(&self, given: Given<'_>, sender: ObjectId) -> Outcome<(KindId, Heard<Payload>)> {
        let (id, of) = self.broadcast_named(given.name())?;
        let (mut bytes, symbols) = (Vec::new(), self.symbols());
        let event = given
            .encode(of.key(), &|| of.shape().clone(), symbols, &mut bytes)
            .and_then(|()| Ok(Plain::read(of, &mut Source::new(&bytes, symbols))?));
        let event = Payload(event.map_err(|misfit| ByNameError::unfit(given.name(), misfit))?);
        Ok((id, Heard { sender, event }))
    }

    fn broadcast_named(&self, name: &str) -> Outcome<(KindId, PlainType)> {
        let found = self.kind_named(Category::Message, name).ok().filter(|it| is_broadcast(it.1));
        let found = found.and_then(|(id, kind)| Some((id, kind.id.plain?)));
        found.ok_or_else(|| ByNameError::unknown("broadcast", name))
    }
}

pub(super) fn is_broadcast(kind: &MessageKind) -> bool {
    kind.id.rust == std::any::TypeId::of::<Heard<Payload>>()
}

impl Lane {
    fn defer_any(
        &mut self,
        world: View<'_>,
        sender: u32,
        delay: Ticks,
        kind: KindId,
        effect: &dyn Any,
    ) {
        let stamp = self.stamp(world.pass(), sender);
        match delay {
            _ if !self.take_room() => {}
            Ticks(0) => self.effects.push_any((), stamp, kind, effect),
            _ => self.later.push_any((world.tick() + delay, Recipient::WORLD), stamp, kind, effect),
        }
    }

    fn report_given(
        &mut self,
        world: View<'_>,
        sender: u32,
        subject: ObjectId,
        given: Given<'_>,
    ) -> Outcome {
        let content = world.content();
        let (id, event) = content.build(Category::Event, given)?;
        let kind = &content.message_kinds()[id.index()];
        let is_heard =
            kind.id.plain.is_none() && content.registry.declared_messages.contains(&kind.id.rust);
        let heard = content.kinds.messages.get(kind.id.rust).filter(|_| is_heard);
        self.event_counts[id.index()] += 1;
        let stamp = self.stamp(world.pass(), sender);
        if let Some(&heard) = heard
            && let Some(address) = world.address(subject, heard)
            && self.take_room()
        {
            self.mail.push_any(address, stamp, heard, event.any());
        }
        if world.records(id) {
            self.events.push_any(subject, stamp, id, event.any());
        }
        Ok(())
    }
}

/// What hooks in other languages send.
impl Context<'_> {
    /// Like [`send_after`](Self::send_after).
    #[inline]
    pub fn send_given(&mut self, delay: Ticks, target: ObjectId, message: Given<'_>) -> Outcome {
        let (kind, message) = self.content().build(Category::Message, message)?;
        self.send_any(delay, target, kind, message.any());
        Ok(())
    }

    /// Like [`order`](Self::order), or with `queued` like [`queue_order`](Self::queue_order).
    pub fn order_given(
        &mut self,
        target: ObjectId,
        order: Given<'_>,
        queued: bool,
    ) -> Outcome<OrderId> {
        let (content, name) = (self.content(), order.name());
        let (id, kind, order_type) = content.order_named(name)?;
        let (terms, mut bytes) = (self.order_terms(name, queued), Vec::with_capacity(96));
        terms.write(&mut bytes);
        let ordered = order
            .encode(kind.payload, &|| order_type.shape(), content.symbols(), &mut bytes)
            .and_then(|()| Ok(kind.read(&mut Source::new(&bytes, content.symbols()))?));
        let ordered = ordered.map_err(|misfit| ByNameError::unfit(name, misfit))?;
        self.send_any(Ticks(0), target, id, &*ordered);
        Ok(terms.id())
    }

    /// Like [`defer_after`](Self::defer_after).
    pub fn defer_given(&mut self, delay: Ticks, effect: Given<'_>) -> Outcome {
        let (kind, effect) = self.content().build(Category::Effect, effect)?;
        self.lane.defer_any(self.world(), self.id().index(), delay, kind, effect.any());
        Ok(())
    }

    /// Like [`report`](Self::report).
    pub fn report_given(&mut self, event: Given<'_>) -> Outcome {
        let (world, id) = (self.world(), self.id());
        self.lane.report_given(world, id.index(), id, event)
    }

    /// Like [`announce`](Self::announce), for a [plain broadcast](crate::Registry::plain_broadcast).
    pub fn announce_given(&mut self, event: Given<'_>) -> Outcome {
        let (kind, heard) = self.content().broadcast(event, self.id())?;
        let name = heard.event.0.of().name();
        self.announce_with(name, |world, lane, by| {
            announce_any(world, lane, by, (Some(kind), name, 0), heard)
        });
        Ok(())
    }

    /// Like [`subscribe`](Self::subscribe) or [`unsubscribe`](Self::unsubscribe), for a
    /// [plain broadcast](crate::Registry::plain_broadcast) of one sender or of all.
    pub fn subscribe_named(
        &mut self,
        name: &str,
        sender: Option<ObjectId>,
        is_wanted: bool,
    ) -> Outcome {
        self.content().broadcast_named(name)?;
        self.change_subscription(Subscription::named(name, 0, sender), is_wanted);
        Ok(())
    }

    #[inline]
    fn send_any(&mut self, delay: Ticks, target: ObjectId, kind: KindId, message: &dyn Any) {
        let address = self.world().address(target, kind);
        if (delay == Ticks(0) && address.is_none()) || !self.lane.take_room() {
            return;
        }
        let (due, stamp) = (self.tick() + delay, self.stamp());
        match address.filter(|_| delay == Ticks(0)) {
            Some(address) => self.lane.mail.push_any(address, stamp, kind, message),
            None => {
                self.lane.later.push_any((due, Recipient::object(target)), stamp, kind, message)
            }
        }
    }
}

impl Spawning<'_, '_> {
    /// Like [`with`](Self::with). If it fails, the object is still made.
    pub fn with_given(mut self, message: Given<'_>) -> Outcome<Self> {
        let (kind, message) = self.cx.content().build(Category::Message, message)?;
        if self.cx.lane.take_room() {
            let stamp = self.request().stamp;
            self.cx.lane.first_messages.push_any((), stamp, kind, message.any());
            self.request().first_messages.end += 1;
        }
        Ok(self)
    }
}

/// What serial code in other languages sends. Orders go through [`Content::named_order`].
impl Simulation {
    /// Like [`send`](Self::send).
    pub fn send_given(&mut self, targets: &[ObjectId], message: Given<'_>) -> Outcome {
        let (kind, message) = self.content().build(Category::Message, message)?;
        let post = |sim: &mut Self| {
            targets.iter().for_each(|&id| sim.post_any(Recipient::object(id), kind, message.any()));
        };
        Ok(self.change(post)?)
    }

    /// Like [`defer`](Self::defer).
    pub fn defer_given(&mut self, delay: Ticks, effect: Given<'_>) -> Outcome {
        let (kind, effect) = self.content().build(Category::Effect, effect)?;
        Ok(self.change(|sim| {
            let (world, lane) = sim.serial();
            lane.defer_any(world, 0, delay, kind, effect.any());
        })?)
    }

    /// Like [`report`](Self::report).
    pub fn report_given(&mut self, subject: ObjectId, event: Given<'_>) -> Outcome {
        self.change(|sim| {
            let (world, lane) = sim.serial();
            lane.report_given(world, 0, subject, event)
        })?
    }

    /// Like [`announce`](Self::announce), for a [plain broadcast](crate::Registry::plain_broadcast).
    pub fn announce_given(&mut self, sender: ObjectId, event: Given<'_>) -> Outcome {
        let (kind, heard) = self.content().broadcast(event, sender)?;
        Ok(self.change(|sim| {
            let ((world, lane), name) = (sim.serial(), heard.event.0.of().name());
            announce_any(world, lane, 0, (Some(kind), name, 0), heard);
        })?)
    }

    /// Like [`record`](Self::record).
    pub fn record_named(&mut self, event: &str, on: bool) -> Outcome {
        let (kind, _) = self.content().kind_named(Category::Event, event)?;
        self.record_kind(kind, on);
        Ok(())
    }

    /// Like [`count`](Self::count).
    pub fn count_named(&self, event: &str) -> Outcome<u64> {
        Ok(self.count_kind(self.content().kind_named(Category::Event, event)?.0))
    }
}
