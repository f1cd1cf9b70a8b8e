//! A module bound to the columns of one template, behind an interface that hides its type.

use std::any::{Any, TypeId};
use std::sync::Arc;

use phalanx_ecs::state::hash_name;
use phalanx_ecs::{Binding, ChunkMut, Column, Error, Layout, State};

use super::{ChunkContext, ClassBuilder, Context, Module, Schedule, Update, UpdateChunk};
use crate::{
    Charges, DamageType, DieFilter, Filter, Impact, Parts, PowerTerms, Reply, Setup, Team, Tick,
    Ticks, Trigger,
};

/// The tick at which an updating module is next due.
#[derive(State, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Wake(pub(crate) Tick);

/// What a hook responds to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    Create,
    Body,
    Damage,
    Die,
    Upgrade,
    Power,
    Collide { with_allies: bool },
    Message(TypeId),
}

/// What a hook returns.
pub(crate) enum Answer {
    Nothing,
    Impact(Impact),
    Reply(Reply),
}

pub(super) type Handler<M> = for<'a> fn(
    &M,
    &mut <M as Module>::State,
    <M as Module>::Own<'a>,
    &dyn Any,
    &mut Context<'_>,
) -> Answer;

pub(super) type Sweep<M> = fn(&Bound<M>, &mut ChunkMut<'_>, &[u8], &mut Context<'_>);

/// A module whose template is still being put together.
pub(crate) trait Staged: Send + Sync {
    fn params(&self) -> &dyn Any;
    /// Lets the module set its template up, adds its columns, and says what it needs of the engine.
    fn install(&mut self, key: &str, setup: &mut Setup<'_>) -> Needs;
    fn bind(self: Box<Self>, needs: &Needs, layout: &Layout) -> Result<Box<dyn Hooks>, Error>;
}

/// What the engine keeps for a module.
pub(crate) struct Needs {
    pub(crate) key: u64,
    state: Option<usize>,
    pub(crate) wake: Option<Column<Wake>>,
    pub(crate) schedule: Option<Schedule>,
    pub(crate) topics: Vec<Topic>,
    pub(crate) writes: Vec<TypeId>,
    pub(crate) damage: Filter<DamageType>,
    pub(crate) die: Option<(DieFilter, Option<u32>)>,
    /// The trigger, whether it starts active, and the column that says whether it has fired.
    pub(crate) upgrade: Option<(Trigger, bool, Column<bool>)>,
    pub(crate) power: Option<PowerTerms>,
}

pub(super) struct Unbound<M: Module> {
    pub(super) module: M,
    pub(super) class: Arc<ClassBuilder<M>>,
}

impl<M: Module> Staged for Unbound<M> {
    fn params(&self) -> &dyn Any {
        &self.module
    }

    fn install(&mut self, key: &str, setup: &mut Setup<'_>) -> Needs {
        self.module.install(setup);
        let mut writes = Vec::new();
        M::Own::declare(setup, true, &mut writes);

        let has_state = size_of::<M::State>() > 0;
        let state = has_state.then(|| setup.add_column(key, M::State::default()).index());
        setup.shapes.extend(state.zip(self.module.state_shape()));
        let schedule = self.class.update.map(|(schedule, _)| schedule);
        let wake = schedule.filter(|schedule| schedule.sleeps).map(|schedule| {
            let first = if schedule.starts_asleep { Tick::NEVER } else { Tick(0) };
            setup.add_column(&format!("{key}#wake"), Wake(first))
        });
        let upgrade = self.class.upgrade.map(|terms| {
            let (trigger, starts_active) = terms(&self.module);
            (trigger, starts_active, setup.add_column(&format!("{key}#fired"), false))
        });
        let topics = self.class.handlers.iter().map(|&(topic, _)| topic).collect();
        let damage = self.class.damage.map(|types| types(&self.module)).unwrap_or_default();
        let die = self.class.die.map(|terms| terms(&self.module));
        let power = self.class.power.map(|terms| *terms(&self.module));
        if power.is_some() {
            setup.set_part(Charges::default());
        }
        Needs {
            key: hash_name(key),
            state,
            wake,
            schedule,
            topics,
            writes,
            damage,
            die,
            upgrade,
            power,
        }
    }

    fn bind(self: Box<Self>, needs: &Needs, layout: &Layout) -> Result<Box<dyn Hooks>, Error> {
        let row = Binding::from(needs.state.map(Column::at)).and(Binding::new(layout)?)?;
        let timed = row.and(Binding::from(needs.wake))?;
        Ok(Box::new(Bound { module: self.module, class: self.class, row, timed }))
    }
}

/// A module of a finished template.
pub(crate) trait Hooks: Send + Sync {
    fn params(&self) -> &dyn Any;
    /// Updates the due rows of a chunk. This is the one dynamic call for a column and chunk.
    fn update(&self, chunk: &mut ChunkMut<'_>, due: &[u8], cx: &mut Context<'_>);
    /// Starts loading what its hooks use of some rows.
    fn prefetch(&self, chunk: &ChunkMut<'_>, rows: &[u8]);
    /// Calls the hook at that position in [`Needs::topics`], for the context's row.
    fn handle(
        &self,
        hook: usize,
        chunk: &mut ChunkMut<'_>,
        message: &dyn Any,
        cx: &mut Context<'_>,
    ) -> Answer;
}

type Row<M> =
    (Option<&'static mut <M as Module>::State>, (&'static Team, <M as Module>::Own<'static>));

pub(super) struct Bound<M: Module> {
    module: M,
    class: Arc<ClassBuilder<M>>,
    row: Binding<Row<M>>,
    timed: Binding<(Row<M>, Option<&'static mut Wake>)>,
}

const OWN_TABLE: &str = "a module only runs on its own template's table";

impl<M: Module> Hooks for Bound<M> {
    fn params(&self) -> &dyn Any {
        &self.module
    }

    fn update(&self, chunk: &mut ChunkMut<'_>, due: &[u8], cx: &mut Context<'_>) {
        if let Some((_, sweep)) = self.class.update {
            sweep(self, chunk, due, cx);
        }
    }

    fn prefetch(&self, chunk: &ChunkMut<'_>, rows: &[u8]) {
        chunk.prefetch(&self.row, rows);
    }

    fn handle(
        &self,
        hook: usize,
        chunk: &mut ChunkMut<'_>,
        message: &dyn Any,
        cx: &mut Context<'_>,
    ) -> Answer {
        let mut rows = chunk.rows(&self.row).expect(OWN_TABLE);
        let (state, (_, own)) = rows.get(cx.row()).expect("the context is on a row of the chunk");
        let (_, handler) = self.class.handlers[hook];
        with_state::<M, _>(state, |state| handler(&self.module, state, own, message, cx))
    }
}

/// Stateless modules have no column, so they get a value made on the spot.
#[inline]
fn with_state<M: Module, R>(
    stored: Option<&mut M::State>,
    hook: impl FnOnce(&mut M::State) -> R,
) -> R {
    if size_of::<M::State>() == 0 {
        hook(&mut M::State::default())
    } else {
        hook(stored.expect("a module with state has a column"))
    }
}

pub(super) fn sweep_rows<M: Update>(
    bound: &Bound<M>,
    chunk: &mut ChunkMut<'_>,
    due: &[u8],
    cx: &mut Context<'_>,
) {
    chunk.prefetch(&bound.row, due);
    let mut rows = chunk.rows(&bound.timed).expect(OWN_TABLE);
    let (world, now) = (cx.world(), cx.tick());
    // In a loop of their own, the cache misses of these look-ups overlap.
    let mut touched = 0;
    for &row in due {
        let Some(((state, (_, own)), _)) = rows.get(row.into()) else { continue };
        let other = with_state::<M, _>(state, |state| bound.module.will_look_at(state, own));
        touched |= other.and_then(|id| world.object(id)).map_or(0, |other| other.tag().0);
    }
    std::hint::black_box(touched);

    for &row in due {
        let Some(((state, (&team, own)), Some(wake))) = rows.get(row.into()) else { continue };
        cx.enter(row.into(), team);
        let sleep = with_state::<M, _>(state, |state| bound.module.update(state, own, cx));
        wake.0 = sleep.ends(now).max(now + Ticks(1));
    }
}

pub(super) fn sweep_chunk<M: UpdateChunk>(
    bound: &Bound<M>,
    chunk: &mut ChunkMut<'_>,
    _: &[u8],
    cx: &mut Context<'_>,
) {
    let (states, (teams, own)) = chunk.rows(&bound.row).expect(OWN_TABLE).into_slices();
    // Values of no size need no allocation.
    let mut stateless = vec![M::State::default(); if states.is_none() { teams.len() } else { 0 }];
    let states = states.unwrap_or(&mut stateless);
    bound.module.update_chunk(states, own, &mut ChunkContext::new(cx, teams));
}
