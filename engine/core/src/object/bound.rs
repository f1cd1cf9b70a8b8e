//! A module bound to the columns of one template, behind functions that hide its type.

use std::any::Any;

use phalanx_ecs::{Binding, ChunkMut, Column, Layout, Query, State};

use super::Parts;
use super::{ChunkContext, Context, Module, OwnQuery, Setup, Update, UpdateChunk};
use crate::base::{Team, Tick, Ticks};
use crate::mail::downcast;

/// The tick at which an updating module is next due.
#[derive(State, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Wake(pub(crate) Tick);

/// Updates the due rows of a chunk. This is the one dynamic call for a column and chunk.
pub(crate) type SweepFn = fn(&dyn Any, &mut ChunkMut<'_>, &[u8], &mut Context<'_>);

/// Runs a hook on the context's row. It is given the bound module, the chunk, what the hook is
/// called with, and an `Option` for its answer.
pub(crate) type HookFn = fn(&dyn Any, &mut ChunkMut<'_>, &dyn Any, &mut dyn Any, &mut Context<'_>);

/// The columns that a module has to itself.
#[derive(Clone, Copy)]
pub(crate) struct OwnColumns {
    pub(crate) state: Option<usize>,
    pub(crate) wake: Option<Column<Wake>>,
}

/// A module whose template is still being put together.
pub(crate) trait AnyModule: Any + Send + Sync {
    fn set_up(&mut self, setup: &mut Setup<'_>);
    /// Adds the column of its state, unless that has no size.
    fn add_state(&self, key: &str, setup: &mut Setup<'_>) -> Option<usize>;

    fn bind(self: Box<Self>, own: OwnColumns, layout: &Layout) -> Option<Box<dyn AnyBound>>;
}

impl<M: Module> AnyModule for M {
    fn set_up(&mut self, setup: &mut Setup<'_>) {
        self.install(setup);
    }

    fn add_state(&self, key: &str, setup: &mut Setup<'_>) -> Option<usize> {
        if const { size_of::<M::State>() == 0 } {
            return None;
        }
        Some(setup.add_column(key, M::State::default()).index())
    }

    fn bind(self: Box<Self>, own: OwnColumns, layout: &Layout) -> Option<Box<dyn AnyBound>> {
        let columns = Columns::new(own, layout)?;
        Some(Box::new(Bound { module: *self, columns }))
    }
}

/// A module of a finished template.
pub(crate) trait AnyBound: Any + Send + Sync {
    fn params(&self) -> &dyn Any;
    /// Starts loading what its hooks use of some rows.
    fn prefetch(&self, chunk: &ChunkMut<'_>, rows: &[u8]);
}

struct Bound<M: Module> {
    module: M,
    columns: Columns<M::State, OwnQuery<M>>,
}

impl<M: Module> AnyBound for Bound<M> {
    fn params(&self) -> &dyn Any {
        &self.module
    }

    fn prefetch(&self, chunk: &ChunkMut<'_>, rows: &[u8]) {
        chunk.prefetch(&self.columns.row, rows);
    }
}

type Row<S, Q> = (Option<&'static mut S>, Q);

/// The team and the wake tick, which the engine uses while an update runs.
type Timing = (&'static Team, Option<&'static mut Wake>);

/// A module's columns. This does not depend on the module's type, so classes with the same state
/// and parts share its code.
struct Columns<S: State, Q: Query> {
    row: Binding<Row<S, Q>>,
    timed: Binding<(Row<S, Q>, Timing)>,
}

const OWN_TABLE: &str = "a module only runs on its own template's table";

impl<S: State, Q: Query> Columns<S, Q> {
    #[inline(never)]
    fn new(own: OwnColumns, layout: &Layout) -> Option<Self> {
        let (state, parts) = (Binding::from(own.state.map(Column::at)), bind_parts(layout)?);
        let Ok(row) = state.and(parts) else { return None };
        let Ok(timed) = row.and(bind_timing(own, layout)?) else { return None };
        Some(Self { row, timed })
    }
}

#[inline(never)]
fn bind_parts<Q: Query>(layout: &Layout) -> Option<Binding<Q>> {
    Binding::new(layout).ok()
}

fn bind_timing(own: OwnColumns, layout: &Layout) -> Option<Binding<Timing>> {
    bind_parts(layout)?.and(Binding::from(own.wake)).ok()
}

/// Calls a hook with the state and the parts of the context's row.
#[inline(always)]
pub(crate) fn run_hook<'a, M: Module, R>(
    bound: &dyn Any,
    chunk: &mut ChunkMut<'_>,
    cx: &mut Context<'a>,
    hook: impl for<'r> FnOnce(&M, &mut M::State, M::Own<'r>, &mut Context<'a>) -> R,
) -> R {
    let bound: &Bound<M> = downcast(bound);
    if const { <M::Own<'static>>::IS_WHOLE_CHUNK } {
        let own = <M::Own<'static>>::from_chunk(chunk.reborrow()).expect("it says so");
        return hook(&bound.module, state_of(None), own, cx);
    }
    let mut rows = chunk.rows(&bound.columns.row).expect(OWN_TABLE);
    let (state, own) = rows.get(cx.row()).expect("the context is on a row of the chunk");
    hook(&bound.module, state_of(state), <M::Own<'static>>::from_row(own), cx)
}

/// The parameters in a bound module.
#[inline]
pub(crate) fn module_in<M: Module>(bound: &dyn Any) -> &M {
    &downcast::<Bound<M>>(bound).module
}

/// Leaves a hook's answer where its caller looks for it.
#[inline]
pub(crate) fn give<A: 'static>(place: &mut dyn Any, answer: A) {
    *place.downcast_mut().expect("the caller expects this type of answer") = Some(answer);
}

/// A state of no size has no column, so it is made on the spot. That allocates nothing.
#[inline(always)]
fn state_of<S: Default>(stored: Option<&mut S>) -> &mut S {
    if const { size_of::<S>() == 0 } {
        Box::leak(Box::default())
    } else {
        stored.expect("a module with state has a column")
    }
}

pub(crate) fn sweep_rows<M: Update>(
    bound: &dyn Any,
    chunk: &mut ChunkMut<'_>,
    due: &[u8],
    cx: &mut Context<'_>,
) {
    let Bound { module, columns } = downcast::<Bound<M>>(bound);
    chunk.prefetch(&columns.row, due);
    let mut rows = chunk.rows(&columns.timed).expect(OWN_TABLE);
    let (world, now) = (cx.world(), cx.tick());
    // In a loop of their own, the cache misses of these look-ups overlap.
    let mut touched = 0;
    for &row in due {
        let Some(((state, own), _)) = rows.get(row.into()) else { continue };
        if let Some(other) = module.will_look_at(state_of(state), <M::Own<'static>>::from_row(own))
        {
            touched |= world.touch(other);
        }
    }
    std::hint::black_box(touched);

    for &row in due {
        let Some(((state, own), (&team, Some(wake)))) = rows.get(row.into()) else { continue };
        cx.enter(row.into(), team);
        let sleep = module.update(state_of(state), <M::Own<'static>>::from_row(own), cx);
        wake.0 = sleep.ends(now).max(now + Ticks(1));
    }
}

pub(crate) fn sweep_chunk<M: UpdateChunk>(
    bound: &dyn Any,
    chunk: &mut ChunkMut<'_>,
    _: &[u8],
    cx: &mut Context<'_>,
) {
    let Bound { module, columns } = downcast::<Bound<M>>(bound);
    let ((states, own), (teams, _)) = chunk.rows(&columns.timed).expect(OWN_TABLE).into_slices();
    // Values of no size need no allocation.
    let mut stateless = vec![M::State::default(); if states.is_none() { teams.len() } else { 0 }];
    let states = states.unwrap_or(&mut stateless);
    module.update_chunk(states, own, &mut ChunkContext::new(cx, teams));
}
