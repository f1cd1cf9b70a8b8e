//! The UPDATE sweep: each job takes a chunk and runs its due modules, column by column.

use phalanx_ecs::{CHUNK_ROWS, Column};
use smallvec::SmallVec;

use super::{Earliest, ListDue, RowList, Simulation};
use crate::base::{Id, Tick, status, vector};
use crate::object::{Chore, PartMask, Schedule, Slot, Visit, Wake, columns, part_bit};

const MOVED: PartMask = part_bit(columns::POSITION.index());

impl Simulation {
    pub(crate) fn sweep(&mut self) {
        let (scene, jobs) = (&mut self.scene, &mut self.buffers.jobs);
        // An order or a world module may have moved an object that has nothing due.
        scene.directory.list_written(MOVED, jobs);
        jobs.iter().for_each(|&chunk| scene.directory.set_due(chunk, scene.tick));
        scene.directory.list_due(scene.tick, jobs);
        self.order_jobs();
        let rows = (self.buffers.jobs.len() * CHUNK_ROWS).min(self.store.entities().len());
        self.visit_chunks(rows, |visit| visit.update());
        self.run_postponed();
    }
}

impl Visit<'_> {
    fn update(&mut self) {
        let (template, directory) = (self.cx.template(), &self.scene.directory);
        let mut written = 0;
        let starts = (template.in_grid && directory.is_written(self.number, MOVED))
            .then(|| SmallVec::<[_; CHUNK_ROWS]>::from_slice(self.column(columns::POSITION)));
        for &slot in &template.dispatch.update {
            if directory.earliest(self.number, slot) <= self.cx.tick() {
                written |= self.update_module(slot);
            }
        }
        let earliest =
            template.dispatch.update.iter().map(|&slot| directory.earliest(self.number, slot));
        directory.set_due(self.number, earliest.min().unwrap_or(Tick::NEVER));
        directory.mark_dirty(self.number, written);
        if directory.is_written(self.number, MOVED) && template.in_grid {
            self.scene.profiler.begin(Chore::NAMES[Chore::Contacts as usize]);
            self.find_contacts(starts.as_deref());
            self.scene.profiler.end();
            let nanos = self.cx.lane.stopwatch.end_chore(Chore::Contacts);
            self.map_time(0..self.chunk.entities().len(), nanos);
        }
    }

    /// Returns the parts that may have been written.
    fn update_module(&mut self, index: u16) -> PartMask {
        let slot = &self.cx.template().slots[usize::from(index)];
        let mut list: RowList = [0; _];
        let due = match slot.wake.zip(slot.update) {
            Some((wake, (schedule, _))) => self.list_due(wake, schedule, &mut list),
            None => self.chunk.entities().len(),
        };
        if due > 0 {
            self.begin_module(slot);
            (self.cx.slot, self.cx.visit) = (index, 0);
            let rows = &list[..due];
            let run = |visit: &mut Self| match visit.scene.profiler.time_map {
                None => visit.sweep(slot, rows),
                Some(_) => visit.sweep_and_map_time(slot, rows),
            };
            if self.cx.lane.fault.is_some() {
                self.update_suspects(slot, rows);
            } else if !self.attempt(run) {
                let done = rows.partition_point(|&row| usize::from(row) <= self.cx.row());
                self.update_suspects(slot, &rows[done..]);
            }
            self.grant_requests(Some(index));
            self.scene.profiler.end();
            let nanos = self.cx.lane.stopwatch.lap();
            let counters = self.counters(index);
            counters.update_nanos += nanos;
            counters.updates += due as u64;
        }
        if let Some(wake) = slot.wake {
            let earliest = vector::run(Earliest(self.column(wake)));
            self.scene.directory.set_earliest(self.number, index, earliest);
        }
        if due > 0 { slot.writes } else { 0 }
    }

    #[inline]
    fn sweep(&mut self, slot: &Slot, rows: &[u8]) {
        if let Some((_, sweep)) = slot.update {
            sweep(&*slot.bound, &mut self.chunk, rows, &mut self.cx);
        }
    }

    /// Times each row by itself. A kernel cannot be given single rows, so its rows share its time.
    #[cold]
    fn sweep_and_map_time(&mut self, slot: &Slot, rows: &[u8]) {
        let all = 0..self.chunk.entities().len();
        for rows in rows.chunks(if slot.wake.is_some() { 1 } else { CHUNK_ROWS }) {
            let (started, first) = (self.cx.lane.stopwatch.split(), usize::from(rows[0]));
            self.sweep(slot, rows);
            let nanos = self.cx.lane.stopwatch.split().saturating_sub(started);
            self.map_time(if slot.wake.is_some() { first..first + 1 } else { all.clone() }, nanos);
        }
    }

    /// Goes on after a fault, row by row. A kernel cannot be given single rows, so it does not.
    #[cold]
    fn update_suspects(&mut self, slot: &Slot, rows: &[u8]) {
        for &row in rows.iter().filter(|_| slot.wake.is_some()) {
            if self.cx.lane.is_of_interest(self.chunk.entities()[usize::from(row)]) {
                self.attempt(|visit| visit.sweep(slot, &[row]));
            }
        }
    }

    /// Lists the rows to update. A module that stops at death goes to sleep for good, and one that
    /// is disabled stays due.
    fn list_due(&mut self, wake: Column<Wake>, schedule: Schedule, list: &mut RowList) -> usize {
        let now = self.cx.tick();
        let count = vector::run(ListDue(self.column(wake), now, list));

        let bit = |flag: Id<_>, counts: bool| u64::from(counts) << flag.index();
        let stopped = bit(status::DEAD, !schedule.while_dead) | bit(status::REMOVED, true);
        let blocked = stopped | bit(status::DISABLED, !schedule.while_disabled);
        let statuses = self.column(columns::STATUS);
        let any = list[..count].iter().fold(0, |any, &row| any | statuses[usize::from(row)].low());
        if any & blocked == 0 {
            return count;
        }
        let mut kept = 0;
        for position in 0..count {
            let row = list[position];
            let status = self.column(columns::STATUS)[usize::from(row)].low();
            if status & stopped != 0 {
                self.column(wake)[usize::from(row)].0 = Tick::NEVER;
            }
            list[kept] = row;
            kept += usize::from(status & blocked == 0);
        }
        kept
    }
}
