//! Keeps rows in map order, so that neighbours share cache lines. No result depends on it.

use phalanx_ecs::CHUNK_ROWS;

use super::{Simulation, shuffle};
use crate::base::Ticks;
use crate::object::{TableNote, columns};

/// A table is sorted at most this often.
const PAUSE: Ticks = Ticks(16);
/// A table is sorted once one row in this many is out of place.
const TOLERANCE: usize = 16;

#[derive(Default)]
pub(crate) struct SortSpace {
    order: Vec<u32>,
    keys: Vec<u32>,
    by_column: Vec<u32>,
    starts: Vec<u32>,
}

impl Simulation {
    /// Sorts at most one table, which spreads the cost over ticks.
    pub(crate) fn sort_rows(&mut self) {
        if self.chaos.is_some() {
            return self.shuffle_rows();
        }
        let tables = &self.scene.directory.tables;
        let turn = |offset| (self.scene.tick.0 as usize * 8 + offset) % tables.len();
        let Some(index) =
            (0..tables.len().min(8)).map(turn).find(|&index| self.is_untidy(&tables[index]))
        else {
            return;
        };
        let positions = self.store.tables()[index].column(columns::POSITION).unwrap_or_default();
        let (cells, space) = (self.scene.grid.layout.fine(), &mut self.buffers.sorting);
        space.keys.clear();
        space.keys.extend(positions.iter().map(|position| cells.key(position.xy())));
        let SortSpace { order, keys, by_column, starts } = space;
        sort_by_digit(0..keys.len() as u32, |row| keys[row as usize] & 0xffff, starts, by_column);
        sort_by_digit(by_column.iter().copied(), |row| keys[row as usize] >> 16, starts, order);
        self.scene.directory.tables[index].sorted_at = Some(self.scene.tick);
        self.reorder(index);
    }

    fn is_untidy(&self, table: &TableNote) -> bool {
        let rows = self.store.tables()[table.id.index()].len();
        // A sample of its chunks is enough, and keeps a large idle table cheap.
        let disorder = || {
            let sample = table.chunks.iter().step_by(table.chunks.len().div_ceil(16));
            let chunks = sample.filter_map(|&chunk| self.scene.frozen.get(chunk as usize));
            chunks.fold((0, 0), |(bad, all), chunk| {
                (bad + chunk.placement.disorder, all + chunk.marks.len())
            })
        };
        rows > 2 * CHUNK_ROWS
            && table.sorted_at.is_none_or(|sorted| self.scene.tick.since(sorted) >= PAUSE)
            && matches!(disorder(), (bad, all) if bad * TOLERANCE > all)
    }

    fn shuffle_rows(&mut self) {
        for index in 0..self.store.tables().len() {
            let Some(mut random) = self.chaos(index as u64) else { return };
            let order = &mut self.buffers.sorting.order;
            order.clear();
            order.extend(0..self.store.tables()[index].len() as u32);
            shuffle(order, &mut random);
            self.reorder(index);
        }
    }

    fn reorder(&mut self, index: usize) {
        let (table, order) = (&self.scene.directory.tables[index], &self.buffers.sorting.order);
        let (id, template) = (table.id, &self.scene.content.templates[table.template.index()]);
        self.store.reorder(id, order, &*self.executor).expect("an order lists each row once");
        self.scene.directory.replace_rows(id, template, 0..order.len());
    }
}

/// A stable counting sort.
fn sort_by_digit(
    rows: impl ExactSizeIterator<Item = u32> + Clone,
    digit: impl Fn(u32) -> u32,
    starts: &mut Vec<u32>,
    sorted: &mut Vec<u32>,
) {
    starts.clear();
    for digit in rows.clone().map(|row| digit(row) as usize) {
        if digit >= starts.len() {
            starts.resize(digit + 1, 0);
        }
        starts[digit] += 1;
    }
    starts.iter_mut().fold(0, |total, start| total + std::mem::replace(start, total));
    sorted.resize(rows.len(), 0);
    for row in rows {
        let next = &mut starts[digit(row) as usize];
        sorted[*next as usize] = row;
        *next += 1;
    }
}
