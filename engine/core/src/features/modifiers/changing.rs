//! Giving and taking modifiers, and what follows from that.

use std::collections::BTreeMap;
use std::sync::Arc;

use phalanx_ecs::{Phase, State};
use smallvec::SmallVec;

use super::stats::watch;
use super::{Modifiers, Stack, Stacks};
use crate::base::{
    Adjustment, Condition, Error, Flags, Health, Id, Modifier, ObjectId, Stat, Status, Team, Tick,
    Ticks, stat, status,
};
use crate::object::{Context, Dispatcher, Registry, Template, Visit};
use crate::sim::{
    ArgumentKind, BETWEEN_TICKS, Effect, Order, OrderArgument, OrderForm, Simulation,
};

/// What modifiers can make of the most health. Above 0, the share of it is never lost.
const HEALTH: (f32, f32) = (1e-3, 1e15);

/// One stack of a modifier, for [`Context::modify`] or [`Simulation::modify`]. It can also be sent
/// as a message. As an order, it is for scripts and tests.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Modify {
    /// The modifier.
    pub modifier: Id<Modifier>,
    /// How long it lasts, in place of the modifier's own duration.
    pub lasts: Option<Ticks>,
    /// The object that gives it.
    pub source: Option<ObjectId>,
    /// That object's team.
    pub team: Team,
    /// How much of the modifier's effect it has.
    pub strength: f32,
}

impl Modify {
    /// A stack from nobody, for the modifier's own duration.
    pub const fn new(modifier: Id<Modifier>) -> Self {
        Self { modifier, lasts: None, source: None, team: Team::NEUTRAL, strength: 1.0 }
    }

    /// Sets how long it lasts.
    pub const fn lasting(self, lasts: Ticks) -> Self {
        Self { lasts: Some(lasts), ..self }
    }

    /// Has it last until it is taken away, whatever the modifier's duration.
    pub const fn for_good(self) -> Self {
        self.lasting(Ticks(u32::MAX))
    }

    /// Scales its effect. With a strength of 0.5, a factor of 3 is one of 2, and 10 adds 5.
    pub const fn with_strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    /// Sets who gives it.
    pub const fn by(self, source: Option<ObjectId>, team: Team) -> Self {
        Self { source, team, ..self }
    }
}

impl From<Id<Modifier>> for Modify {
    fn from(modifier: Id<Modifier>) -> Self {
        Self::new(modifier)
    }
}

impl Order for Modify {
    const FOR_PLAYERS: bool = false;
    const AS_MESSAGE: bool = true;
    const FORMS: &[OrderForm] = &[OrderForm::new(
        "Modify",
        &[
            OrderArgument::new("modifier").kind(ArgumentKind::Keyword),
            OrderArgument::new("ticks").field("lasts"),
        ],
    )
    .fixed(&[("team", "0"), ("strength", "1.0")])];
}

struct Modifying;

impl Dispatcher for Modifying {
    type Message = Modify;
    const INSTEAD: &'static str = "call `Setup::wake_on_modifier`";

    fn new(_: &Template) -> Option<Self> {
        Some(Self)
    }

    fn dispatch(&self, &stack: &Modify, object: &mut Visit<'_>) {
        // Walls stop what is shot at an object, as they do a hit.
        if stack.source.is_none() || !object.status().has(status::ENCLOSED) {
            object.cx.defer(ModifierChange::Add(object.cx.id(), stack));
        }
    }
}

#[derive(State, Clone, Copy)]
enum ModifierChange {
    Add(ObjectId, Modify),
    Clear(ObjectId, Id<Modifier>),
}

impl Effect for ModifierChange {
    fn apply(&self, simulation: &mut Simulation) {
        match *self {
            Self::Add(id, stack) => simulation.add_stack(id, stack),
            Self::Clear(id, modifier) => simulation.drop_stacks(id, |it| it.modifier == modifier),
        }
    }
}

impl Context<'_> {
    /// Gives any living object a stack of a modifier, after this tick's messages. Unless it names a
    /// source, that is this object.
    pub fn modify(&mut self, target: ObjectId, stack: impl Into<Modify>) {
        let stack = stack.into();
        let own = stack.source.is_none().then(|| stack.by(Some(self.id()), self.team()));
        self.defer(ModifierChange::Add(target, own.unwrap_or(stack)));
    }

    /// Takes all stacks of a modifier from any object, after this tick's messages.
    pub fn unmodify(&mut self, target: ObjectId, modifier: Id<Modifier>) {
        self.defer(ModifierChange::Clear(target, modifier));
    }
}

impl Simulation {
    /// Gives a living object a stack of a modifier.
    pub fn modify(&mut self, id: ObjectId, stack: impl Into<Modify>) -> Result<(), Error> {
        self.change(|sim| sim.add_stack(id, stack.into()))
    }

    /// Takes all stacks of a modifier from an object.
    pub fn unmodify(&mut self, id: ObjectId, modifier: Id<Modifier>) -> Result<(), Error> {
        self.change(|sim| sim.drop_stacks(id, |stack| stack.modifier == modifier))
    }

    /// For a [migration](Registry::migration): notes that an object has a modifier for good, which
    /// its health already allows for. No module is woken.
    pub fn assume_modifier(&mut self, id: ObjectId, modifier: Id<Modifier>) {
        if self.template_of(id).is_some()
            && !self.stats(id).has(modifier)
            && let Ok(Modifiers { stacks, unchanged, .. }) = self.modules.request()
        {
            **unchanged = Flags::new();
            let stack = Stack {
                modifier,
                ends: Tick::NEVER,
                source: None,
                team: Team::NEUTRAL,
                strength: 1.0,
            };
            stacks.get_or_insert_with(id, Stacks::default).0.push(stack);
            self.mark_modified(id);
        }
    }

    fn add_stack(
        &mut self,
        id: ObjectId,
        Modify { modifier, lasts, source, team, strength }: Modify,
    ) {
        let is_alive = self.get::<Flags<Status>>(id).is_some_and(|it| !it.has(status::DEAD));
        let Some(definition) = self.scene.content.definition(modifier) else { return };
        let lasts = lasts.or(definition.duration).unwrap_or(Ticks(u32::MAX));
        if !is_alive || lasts == Ticks(0) || !strength.is_finite() {
            return;
        }
        let (room, before) =
            (definition.max_stacks.max(1) as usize, self.health_adjustment(id, definition));
        // Whenever it is given, it counts in as many sweeps as it has ticks.
        let is_early = self.scene.pass >= BETWEEN_TICKS || self.phase == Some(Phase::PreAsync);
        let ends = match self.scene.tick + lasts {
            Tick::NEVER => Tick::NEVER,
            Tick(ends) => Tick(ends - u32::from(is_early)),
        };
        let Ok(Modifiers { stacks, endings, unchanged, .. }) = self.modules.request() else {
            return;
        };
        definition.stats().for_each(|stat| unchanged.remove(stat));
        if let Some(endings) = endings.as_mut().filter(|_| ends != Tick::NEVER) {
            endings.entry(ends).or_default().push(id);
        }
        let (Stacks(stacks), new) = (
            stacks.get_or_insert_with(id, Stacks::default),
            Stack { modifier, ends, source, team, strength: strength.clamp(-1e6, 1e6) },
        );
        if stacks.iter().filter(|stack| stack.modifier == modifier).count() < room {
            stacks.push(new);
            return self.follow_change(id, modifier, before);
        }
        let alike = stacks.iter_mut().filter(|stack| stack.modifier == modifier);
        if let Some(first) = alike.min_by_key(|stack| stack.ends).filter(|it| it.ends <= ends)
            && std::mem::replace(first, new).strength != new.strength
        {
            self.follow_change(id, modifier, before);
        }
    }

    pub(crate) fn drop_stacks(&mut self, id: ObjectId, is_over: impl Fn(&Stack) -> bool) {
        while let Some(stack) = self.stats(id).stacks().iter().find(|stack| is_over(stack)) {
            let modifier = stack.modifier;
            let definition = self.content().definition(modifier);
            let before = definition.and_then(|definition| self.health_adjustment(id, definition));
            let Some(Modifiers { stacks, .. }) = self.modules.get_mut() else { return };
            let Some(Stacks(own)) = stacks.get_mut(id) else { return };
            own.retain(|stack| !(stack.modifier == modifier && is_over(stack)));
            if own.is_empty() {
                stacks.remove(id);
            }
            self.follow_change(id, modifier, before);
        }
    }

    pub(super) fn end_due_stacks(&mut self) {
        let (now, content) = (self.scene.tick, &self.scene.content);
        let Some(Modifiers { stacks, endings, unchanged, .. }) = self.modules.get_mut() else {
            return;
        };
        let endings = endings.get_or_insert_with(|| {
            let mut endings = BTreeMap::<_, Vec<_>>::new();
            **unchanged = (0..content.names::<Stat>().len() as u32).map(Id::from_index).collect();
            for (id, Stacks(own)) in stacks.iter() {
                let modifiers = own.iter().filter_map(|stack| content.definition(stack.modifier));
                modifiers.flat_map(Modifier::stats).for_each(|stat| unchanged.remove(stat));
                let timed = own.iter().filter(|stack| stack.ends != Tick::NEVER);
                timed.for_each(|stack| endings.entry(stack.ends).or_default().push(id));
            }
            endings
        });
        let mut due = Vec::new();
        while let Some(first) = endings.first_entry().filter(|first| *first.key() <= now) {
            due.append(&mut first.remove());
        }
        // No object's change affects another's, so their order does not matter.
        self.timed("modifiers", |sim| {
            due.into_iter().for_each(|id| sim.drop_stacks(id, |stack| stack.ends <= now));
        });
    }

    /// Brings a new template's health and looks into line with the modifiers that an object has.
    pub(super) fn refit_modifiers(&mut self, id: ObjectId) {
        let modifiers: SmallVec<[_; 4]> =
            self.stats(id).stacks().iter().map(|it| it.modifier).collect();
        if let Some(Modifiers { health, .. }) =
            self.modules.get_mut().filter(|_| !modifiers.is_empty())
        {
            health.remove(&id);
            self.fit_health(id, Adjustment::NONE);
            modifiers.into_iter().for_each(|modifier| self.follow_change(id, modifier, None));
        }
    }

    /// What an object's modifiers do to its health, if this one has a part in that.
    fn health_adjustment(&self, id: ObjectId, modifier: &Modifier) -> Option<Adjustment> {
        let matters = modifier.stats().any(|each| each == stat::MAX_HEALTH);
        matters.then(|| self.stats(id).adjustment(stat::MAX_HEALTH))
    }

    /// An object has gained or lost stacks of a modifier.
    fn follow_change(&mut self, id: ObjectId, modifier: Id<Modifier>, health: Option<Adjustment>) {
        self.mark_modified(id);
        health.into_iter().for_each(|before| self.fit_health(id, before));
        let content = Arc::clone(self.content());
        let Some(definition) = content.definition(modifier) else { return };
        if !definition.condition.is_empty() {
            let held =
                self.stats(id).stacks().iter().filter_map(|it| content.definition(it.modifier));
            let shown: Flags<Condition> = held.flat_map(|each| each.condition.iter()).collect();
            if let Some(looks) = self.get_mut::<Flags<Condition>>(id) {
                definition.condition.iter().for_each(|each| looks.set(each, shown.has(each)));
            }
        }
        self.wake(id, |it| {
            it == watch(modifier) || definition.stats().any(|stat| it == watch(stat))
        });
    }

    fn mark_modified(&mut self, id: ObjectId) {
        let is_modified = !self.stats(id).stacks().is_empty();
        if self.get::<Flags<Status>>(id).is_some_and(|it| it.has(status::MODIFIED) != is_modified) {
            self.get_mut::<Flags<Status>>(id)
                .into_iter()
                .for_each(|it| it.set(status::MODIFIED, is_modified));
        }
    }

    /// `before` is the adjustment that its present maximum allows for.
    fn fit_health(&mut self, id: ObjectId, before: Adjustment) {
        let Some(&old) = self.get::<Health>(id).filter(|health| health.max > 0.0) else { return };
        let now = self.stats(id).adjustment(stat::MAX_HEALTH);
        let Some(Modifiers { health, .. }) = self.modules.get_mut() else { return };
        let base = match health.remove(&id) {
            Some([base, max]) if max == old.max || before.factor() == 0.0 => base,
            // Something else has changed the maximum since, such as an upgrade.
            _ => old.max / before.factor().max(f32::EPSILON) - before.added(),
        };
        let max = now.apply(base).max(HEALTH.0).min(HEALTH.1);
        health.extend((now != Adjustment::NONE).then_some((id, [base, max])));
        self.get_mut(id).into_iter().for_each(|health| *health = old.with_max(max));
    }
}

pub(super) fn register(registry: &mut Registry) {
    registry.order::<Modify>().effect::<ModifierChange>().dispatcher::<Modifying>("modify");
}
