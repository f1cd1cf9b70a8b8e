//! Brings the frozen view and the grid up to date with what has been written.

use phalanx_ecs::CHUNK_ROWS;

use super::roster::RESHAPED;
use super::{Scene, Simulation};
use crate::grid::Cells;

impl Simulation {
    pub(super) fn publish(&mut self) {
        let population = self.store.entities().len();
        let Scene { content, roster, frozen, grid, map_size, .. } = &mut self.scene;
        frozen.resize_with(roster.chunks.len(), Default::default);
        if !grid.cells.suit(population) {
            grid.reset(Cells::new(*map_size, content.scale().cell, population), frozen);
            roster.mark_all_reshaped();
        }
        roster.list_written(RESHAPED, &mut self.buffers.jobs);

        // Copying a row is much less work than updating it.
        let rows = (self.buffers.jobs.len() * CHUNK_ROWS).min(population);
        let lanes = &mut vec![(); self.lanes_for(rows / 2)];
        let Scene { content, roster, frozen, grid, teams, tick, meter, .. } = &mut self.scene;
        let (tables, written, cells) = (self.store.tables(), &self.buffers.jobs, grid.cells);
        self.executor.share_picked(lanes, frozen, written, |(), number, chunk| {
            let note = &roster.chunks[number];
            let table = &tables[note.table.index()];
            let template = &content.templates[roster.tables[note.table.index()].template.index()];
            let [start, end] = [0, 1].map(|next| table.len().min((note.index + next) * CHUNK_ROWS));
            let dirty = roster.take_dirty(number);
            let ids = (dirty == RESHAPED).then(|| &table.entities()[start..end]);
            let changed = chunk.refresh(template, table, start..end, dirty, teams);
            if template.in_grid && (changed || ids.is_some()) {
                chunk.placement.update(template, &chunk.marks, ids, cells);
            }
        });
        meter.begin("grid");
        grid.update(frozen, written, *tick, &*self.executor, lanes);
        meter.end();
    }
}
