//! Brings the frozen view and the grid up to date with what has been written.

use std::ops::Range;

use phalanx_ecs::{CHUNK_ROWS, Table};

use super::Simulation;
use crate::grid::{Extent, Layout};
use crate::object::{ChunkDirectory, Content, RESHAPED, Scene, Template};

/// A change to more chunks than this is not just a few new objects.
const FEW_CHUNKS: usize = 4;

impl Simulation {
    pub(crate) fn publish(&mut self) {
        let population = self.store.entities().len();
        let Scene { content, directory, frozen, grid, map_size, .. } = &mut self.scene;
        frozen.resize_with(directory.chunks.len(), Default::default);
        if !grid.layout.fine().suit(population) {
            grid.reset(Layout::new(*map_size, content.scale().cell, population), frozen);
            directory.mark_all_reshaped();
        }
        grid.grown.iter().for_each(|&chunk| directory.mark_dirty(chunk, RESHAPED));
        directory.list_written(RESHAPED, &mut self.buffers.jobs);
        self.order_jobs();

        // Copying a row is much less work than updating it.
        let rows = (self.buffers.jobs.len() * CHUNK_ROWS).min(population);
        let lanes = &mut vec![(); self.lanes_for(rows / 2)];
        let Scene { content, directory, frozen, grid, teams, tick, profiler, .. } = &mut self.scene;
        let (tables, written, layout) = (self.store.tables(), &self.buffers.jobs, &grid.layout);
        self.executor.share_picked(lanes, frozen, written, |(), number, chunk| {
            let (template, table, rows) = rows_of(number, directory, content, tables);
            let dirty = directory.take_dirty(number);
            let ids = (dirty == RESHAPED).then(|| &table.entities()[rows.clone()]);
            let unchanged = chunk.refresh(template, table, rows, dirty, teams);
            if template.in_grid && (unchanged < chunk.marks.len() || ids.is_some()) {
                chunk.placement.update(
                    (extent(template), template.moves),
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

    /// Like [`publish`](Self::publish), for a game that makes one small change after another.
    pub(crate) fn publish_change(&mut self) {
        let Scene { directory, frozen, grid, .. } = &mut self.scene;
        directory.list_written(RESHAPED, &mut self.buffers.jobs);
        let is_small = self.buffers.jobs.len() <= FEW_CHUNKS
            && frozen.len() == directory.chunks.len()
            && grid.layout.fine().suit(self.store.entities().len());
        if !is_small || !(self.buffers.jobs.is_empty() || self.publish_new_rows()) {
            self.publish();
        }
    }

    /// Tells whether the written chunks had no change but new rows, as far as the grid goes.
    fn publish_new_rows(&mut self) -> bool {
        let Scene { content, directory, frozen, grid, teams, .. } = &mut self.scene;
        let has_only_grown = |&number: &u32| {
            let (template, table, rows) =
                rows_of(number as usize, directory, content, self.store.tables());
            let (chunk, ids) = (&mut frozen[number as usize], &table.entities()[rows.clone()]);
            let unchanged =
                chunk.refresh(template, table, rows, directory.take_dirty(number as usize), teams);
            !template.in_grid
                || (chunk.placement.placed_among(ids).is_some_and(|placed| placed <= unchanged)
                    && grid.add_tail(number, chunk, ids, extent(template)))
        };
        let is_done = self.buffers.jobs.iter().all(has_only_grown);
        match is_done {
            true => grid.rebuild_fresh(&*self.executor),
            false => self.buffers.jobs.iter().for_each(|&it| directory.mark_dirty(it, RESHAPED)),
        }
        is_done
    }
}

fn rows_of<'a>(
    chunk: usize,
    directory: &ChunkDirectory,
    content: &'a Content,
    tables: &'a [Table],
) -> (&'a Template, &'a Table, Range<usize>) {
    let note = &directory.chunks[chunk];
    let table = &tables[note.table.index()];
    let [start, end] = [0, 1].map(|next| table.len().min((note.index + next) * CHUNK_ROWS));
    (&content.templates[directory.tables[note.table.index()].template.index()], table, start..end)
}

fn extent(template: &Template) -> Extent {
    Extent { radius: template.radius, bulge: (template.sphere_radius - template.radius).max(0.0) }
}
