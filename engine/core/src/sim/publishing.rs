//! Brings the frozen view and the grid up to date with what has been written.

use phalanx_ecs::CHUNK_ROWS;

use super::Simulation;
use crate::grid::{Extent, Layout};
use crate::object::{RESHAPED, Scene};

impl Simulation {
    pub(crate) fn publish(&mut self) {
        let population = self.store.entities().len();
        let Scene { content, directory, frozen, grid, map_size, .. } = &mut self.scene;
        frozen.resize_with(directory.chunks.len(), Default::default);
        if !grid.layout.fine().suit(population) {
            grid.reset(Layout::new(*map_size, content.scale().cell, population), frozen);
            directory.mark_all_reshaped();
        }
        directory.list_written(RESHAPED, &mut self.buffers.jobs);

        // Copying a row is much less work than updating it.
        let rows = (self.buffers.jobs.len() * CHUNK_ROWS).min(population);
        let lanes = &mut vec![(); self.lanes_for(rows / 2)];
        let Scene { content, directory, frozen, grid, teams, tick, profiler, .. } = &mut self.scene;
        let (tables, written, layout) = (self.store.tables(), &self.buffers.jobs, &grid.layout);
        self.executor.share_picked(lanes, frozen, written, |(), number, chunk| {
            let note = &directory.chunks[number];
            let table = &tables[note.table.index()];
            let template =
                &content.templates[directory.tables[note.table.index()].template.index()];
            let [start, end] = [0, 1].map(|next| table.len().min((note.index + next) * CHUNK_ROWS));
            let dirty = directory.take_dirty(number);
            let ids = (dirty == RESHAPED).then(|| &table.entities()[start..end]);
            let changed = chunk.refresh(template, table, start..end, dirty, teams);
            if template.in_grid && (changed || ids.is_some()) {
                let (radius, bulge) =
                    (template.radius, (template.sphere_radius - template.radius).max(0.0));
                chunk.placement.update(
                    (Extent { radius, bulge }, template.moves),
                    &chunk.marks,
                    ids,
                    layout,
                );
            }
        });
        profiler.begin("grid");
        grid.update(frozen, written, *tick, &*self.executor, lanes);
        profiler.end();
    }
}
