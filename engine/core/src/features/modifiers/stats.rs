//! Reading an object's modifiers.

use std::any::TypeId;

use phalanx_ecs::State;
use phalanx_ecs::state::{ReadError, Shape, Sink, Source};
use smallvec::SmallVec;

use super::Modifiers;
use crate::base::{Adjustment, Flags, Id, Modifier, ObjectId, Stat, Status, Team, Tick, status};
use crate::object::{Content, Context, Setup, View, Watch};
use crate::sim::Simulation;

/// One application of a modifier to an object.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stack {
    /// The modifier.
    pub modifier: Id<Modifier>,
    /// The last tick in which it counts, or [`Tick::NEVER`].
    pub ends: Tick,
    /// The object that gave it or last renewed it, which may be gone.
    pub source: Option<ObjectId>,
    /// That object's team.
    pub team: Team,
    /// Its [strength](crate::Modify::with_strength).
    pub strength: f32,
}

/// Most objects that have any have one, which then takes no second look-up.
#[derive(Clone, Default)]
pub(super) struct Stacks(pub(super) SmallVec<[Stack; 1]>);

impl State for Stacks {
    const NAME: &'static str = "Stacks";

    fn shape() -> Shape {
        <Vec<Stack>>::shape()
    }

    fn write(&self, sink: &mut impl Sink) {
        sink.list(self.0.iter(), State::write);
    }

    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        <Vec<Stack>>::read(source).map(|stacks| Self(stacks.into_iter().collect()))
    }
}

/// An object's modifiers, and the stats that follow from them.
#[derive(Clone, Copy)]
pub struct Stats<'a> {
    content: &'a Content,
    stacks: &'a [Stack],
}

impl<'a> Stats<'a> {
    /// Those of an object with no modifier.
    #[inline]
    pub fn none(content: &'a Content) -> Self {
        Self { content, stacks: &[] }
    }

    /// A stat, given what it would be without modifiers.
    #[inline]
    pub fn get(self, stat: Id<Stat>, base: f32) -> f32 {
        if self.stacks.is_empty() { base } else { self.adjustment(stat).apply(base) }
    }

    /// What the modifiers do to a stat.
    #[inline]
    pub fn adjustment(self, stat: Id<Stat>) -> Adjustment {
        let mut adjustment = Adjustment::NONE;
        for stack in self.stacks {
            if let Some(modifier) = self.content.definition(stack.modifier) {
                modifier.adjust_by(stat, stack.strength, &mut adjustment);
            }
        }
        adjustment
    }

    /// All stacks, oldest first.
    #[inline]
    pub fn stacks(self) -> &'a [Stack] {
        self.stacks
    }

    /// Whether there is a stack of a modifier.
    #[inline]
    pub fn has(self, modifier: Id<Modifier>) -> bool {
        self.stacks.iter().any(|stack| stack.modifier == modifier)
    }

    /// How many stacks of a modifier there are.
    pub fn count(self, modifier: Id<Modifier>) -> usize {
        self.stacks.iter().filter(|stack| stack.modifier == modifier).count()
    }

    /// The templates and definitions.
    #[inline]
    pub fn content(self) -> &'a Content {
        self.content
    }
}

impl<'a> View<'a> {
    /// A hint for speed: it is `false` only if no object has a modifier that changes a stat.
    #[inline]
    pub fn may_be_modified(self, stat: Id<Stat>) -> bool {
        self.module::<Modifiers>().is_some_and(|all| !all.unchanged.has(stat))
    }

    /// The modifiers of any object. They change only between passes, when effects are applied.
    #[inline]
    pub fn stats(self, id: ObjectId) -> Stats<'a> {
        let stacks = self.module::<Modifiers>().and_then(|all| all.stacks.get(id));
        Stats { content: self.content(), stacks: stacks.map_or(&[], |stacks| &stacks.0) }
    }
}

impl<'a> Context<'a> {
    /// This object's modifiers.
    #[inline]
    pub fn stats(&self) -> Stats<'a> {
        self.world().stats(self.id())
    }

    /// Like [`stats`](Self::stats), for a hook that has the object's statuses at hand. An object
    /// with no modifier then costs no look-up.
    #[inline]
    pub fn quick_stats(&self, own: &Flags<Status>) -> Stats<'a> {
        if own.has(status::MODIFIED) { self.stats() } else { Stats::none(self.content()) }
    }
}

impl Simulation {
    /// An object's modifiers.
    pub fn stats(&self, id: ObjectId) -> Stats<'_> {
        self.last_view().stats(id)
    }

    /// The objects that have modifiers, in id order.
    pub fn modified(&self) -> impl Iterator<Item = (ObjectId, Stats<'_>)> {
        let all = self.modules.get::<Modifiers>().into_iter().flat_map(|all| all.stacks.iter());
        all.map(|(id, stacks)| (id, Stats { content: self.content(), stacks: &stacks.0 }))
    }
}

impl Content {
    /// Whether any modifier changes a stat. If none does, nothing need look.
    pub fn can_modify(&self, stat: Id<Stat>) -> bool {
        self.definitions.all::<Modifier>().iter().any(|each| each.stats().any(|it| it == stat))
    }
}

pub(super) fn watch<N: 'static>(id: Id<N>) -> Watch {
    (TypeId::of::<Id<N>>(), id.index())
}

impl Setup<'_> {
    /// Has the module being installed woken when its object gains or loses a stack that changes a
    /// stat. It tells whether any modifier does, since otherwise the module need never look.
    pub fn wake_on_stat(&mut self, stat: Id<Stat>) -> bool {
        self.watching.push(watch(stat));
        self.definitions::<Modifier>().iter().any(|each| each.stats().any(|it| it == stat))
    }

    /// Has the module being installed woken when its object gains or loses a stack of a modifier.
    pub fn wake_on_modifier(&mut self, modifier: Id<Modifier>) {
        self.watching.push(watch(modifier));
    }
}
