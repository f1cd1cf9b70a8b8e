//! A copy of a world's entities and components, to go back to.

use std::sync::Arc;

use phalanx_jobs::Executor;

use super::World;
use crate::Cells;
use crate::unwind::DeferredPanic;
use crate::{CHUNK_ROWS, Entities, Entity, Error, Layout, TableId};

/// The entities and components of a world at one moment. World modules are not part of it.
#[derive(Default)]
pub struct Image {
    entities: Entities,
    tables: Vec<TableImage>,
}

/// The rows of one table.
pub struct TableImage {
    /// What the table was made from.
    pub layout: Arc<Layout>,
    /// The entity of each row.
    pub entities: Vec<Entity>,
    /// The values of each column.
    pub columns: Vec<Cells>,
}

impl TableImage {
    fn is_whole(&self) -> bool {
        let expected =
            self.layout.columns().iter().map(|each| (each.element(), self.entities.len()));
        self.columns.iter().map(|cells| (cells.0.element(), cells.0.len())).eq(expected)
    }
}

impl Image {
    /// Puts one together from rows and [free ids](Entities::free).
    ///
    /// Fails if a slot has no id or two, or if a table lacks a value.
    pub fn assemble(tables: Vec<TableImage>, free: &[Entity]) -> Result<Self, Error> {
        let ids: Vec<_> = tables.iter().map(|table| &table.entities[..]).collect();
        let entities =
            Entities::assemble(&ids, free).filter(|_| tables.iter().all(TableImage::is_whole));
        Ok(Self { entities: entities.ok_or(Error::MisfitImage)?, tables })
    }
}

impl World {
    /// Copies all entities and components over an image, and uses its memory again.
    ///
    /// Fails if a component is not [tracked](Self::track).
    pub fn capture(&self, image: &mut Image, executor: &dyn Executor) -> Result<(), Error> {
        // Taken, so that a failure leaves an empty image rather than one that contradicts itself.
        let Image { mut entities, mut tables } = std::mem::take(image);
        let alike = self.tables.iter().zip(&tables);
        tables.truncate(alike.take_while(|(table, copy)| table.is_of(&copy.layout)).count());
        for table in &self.tables[tables.len()..] {
            let columns = self.named_columns(table)?;
            let columns = columns.iter().map(|(.., state)| state.no_cells()).collect();
            tables.push(TableImage {
                layout: table.shared_layout(),
                entities: Vec::new(),
                columns,
            });
        }

        let mut jobs = Vec::new();
        for (table, copy) in self.tables.iter().zip(&mut tables) {
            table.entities().clone_into(&mut copy.entities);
            jobs.extend(copy.columns.iter_mut().enumerate().map(|column| (table, column)));
        }
        executor.share_mut(&mut self.copiers(), &mut jobs, |(), _, (table, (column, cells))| {
            cells.0.copy_from(table, *column);
        });
        entities.copy_from(&self.entities);
        *image = Image { entities, tables };
        Ok(())
    }

    /// Whether it has just the tables of an image, each [added](Self::add_table) with the same layout.
    pub fn fits(&self, image: &Image) -> bool {
        let mut pairs = self.tables.iter().zip(&image.tables);
        self.tables.len() == image.tables.len()
            && pairs.all(|(table, copy)| table.fixed && table.is_of(&copy.layout))
    }

    /// Replaces all entities and components with those of an image that [fits](Self::fits).
    ///
    /// # Panics
    /// If a component or the executor does. All entities are then despawned, and the image still fits.
    pub fn restore(&mut self, image: &Image, executor: &dyn Executor) -> Result<(), Error> {
        if !self.fits(image) {
            return Err(Error::MisfitImage);
        }
        self.entities.copy_from(&image.entities);
        let mut panic = DeferredPanic::default();
        if !panic.catch(|| self.copy_rows(image, executor)) {
            // Some rows have their old ids or their old values, and neither state can be had whole.
            self.entities.release_all();
            self.tables.iter_mut().for_each(|table| table.clear(&mut panic));
        }
        panic.resume();
        Ok(())
    }

    /// Makes each table hold the rows that it has in an image that fits.
    fn copy_rows(&mut self, image: &Image, executor: &dyn Executor) {
        let mut jobs = Vec::new();
        for ((id, table), copy) in (0..).map(TableId).zip(&mut self.tables).zip(&image.tables) {
            table.reassign(&copy.entities);
            jobs.extend((0..table.len().div_ceil(CHUNK_ROWS)).map(|chunk| (id, chunk)));
        }

        let mut lanes = self.copiers();
        let (_, chunks) = self.split();
        executor.share_mut(&mut lanes, &mut jobs, |(), _, &mut (table, index)| {
            let mut chunk = chunks.lend(table, index).expect("each chunk is one job");
            for (column, cells) in image.tables[table.index()].columns.iter().enumerate() {
                cells.0.copy_to(index * CHUNK_ROWS, &mut chunk, column);
            }
        });
    }

    /// A lane for each thread that is worth waking to copy this world.
    fn copiers(&self) -> Vec<()> {
        vec![(); 1 + self.entities.len() / (8 * CHUNK_ROWS)]
    }
}
