//! The hash of a world, and looking at its rows by field name.

use std::sync::atomic::{AtomicU64, Ordering};

use phalanx_jobs::Executor;

use super::World;
use crate::state::{CellHasher, Hasher, Sink, State, Symbols, Value, mix};
use crate::{CHUNK_ROWS, ColumnInfo, Entity, Error, StateType, Table};

impl World {
    /// Lets [`hash`](Self::hash) and [`inspect`](Self::inspect) read a component type.
    pub fn track(&mut self, state: StateType) {
        self.tracked.insert(state.id(), state);
    }

    /// A hash of all entities, components and world modules, and of the ids to come.
    ///
    /// It goes by names, so the order of rows, columns, tables and symbols does not matter.
    /// Fails if an entity has a component that is not [tracked](Self::track).
    pub fn hash(&self, symbols: &Symbols, executor: &dyn Executor) -> Result<u64, Error> {
        self.hash_beside(symbols, executor, &|| 0)
    }

    /// Like [`hash`](Self::hash), plus a number that one thread works out while the others hash rows.
    pub fn hash_beside(
        &self,
        symbols: &Symbols,
        executor: &dyn Executor,
        beside: &(dyn Fn() -> u64 + Sync),
    ) -> Result<u64, Error> {
        let mut tables = Vec::new();
        for table in self.tables.iter().filter(|table| !table.is_empty()) {
            let mut columns = self.named_columns(table)?;
            columns.sort_by_key(|&(name, ..)| name);
            let mut seed = Hasher::new(symbols);
            seed.text(table.layout().name());
            columns.iter().for_each(|(name, ..)| seed.text(name));
            tables.push((table, columns, seed.finish()));
        }
        let jobs: Vec<_> = (tables.iter())
            .flat_map(|each| (0..each.0.len()).step_by(CHUNK_ROWS).map(move |start| (each, start)))
            .collect();

        let rows = AtomicU64::new(0);
        executor.for_each(1 + jobs.len(), |job| {
            let Some(&((table, columns, seed), start)) = jobs.get(job.wrapping_sub(1)) else {
                rows.fetch_add(beside(), Ordering::Relaxed);
                return;
            };
            let entities = &table.entities()[start..table.len().min(start + CHUNK_ROWS)];
            let hashes = &mut [*seed; CHUNK_ROWS][..entities.len()];
            let mut hasher = CellHasher::new(symbols);
            entities.iter().zip(&mut *hashes).for_each(|(entity, hash)| hasher.add(entity, hash));
            for (_, column, state) in columns {
                state.hash_rows(table, *column, start, symbols, hashes);
            }
            let sum = hashes.iter().map(|&hash| mix(hash)).fold(0, u64::wrapping_add);
            rows.fetch_add(sum, Ordering::Relaxed);
        });

        let mut hasher = Hasher::new(symbols);
        rows.into_inner().write(&mut hasher);
        self.entities.write_free_list(&mut hasher);
        self.modules.hash(&mut hasher);
        Ok(hasher.finish())
    }

    /// An entity's components as a record, each under its column's key or its type's name.
    pub fn inspect(&self, entity: Entity, symbols: &Symbols) -> Result<Value, Error> {
        let at = self.locate(entity)?;
        let table = &self.tables[at.table.index()];
        let fields = self.named_columns(table)?.into_iter().map(|(name, column, state)| {
            (name.to_owned(), state.inspect_row(table, column, at.row as usize, symbols))
        });
        Ok(Value::Record(fields.collect()))
    }

    pub(super) fn named_columns<'w>(
        &'w self,
        table: &'w Table,
    ) -> Result<Vec<(&'w str, usize, StateType)>, Error> {
        let named = |(index, column): (usize, &'w ColumnInfo)| {
            let state = column.plain().map(StateType::of_plain);
            let state = state.or_else(|| self.tracked.get(column.element()).copied());
            let state = state.ok_or(Error::Untracked(column.element_name()))?;
            Ok((column.key().unwrap_or(state.name()), index, state))
        };
        let columns: Vec<_> =
            table.layout().columns().iter().enumerate().map(named).collect::<Result<_, Error>>()?;
        for (index, (name, ..)) in columns.iter().enumerate() {
            if columns[..index].iter().any(|(earlier, ..)| earlier == name) {
                return Err(Error::DuplicateColumn((*name).to_owned()));
            }
        }
        Ok(columns)
    }
}
