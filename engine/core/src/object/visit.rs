//! One job's hold on one chunk, and on the object in it that is getting a message.

use std::any::Any;

use phalanx_ecs::{ChunkMut, Column, State};

use super::{
    Context, Counters, Hook, HookId, Interface, ModuleColumn, OrderStep, Request, Scene, Slot,
    Template, columns, part_bit,
};
use crate::base::math::Vec3;
use crate::base::{Flags, Id, Part, Random, Status, Tick, status};
use crate::mail::{Address, KindId};

/// An object that is getting a message, as a [`Dispatcher`] sees it.
pub struct Visit<'a> {
    pub(crate) cx: Context<'a>,
    pub(crate) chunk: ChunkMut<'a>,
    pub(crate) number: u32,
    pub(crate) scene: &'a Scene,
    pub(crate) counters: usize,
}

/// Rows of one chunk that are about to get a message.
pub struct Prefetch<'a> {
    pub(crate) template: &'a Template,
    pub(crate) chunk: &'a ChunkMut<'a>,
    pub(crate) rows: &'a [u8],
}

impl Prefetch<'_> {
    /// Starts loading what a hook will use of those rows.
    pub fn load<I>(&self, hook: Hook<I>) {
        self.template.slots[usize::from(hook.0.slot)].bound.prefetch(self.chunk, self.rows);
    }
}

impl<'a> Visit<'a> {
    /// What a hook of the object could do beyond its row.
    #[inline]
    pub fn context(&mut self) -> &mut Context<'a> {
        &mut self.cx
    }

    /// Runs a hook of the object's template.
    #[inline]
    pub fn call<I: Interface>(&mut self, hook: Hook<I>, call: &I::Call) -> I::Answer {
        let mut answer = None;
        self.run(hook.0, call, &mut answer);
        answer.expect("a hook of an interface gives an answer")
    }

    /// Has the object's modules hear a message at once.
    pub fn tell<M: State>(&mut self, message: &M) {
        if let Some(kind) = self.cx.message_kind::<M>() {
            self.tell_listeners(kind, Address::ALL_SLOTS, message);
        }
    }

    /// The object's statuses.
    #[inline]
    pub fn status(&mut self) -> &Flags<Status> {
        self.cell(columns::STATUS)
    }

    /// Where the object is now.
    pub fn position(&mut self) -> Vec3 {
        self.cell(columns::POSITION).0
    }

    /// Any part of the object but its team, to change.
    pub fn part<P: Part>(&mut self) -> Option<&mut P> {
        let template = self.cx.template();
        let column =
            template.layout.find::<P>().filter(|it| it.index() != columns::TEAM.index())?;
        if P::PUBLISHED {
            self.scene.directory.mark_dirty(self.number, template.published_bit::<P>());
        }
        Some(self.cell(column))
    }

    /// The object's value in a column that an interface has [added](Setup::module_column).
    #[inline]
    pub fn value<T: State>(&mut self, column: ModuleColumn<T>) -> &mut T {
        self.cell(column.0)
    }

    /// A fresh stream of random numbers that belongs to none of the object's modules.
    pub fn random(&mut self) -> Random {
        self.cx.slot = Address::ALL_SLOTS;
        self.cx.random()
    }

    #[inline]
    pub(crate) fn column<T: Send + Sync + 'static>(&mut self, column: Column<T>) -> &mut [T] {
        self.chunk.column(column).expect("the column is from this table's template")
    }

    #[inline]
    pub(crate) fn read<T: Send + Sync + 'static>(&self, column: Column<T>) -> &[T] {
        self.chunk.read(column).expect("the column is from this table's template")
    }

    /// The current row of a column.
    #[inline]
    pub(crate) fn cell<T: Send + Sync + 'static>(&mut self, column: Column<T>) -> &mut T {
        let row = self.cx.row();
        &mut self.column(column)[row]
    }

    #[inline]
    pub(crate) fn set_status(&mut self, row: usize, flag: Id<Status>, on: bool) {
        let status = &mut self.column(columns::STATUS)[row];
        if status.has(flag) != on {
            status.set(flag, on);
            self.scene.directory.mark_dirty(self.number, part_bit(columns::STATUS.index()));
        }
    }

    #[inline]
    pub(crate) fn counters(&mut self, slot: u16) -> &mut Counters {
        &mut self.cx.lane.counters[self.counters + usize::from(slot)]
    }

    /// Gives a message to all who receive it. Of the listeners, only `slot` does if it names one.
    #[inline]
    pub(crate) fn receive(&mut self, kind: KindId, slot: u16, message: &dyn Any) {
        for dispatcher in &self.cx.template().dispatch.receivers(kind).dispatchers {
            dispatcher.run(message, self);
            self.grant_requests(None);
        }
        self.tell_listeners(kind, slot, message);
    }

    #[inline]
    pub(crate) fn tell_listeners(&mut self, kind: KindId, slot: u16, message: &dyn Any) {
        for &hook in &self.cx.template().dispatch.receivers(kind).listeners {
            if slot == Address::ALL_SLOTS || slot == hook.slot {
                self.run(hook, message, &mut ());
            }
        }
    }

    /// Runs one hook on the current row.
    #[inline]
    pub(crate) fn run(&mut self, hook: HookId, call: &dyn Any, answer: &mut dyn Any) {
        let slot = &self.cx.template().slots[usize::from(hook.slot)];
        self.cx.slot = hook.slot;
        self.cx.visit += 1;
        self.scene.directory.mark_dirty(self.number, slot.writes);
        self.counters(hook.slot).hooks += 1;
        let is_watched = self.scene.profiler.is_on;
        if is_watched {
            self.begin_module(slot);
        }
        slot.hooks[usize::from(hook.index)](
            &*slot.bound,
            &mut self.chunk,
            call,
            answer,
            &mut self.cx,
        );
        self.grant_requests(None);
        if is_watched {
            self.scene.profiler.end();
            let nanos = self.cx.lane.stopwatch.end_hook();
            self.counters(hook.slot).hook_nanos += nanos;
            self.map_time(self.cx.row()..self.cx.row() + 1, nanos);
        }
    }

    #[inline]
    pub(crate) fn begin_module(&self, slot: &Slot) {
        if let Some(zones) = &self.scene.profiler.zones {
            zones.enter_module(&slot.class, self.cx.template().name(), &slot.tag);
        }
    }

    /// Carries out what hooks have asked for. `updating` is the module whose sweep just ran, for
    /// which the returned sleep counts.
    #[inline]
    pub(crate) fn grant_requests(&mut self, updating: Option<u16>) {
        for index in 0..self.cx.lane.requests.len() {
            let (row, request) = self.cx.lane.requests[index];
            let (row, now) = (usize::from(row), self.cx.tick());
            match request {
                Request::Sleep(slot, _) | Request::Wake(slot) if updating == Some(slot) => {}
                Request::Sleep(slot, until) => self.set_wake(row, slot, until),
                Request::Wake(slot) => self.set_wake(row, slot, now),
                Request::Remove => self.mark_removed(row),
                // What is asked for while an order is taken concerns that one, and not the last.
                Request::FailOrder(_) if self.cx.obeying.is_some() => {}
                Request::FailOrder(code) => {
                    self.end_order(row, OrderStep::Failed(self.cx.lane.failures[code as usize]));
                }
                Request::FinishOrder => {
                    if self.cx.obeying.is_none() {
                        self.end_order(row, OrderStep::Done);
                    }
                    self.set_status(row, status::BUSY, false);
                    self.cx.lane.idle.push(self.chunk.entities()[row]);
                }
            }
        }
        self.cx.lane.requests.clear();
        self.cx.lane.failures.clear();
    }

    pub(crate) fn mark_removed(&mut self, row: usize) {
        self.set_status(row, status::REMOVED, true);
        self.cx.lane.removals.push(self.chunk.entities()[row]);
    }

    #[inline]
    fn set_wake(&mut self, row: usize, slot: u16, tick: Tick) {
        if let Some(wake) = self.cx.template().slots[usize::from(slot)].wake {
            self.column(wake)[row].0 = tick;
            self.scene.directory.lower_earliest(self.number, slot, tick);
        }
    }
}
