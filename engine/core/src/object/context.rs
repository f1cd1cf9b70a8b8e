//! What a hook can do beyond its own row.

use std::any::{Any, TypeId};

use phalanx_ecs::{ChunkMut, State};

use crate::base::math::Vec3;

use super::{
    Content, Event, Lane, OrderTicket, Played, Request, Sleep, Spawning, Template, TemplateId, View,
};
use crate::base::math::Vec2;
use crate::base::{Cue, Id, ObjectId, Part, Random, Team, Tick, Ticks};
use crate::mail::{KindId, Recipient, Stamp};

/// The object that a hook runs on, the frozen world, and the ways to affect it.
///
/// Messages arrive later in the same tick. Each target gets them ordered by round, then by
/// sender's id, then as they were sent.
///
/// ```
/// use phalanx_core::prelude::*;
///
/// /// Leaves a copy of its object a step away, and goes.
/// struct Seed;
/// # impl Module for Seed {
/// #     type State = ();
/// #     type Own<'a> = &'a Position;
/// # }
///
/// impl Update for Seed {
///     fn update(&self, _: &mut (), at: &Position, cx: &mut Context) -> Sleep {
///         let step = cx.random().direction().extend(0.0);
///         cx.spawn(cx.template().id(), at.0 + step);
///         cx.remove();
///         Sleep::Forever
///     }
/// }
/// ```
pub struct Context<'a> {
    world: View<'a>,
    template: &'a Template,
    ids: &'a [ObjectId],
    /// How many objects its template has.
    alike: usize,
    pub(crate) lane: &'a mut Lane,
    row: usize,
    team: Team,
    pub(crate) slot: u16,
    /// Tells apart the hooks that one module runs for one object within a pass.
    pub(crate) visit: u32,
    draws: u32,
    pub(crate) group: u32,
    /// How many deliveries the object's announcements have caused in this pass.
    pub(crate) announced: u32,
    pub(crate) formation_slot: Option<FormationSlot>,
    /// The order that hooks are being asked to take.
    pub(crate) obeying: Option<OrderTicket>,
    /// Where that order comes from.
    pub(crate) source: OrderSource,
}

impl<'a> Context<'a> {
    #[inline]
    pub(crate) fn new(
        world: View<'a>,
        template: &'a Template,
        chunk: &ChunkMut<'a>,
        lane: &'a mut Lane,
    ) -> Self {
        let team = Team::NEUTRAL;
        Self {
            world,
            template,
            ids: chunk.entities(),
            alike: chunk.table_len(),
            lane,
            row: 0,
            team,
            slot: 0,
            visit: 0,
            draws: 0,
            group: 1,
            announced: 0,
            formation_slot: None,
            obeying: None,
            source: OrderSource::Hook,
        }
    }

    #[inline]
    pub(crate) fn enter(&mut self, row: usize, team: Team) {
        (self.row, self.team, self.draws, self.announced) = (row, team, 0, 0);
    }

    /// The object's row in its chunk, for [`OwnRows`](crate::hosted::OwnRows).
    #[inline]
    pub fn row(&self) -> usize {
        self.row
    }

    #[inline]
    pub(crate) fn stamp(&mut self) -> Stamp {
        self.lane.stamp(self.world.pass(), self.id().index())
    }

    /// The object.
    #[inline]
    pub fn id(&self) -> ObjectId {
        self.ids[self.row]
    }

    /// Its team.
    #[inline]
    pub fn team(&self) -> Team {
        self.team
    }

    /// Its template.
    #[inline]
    pub fn template(&self) -> &'a Template {
        self.template
    }

    /// The tick being run.
    #[inline]
    pub fn tick(&self) -> Tick {
        self.world.tick()
    }

    /// The world as it was when the tick began. It does not borrow the context.
    #[inline]
    pub fn world(&self) -> View<'a> {
        self.world
    }

    /// The templates and definitions.
    #[inline]
    pub fn content(&self) -> &'a Content {
        self.world.content()
    }

    /// A fresh random stream, keyed by the seed, tick, object, module, hook and call.
    #[inline]
    pub fn random(&mut self) -> Random {
        self.draws += 1;
        let module = self.template.slots.get(usize::from(self.slot)).map_or(0, |slot| slot.key);
        let call = u64::from(self.visit) << 32 | u64::from(self.draws);
        Random::keyed(&[self.world.pass_key(), self.id().to_bits(), module, call])
    }

    /// How long to put off the first turn of work that recurs with a period, so that the objects of
    /// a template share the ticks out by id. While there are fewer than 16, it is no time at all.
    pub fn stagger(&self, period: Ticks) -> Ticks {
        let spread = (self.alike / 8).min(period.0 as usize).max(1);
        Ticks(Random::keyed(&[self.id().index().into()]).below(spread as u64) as u32)
    }

    /// Space to work in, kept by the worker from call to call. What is left in it must not matter.
    pub fn scratch<T: Default + Send + 'static>(&mut self) -> &mut T {
        let key = TypeId::of::<T>();
        if self.lane.scratch.get_mut().get(key).is_none() {
            self.lane.scratch.get_mut().insert(key, Box::<T>::default());
        }
        let scratch =
            self.lane.scratch.get_mut().get_mut(key).map(|boxed| &mut **boxed as &mut dyn Any);
        scratch.and_then(|any| any.downcast_mut()).expect("just inserted")
    }

    /// Sends a message to an object. It is dropped if the object is gone or does not hear it.
    /// A type that no class at all hears [stops the simulation](crate::Error::NeverHeard).
    #[inline]
    pub fn send<M: State>(&mut self, target: ObjectId, message: M) {
        let Some(kind) = self.message_kind::<M>() else { return };
        if let Some(address) = self.world.address(target, kind)
            && self.lane.take_room()
        {
            let stamp = self.stamp();
            self.lane.mail.push(address, stamp, kind, message);
        }
    }

    /// Like [`send`](Self::send), but it arrives at the start of a later tick.
    pub fn send_after<M: State>(&mut self, delay: Ticks, target: ObjectId, message: M) {
        if delay == Ticks(0) {
            self.send(target, message);
        } else if let Some(kind) = self.message_kind::<M>()
            && self.lane.take_room()
        {
            let (due, stamp) = (self.tick() + delay, self.stamp());
            self.lane.later.push((due, Recipient::object(target)), stamp, kind, message);
        }
    }

    /// Asks for a new object on this one's team. It exists by the end of the tick.
    pub fn spawn(&mut self, template: TemplateId, at: Vec3) -> Spawning<'_, 'a> {
        Spawning::begin(self, template, at)
    }

    /// Removes this object at the end of the tick, without a death. It hears nothing more.
    #[inline]
    pub fn remove(&mut self) {
        self.request(Request::Remove);
    }

    /// Sets when this module next updates. Within an update, what that returns counts instead.
    #[inline]
    pub fn sleep(&mut self, sleep: Sleep) {
        self.request(Request::Sleep(self.slot, sleep.ends(self.tick())));
    }

    /// Wakes this object's modules that [watch](crate::Setup::wake_on) a part. Those of a later
    /// stage still update in this sweep.
    #[inline]
    pub fn signal<P: Part>(&mut self) {
        self.wake_watchers(|(part, _)| part == TypeId::of::<P>());
    }

    #[inline]
    pub(crate) fn wake_watchers(&mut self, is_watched: impl Fn(super::Watch) -> bool) {
        for &(watch, slot) in &self.template.watchers {
            if is_watched(watch) {
                self.request(Request::Wake(slot));
            }
        }
    }

    /// How many objects were given the order being obeyed.
    pub fn order_group(&self) -> u32 {
        self.group
    }

    /// Where the order being obeyed comes from.
    pub fn order_source(&self) -> OrderSource {
        self.source
    }

    /// This object's place in the formation, if the order was [arranged](crate::Order::arrange).
    pub fn formation_slot(&self) -> Option<FormationSlot> {
        self.formation_slot
    }

    /// Ends the order that was [begun](crate::Reply::Begun), so that a queued one can start.
    pub fn finish_order(&mut self) {
        self.request(Request::FinishOrder);
    }

    /// Like [`finish_order`](Self::finish_order), but the order ends as a failure.
    pub fn fail_order(&mut self, reason: &str) {
        self.note_failure(reason);
        self.finish_order();
    }

    /// Reports that an order which this object had taken cannot be carried out after all. If it has
    /// begun one, that counts as failed, and queued ones start once it is [finished](Self::finish_order).
    pub fn refuse(&mut self, reason: &str) {
        let content = self.content();
        self.report_with(|| content.refused(reason));
        self.note_failure(reason);
    }

    fn note_failure(&mut self, reason: &str) {
        self.request(Request::FailOrder(self.lane.failures.len() as u32));
        self.lane.failures.push(self.world.content().code_of(reason));
    }

    /// Reports an event whose subject is this object.
    #[inline]
    pub fn report<E: Event>(&mut self, event: E) {
        self.report_with(|| event);
    }

    /// Reports a cue for the view to play, if there is one.
    #[inline]
    pub fn play(&mut self, cue: Option<Id<Cue>>) {
        if let Some(cue) = cue {
            self.report(Played { cue });
        }
    }

    /// Only builds the event if it is being recorded.
    #[inline]
    pub(crate) fn report_with<E: Event>(&mut self, event: impl FnOnce() -> E) {
        let id = self.id();
        self.lane.report(self.world, id.index(), id, event);
    }

    /// The kind of a message that is being sent. Having none is a fault.
    #[inline]
    pub(crate) fn message_kind<M: State>(&mut self) -> Option<KindId> {
        let kind = self.content().message_kind::<M>();
        if kind.is_none() {
            self.refuse_message(TypeId::of::<M>(), M::NAME);
        }
        kind
    }

    #[cold]
    fn refuse_message(&mut self, id: TypeId, name: &'static str) {
        let slot = self.template.slots.get(usize::from(self.slot));
        let sender = format!("the class {}", slot.map_or("", |slot| &slot.class));
        self.lane.fail(self.id().index(), self.content().never_heard(sender, id, name));
    }

    #[inline]
    fn request(&mut self, request: Request) {
        self.lane.requests.push((self.row as u8, request));
    }
}

/// Who has given an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OrderSource {
    /// The object's owner.
    Player,
    /// A scenario, or other serial code.
    Script {
        /// Whether it has waited its turn.
        queued: bool,
    },
    /// A module of this object or of another.
    Hook,
}

/// One object's place and pace in an order to a group.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct FormationSlot {
    /// Where it is to stand.
    pub place: Vec2,
    /// The distance to cover in a tick, so as to stay with the others.
    pub pace: f32,
    /// How far the group's places reach from their centre.
    pub spread: f32,
}

/// The context of an [`UpdateChunk`](crate::UpdateChunk) kernel.
pub struct ChunkContext<'c, 'a> {
    cx: &'c mut Context<'a>,
    teams: &'c [Team],
    /// For each row, how often it has been entered, so that its random numbers do not repeat.
    visits: [u8; phalanx_ecs::CHUNK_ROWS],
}

impl<'c, 'a> ChunkContext<'c, 'a> {
    pub(crate) fn new(cx: &'c mut Context<'a>, teams: &'c [Team]) -> Self {
        Self { cx, teams, visits: [0; _] }
    }

    /// The object in each row.
    #[inline]
    pub fn ids(&self) -> &'a [ObjectId] {
        self.cx.ids
    }

    /// The world as it was when the tick began.
    #[inline]
    pub fn world(&self) -> View<'a> {
        self.cx.world
    }

    /// The context of the row that was entered last, for what does not depend on the row.
    #[inline]
    pub fn any_row(&self) -> &Context<'a> {
        self.cx
    }

    /// Like [`row`](Self::row), but a row that is entered again goes on as it was left, as in an
    /// [`Update`](crate::Update). `draws` keeps its count of random streams, and starts at 0.
    #[inline]
    pub fn resume<R>(
        &mut self,
        row: usize,
        draws: &mut u32,
        work: impl FnOnce(&mut Context<'a>) -> R,
    ) -> R {
        self.cx.enter(row, self.teams[row]);
        self.cx.draws = *draws;
        let outcome = work(self.cx);
        *draws = self.cx.draws;
        outcome
    }

    /// The context of one row, to send, spawn or draw random numbers as that object.
    ///
    /// # Panics
    /// If there is no such row, as indexing the slices would.
    #[inline]
    pub fn row(&mut self, row: usize) -> &mut Context<'a> {
        self.cx.enter(row, self.teams[row]);
        self.cx.visit = self.visits[row].into();
        self.visits[row] = self.visits[row].wrapping_add(1);
        self.cx
    }
}
