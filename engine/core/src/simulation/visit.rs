//! One job's hold on one chunk.

use std::any::Any;

use phalanx_ecs::{ChunkMut, Column};

use super::{Request, Scene};
use crate::module::Answer;
use crate::profile::Counters;
use crate::template::{Hook, columns, part_bit};
use crate::{Context, Flags, Id, Status, status};

pub(super) struct Visit<'a> {
    pub(super) cx: Context<'a>,
    pub(super) chunk: ChunkMut<'a>,
    pub(super) number: u32,
    pub(super) scene: &'a Scene,
    pub(super) counters: usize,
}

impl Visit<'_> {
    #[inline]
    pub(super) fn column<T: Send + Sync + 'static>(&mut self, column: Column<T>) -> &mut [T] {
        self.chunk.column(column).expect("the column is from this table's template")
    }

    /// The current row of a column.
    #[inline]
    pub(super) fn cell<T: Send + Sync + 'static>(&mut self, column: Column<T>) -> &mut T {
        let row = self.cx.row();
        &mut self.column(column)[row]
    }

    #[inline]
    pub(super) fn status(&mut self) -> &Flags<Status> {
        self.cell(columns::STATUS)
    }

    #[inline]
    pub(super) fn set_status(&mut self, row: usize, flag: Id<Status>, on: bool) {
        let status = &mut self.column(columns::STATUS)[row];
        if status.has(flag) != on {
            status.set(flag, on);
            self.scene.roster.mark_dirty(self.number, part_bit(columns::STATUS.index()));
        }
    }

    #[inline]
    pub(super) fn counters(&mut self, slot: u16) -> &mut Counters {
        &mut self.cx.lane.counters[self.counters + usize::from(slot)]
    }

    /// Runs one hook on the current row.
    #[inline]
    pub(super) fn call(&mut self, hook: Hook, message: &dyn Any) -> Answer {
        let slot = &self.cx.template().slots[usize::from(hook.slot)];
        self.cx.slot = hook.slot;
        self.cx.visit += 1;
        self.scene.roster.mark_dirty(self.number, slot.writes);
        self.counters(hook.slot).hooks += 1;
        let answer = slot.hooks.handle(hook.index.into(), &mut self.chunk, message, &mut self.cx);
        self.grant_requests(None);
        answer
    }

    /// Carries out what hooks have asked for. `updating` is the module whose sweep just ran, for
    /// which the returned sleep counts.
    #[inline]
    pub(super) fn grant_requests(&mut self, updating: Option<u16>) {
        for index in 0..self.cx.lane.requests.len() {
            let (row, request) = self.cx.lane.requests[index];
            let (row, now) = (usize::from(row), self.cx.tick());
            match request {
                Request::Sleep(slot, _) | Request::Wake(slot) if updating == Some(slot) => {}
                Request::Sleep(slot, until) => self.set_wake(row, slot, until),
                Request::Wake(slot) => self.set_wake(row, slot, now),
                Request::Remove => self.mark_removed(row),
                Request::FinishOrder => {
                    self.set_status(row, status::BUSY, false);
                    self.cx.lane.idle.push(self.chunk.entities()[row]);
                }
            }
        }
        self.cx.lane.requests.clear();
    }

    pub(super) fn mark_removed(&mut self, row: usize) {
        self.set_status(row, status::REMOVED, true);
        self.cx.lane.removals.push(self.chunk.entities()[row]);
    }

    #[inline]
    fn set_wake(&mut self, row: usize, slot: u16, tick: crate::Tick) {
        if let Some(wake) = self.cx.template().slots[usize::from(slot)].wake {
            self.column(wake)[row].0 = tick;
            self.scene.roster.lower_earliest(self.number, slot, tick);
        }
    }
}
