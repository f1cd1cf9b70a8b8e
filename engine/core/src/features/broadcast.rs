//! Events that objects announce, and that modules subscribe to.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};

use phalanx_ecs::state::{ReadError, Shape, Sink, Source, hash_name, mix};
use phalanx_ecs::{EntityMap, Host, State, WorldModule};
use smallvec::SmallVec;

use crate::base::{Error, ObjectId};
use crate::mail::{Address, Envelope, KindId};
use crate::object::{Class, Context, Dropped, Lane, Registry, Setup, View};
use crate::sim::{Effect, Registered, Simulation};

/// How many deliveries one object's announcements may cause in one round of messages. Without it,
/// a loop that answers each event with two would double in every round.
const DELIVERIES: u32 = 1024;

/// A type of event that modules can [subscribe](Context::subscribe) to. They hear it as [`Heard`].
pub trait Broadcast: State {
    /// Divides the events of one type, so that a subscriber gets only those that it wants.
    fn channel(&self) -> u64 {
        0
    }
}

/// An event as it arrives. List it: `class!(Guard, hears Heard<Alarm>)`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heard<E> {
    /// Who announced it. That object may be gone by now.
    pub sender: ObjectId,
    /// The event.
    pub event: E,
}

impl<E: Broadcast> State for Heard<E> {
    const NAME: &'static str = E::NAME;

    fn shape() -> Shape {
        <(ObjectId, E)>::shape()
    }

    fn write(&self, sink: &mut impl Sink) {
        self.sender.write(sink);
        self.event.write(sink);
    }

    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        State::read(source).map(|(sender, event)| Self { sender, event })
    }
}

/// Which events a module wants.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Subscription {
    topic: u64,
    sender: Option<ObjectId>,
}

impl Subscription {
    /// The events of a type, whoever announces them.
    pub fn to<E: Broadcast>() -> Self {
        Self::on_channel::<E>(0, None)
    }

    /// The events of a type that one object announces.
    pub fn to_sender<E: Broadcast>(sender: ObjectId) -> Self {
        Self::on_channel::<E>(0, Some(sender))
    }

    /// The events on one [channel](Broadcast::channel), from one sender or else from all.
    pub fn on_channel<E: Broadcast>(channel: u64, sender: Option<ObjectId>) -> Self {
        Self::named(E::NAME, channel, sender)
    }

    pub(crate) fn named(name: &str, channel: u64, sender: Option<ObjectId>) -> Self {
        Self { topic: hash_name(name) ^ mix(channel), sender }
    }
}

/// An object, and the key of one of its modules.
type Listener = (ObjectId, u64);
type Audiences = BTreeMap<u64, BTreeSet<Listener>>;

/// Who listens to what. It exists from the first subscription on.
#[derive(State, Clone, Default)]
pub(crate) struct Subscriptions {
    to_all: Audiences,
    to_sender: EntityMap<Audiences>,
    /// The same subscriptions by subscriber, so that they can be ended when it is removed.
    held: EntityMap<BTreeSet<(Subscription, u64)>>,
}

impl WorldModule<Simulation> for Subscriptions {}

impl Subscriptions {
    /// Ends the subscriptions that an object holds, and those to it.
    pub(crate) fn forget(&mut self, id: ObjectId) {
        for (subscription, module) in self.held.remove(id).into_iter().flatten() {
            self.end(subscription, (id, module));
        }
        for (topic, audience) in self.to_sender.remove(id).into_iter().flatten() {
            for listener in audience {
                self.end(Subscription { topic, sender: Some(id) }, listener);
            }
        }
    }

    fn begin(&mut self, subscription: Subscription, listener @ (id, module): Listener) {
        let audiences = match subscription.sender {
            Some(sender) => self.to_sender.get_or_insert_with(sender, BTreeMap::new),
            None => &mut self.to_all,
        };
        audiences.entry(subscription.topic).or_default().insert(listener);
        self.held.get_or_insert_with(id, BTreeSet::new).insert((subscription, module));
    }

    fn end(&mut self, subscription: Subscription, listener @ (id, module): Listener) {
        let audiences = match subscription.sender {
            Some(sender) => self.to_sender.get_mut(sender),
            None => Some(&mut self.to_all),
        };
        if let Some(audiences) = audiences
            && let Some(audience) = audiences.get_mut(&subscription.topic)
            && audience.remove(&listener)
            && audience.is_empty()
        {
            audiences.remove(&subscription.topic);
        }
        if let Some(held) = self.held.get_mut(id) {
            held.remove(&(subscription, module));
        }
    }

    /// Each listener once, though it may have subscribed in both ways.
    fn audience(&self, sender: ObjectId, topic: u64) -> impl Iterator<Item = &Listener> + Clone {
        static NOBODY: BTreeSet<Listener> = BTreeSet::new();
        let particular = self.to_sender.get(sender).and_then(|audiences| audiences.get(&topic));
        particular.unwrap_or(&NOBODY).union(self.to_all.get(&topic).unwrap_or(&NOBODY))
    }
}

#[derive(State, Clone)]
struct Subscribe {
    subscription: Subscription,
    listener: Listener,
    is_wanted: bool,
}

impl Effect for Subscribe {
    fn apply(&self, simulation: &mut Simulation) {
        let &Self { subscription, listener, is_wanted } = self;
        let mut parties = subscription.sender.into_iter().chain([listener.0]);
        if parties.all(|id| simulation.template_of(id).is_some())
            && let Ok(all) = simulation.modules_mut().request::<Subscriptions>()
        {
            if is_wanted {
                all.begin(subscription, listener)
            } else {
                all.end(subscription, listener)
            }
        }
    }
}

pub(super) fn register(registry: &mut Registry) {
    registry.effect::<Subscribe>().world_module::<Subscriptions>();
    registry.extensions.entry::<Registered>().before_removal.push(|simulation, ids| {
        if let Some(subscriptions) = simulation.modules.get_mut::<Subscriptions>() {
            ids.sort_unstable();
            ids.iter().for_each(|&id| subscriptions.forget(id));
        }
    });
}

impl Setup<'_> {
    /// Has the module being installed hear the events of a type that its own object
    /// [announces](crate::Context::announce), on every channel and from its creation on.
    pub fn hear_own<E: Broadcast>(&mut self) {
        self.watching.push((TypeId::of::<Heard<E>>(), 0));
    }
}

impl Simulation {
    /// Sends an event to its subscribers, as if an object had announced it.
    pub fn announce<E: Broadcast>(&mut self, sender: ObjectId, event: E) -> Result<(), Error> {
        self.change(|sim| {
            let (world, lane) = sim.serial();
            announce(world, lane, 0, Heard { sender, event });
        })
    }
}

/// Events between objects.
impl Context<'_> {
    /// Has this module hear some events, from this tick's post-async phase on. That ends when this
    /// object or the sender is removed.
    pub fn subscribe(&mut self, subscription: Subscription) {
        self.change_subscription(subscription, true);
    }

    /// Ends a subscription of this module, from this tick's post-async phase on.
    pub fn unsubscribe(&mut self, subscription: Subscription) {
        self.change_subscription(subscription, false);
    }

    /// Sends an event to its subscribers, in the order of any other message. It costs as much as
    /// sending to each of them, however many others subscribe to something else.
    ///
    /// Outside its updates, an object can cause 1,024 deliveries in a round of messages. What it
    /// announces after that is [`Dropped`] with a warning, so that no loop of events grows without
    /// end. A subscriber that cannot hear it [stops the simulation](Error::CannotHear).
    pub fn announce<E: Broadcast>(&mut self, event: E) {
        let heard = Heard { sender: self.id(), event };
        self.announce_with(E::NAME, |world, lane, by| announce(world, lane, by, heard));
    }

    pub(crate) fn announce_with(
        &mut self,
        name: &str,
        post: impl FnOnce(View<'_>, &mut Lane, u32) -> u32,
    ) {
        if self.announced >= DELIVERIES && self.visit > 0 {
            return self.report_with(|| Dropped { event: name.to_owned() });
        }
        let (world, sender) = (self.world(), self.id());
        self.announced = self.announced.saturating_add(post(world, self.lane, sender.index()));
    }

    pub(crate) fn change_subscription(&mut self, subscription: Subscription, is_wanted: bool) {
        if let Some(slot) = self.template().slots.get(usize::from(self.slot)) {
            self.defer(Subscribe { subscription, listener: (self.id(), slot.key), is_wanted });
        }
    }
}

/// Posts an event to all who want it, and tells how many they are.
pub(crate) fn announce<E: Broadcast>(
    world: View<'_>,
    lane: &mut Lane,
    stamped_by: u32,
    heard: Heard<E>,
) -> u32 {
    let (kind, channel) = (world.content().message_kind::<Heard<E>>(), heard.event.channel());
    announce_any(world, lane, stamped_by, (kind, E::NAME, channel), heard)
}

/// Like [`announce`], given the kind of the message, the event's name and its channel.
pub(crate) fn announce_any<E: Broadcast>(
    world: View<'_>,
    lane: &mut Lane,
    stamped_by: u32,
    (kind, name, channel): (Option<KindId>, &'static str, u64),
    heard: Heard<E>,
) -> u32 {
    let (sender, topic) = (heard.sender, Subscription::named(name, channel, None).topic);
    let watchers = world.template_of(sender).into_iter().flat_map(|template| &template.watchers);
    let siblings = watchers.filter(|((watched, _), _)| *watched == TypeId::of::<Heard<E>>());
    let siblings: SmallVec<[_; 8]> = siblings.map(|&(_, slot)| (sender, slot)).collect();
    let subscribers =
        world.module::<Subscriptions>().into_iter().flat_map(|all| all.audience(sender, topic));
    let subscribers = subscribers.filter_map(|&(id, key)| {
        let slot = world.template_of(id)?.slots.iter().position(|slot| slot.key == key)?;
        Some((id, slot as u16)).filter(|listener| !siblings.contains(listener))
    });
    let listeners = siblings.iter().copied().chain(subscribers);
    let deaf = listeners.clone().find_map(|(id, slot)| {
        let template = world.template_of(id)?;
        let hears = kind.is_some_and(|kind| template.dispatch.is_heard_by(kind, slot));
        (!hears).then(|| &*template.slots[usize::from(slot)].class)
    });
    // `hears E` for `hears Heard<E>`. No registry has both, since they share a name.
    let mistaken = || world.content().class_that_hears(world.content().message_kind::<E>()?);
    if let Some(class) = deaf.or_else(|| kind.map_or_else(mistaken, |_| None).map(Class::name)) {
        lane.fail(stamped_by, Error::CannotHear { class: class.to_owned(), event: name });
    }
    let Some(kind) = kind else { return 0 };
    let mut addresses = listeners
        .filter_map(|(id, slot)| Some(Address { slot, ..world.address(id, kind)? }))
        .peekable();
    if addresses.peek().is_none() {
        return 0;
    }
    // They all share one copy.
    let item = lane.mail.bins.push(kind, heard);
    let before = lane.mail.envelopes.len();
    for to in addresses {
        if !lane.take_room() {
            break;
        }
        let stamp = lane.stamp(world.pass(), stamped_by);
        lane.mail.envelopes.push(Envelope { to, stamp, kind, item });
    }
    (lane.mail.envelopes.len() - before) as u32
}
