//! Turns a simulation into a save.

use phalanx_ecs::Table;

use super::{Header, Save, Series, StoredTable};
use crate::base::Error;
use crate::object::Template;
use crate::sim::Simulation;

impl Simulation {
    /// The whole state, by names. Call it between ticks.
    pub fn save(&self) -> Result<Save, Error> {
        self.check_at_rest()?;
        self.check_modules()?;
        let content = &self.scene.content;
        let modules = self.modules.kinds().map(|kind| {
            Series::single(kind.name(), kind.shape(), |bytes| {
                self.modules.write(kind.name(), bytes)
            })
        });
        let tables = content.templates.iter().zip(&self.scene.directory.table_of);
        let tables =
            tables.filter_map(|(template, &table)| Some((template, self.store.table(table?)?)));
        Ok(Save {
            header: Header::of(self),
            source: None,
            fuller_saves: self.fuller_saves.clone(),
            symbols: content.symbols().clone(),
            world: vec![
                Series::of(&self.basics()),
                Series::of(&self.event_tally()),
                Series::of(&self.waiting.counter()),
            ],
            modules: modules.collect(),
            mail: self.waiting.to_series(content.message_kinds()),
            free: self.store.entities().free().collect(),
            tables: tables.map(|(template, table)| self.save_table(template, table)).collect(),
        })
    }

    /// Rows go in id order and columns by name, so that equal states give equal bytes.
    fn save_table(&self, template: &Template, table: &Table) -> StoredTable {
        let mut rows: Vec<_> = table.entities().iter().copied().zip(0..).collect();
        rows.sort_unstable_by_key(|(id, _)| id.index());
        let (ids, rows): (_, Vec<u32>) = rows.into_iter().unzip();

        let mut columns: Vec<_> = template.columns().enumerate().map(|each| (each, None)).collect();
        columns.sort_unstable_by_key(|&((_, name), _)| name);
        let lanes = &mut vec![(); self.lanes_for(rows.len())];
        self.executor.share_mut(lanes, &mut columns, |(), _, ((index, name), series)| {
            let state = template.state_types[*index];
            let write = |bytes: &mut _| state.write_rows(table, *index, &rows, bytes);
            *series = Some(Series::new(name, state.shape(), write));
        });
        let columns = columns.into_iter().filter_map(|(_, series)| series).collect();
        StoredTable { template: template.name().to_owned(), ids, columns }
    }
}
