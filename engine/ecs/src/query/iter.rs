//! Iteration over every table that a query matches.

use std::slice;

use phalanx_jobs::Executor;

use super::{Query, Rows};
use crate::{CHUNK_ROWS, Table};

/// The rows that match a query, in no promised order.
///
/// `for_each`, [`chunks`](Self::chunks) and [`par_chunks`](Self::par_chunks) let the compiler
/// vectorize; a `for` loop usually does not.
pub struct QueryIter<'w, Q: Query> {
    current: Option<Rows<'w, Q>>,
    tables: Matches<'w, Q>,
}

/// Yields each table that is not empty and has the query's columns.
enum Matches<'w, Q: Query> {
    Search(slice::Iter<'w, Table>),
    Known(&'w [Table], slice::Iter<'w, (u32, Q::Columns)>),
}

impl<'w, Q: Query> Iterator for Matches<'w, Q> {
    type Item = (&'w Table, Q::Columns);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::Search(tables) => tables
                .filter(|table| !table.is_empty())
                .find_map(|table| Some((table, Q::columns(table.layout()).ok()?))),
            Self::Known(tables, known) => known
                .map(|&(index, columns)| (&tables[index as usize], columns))
                .find(|(table, _)| !table.is_empty()),
        }
    }

    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, mut done: B, mut f: F) -> B {
        if let Self::Known(tables, known) = &mut self {
            for &(index, columns) in known {
                if let Some(table) = tables.get(index as usize).filter(|it| !it.is_empty()) {
                    done = f(done, (table, columns));
                }
            }
        }
        for found in self {
            done = f(done, found);
        }
        done
    }
}

impl<'w, Q: Query> QueryIter<'w, Q> {
    /// # Safety
    /// `Q` does not alias, and may borrow all the tables for `'w`.
    #[inline]
    pub(crate) unsafe fn search(tables: &'w [Table]) -> Self {
        Self { current: None, tables: Matches::Search(tables.iter()) }
    }

    /// # Safety
    /// As for `search`, and `known` names no table twice.
    #[inline]
    pub(crate) unsafe fn known(tables: &'w [Table], known: &'w [(u32, Q::Columns)]) -> Self {
        Self { current: None, tables: Matches::Known(tables, known.iter()) }
    }

    /// The remaining rows as slices, one set for each table.
    #[inline]
    pub fn chunks(self) -> impl Iterator<Item = Q::Slices<'w>> {
        self.runs().map(Rows::into_slices)
    }

    /// Calls `job` on slices of the remaining rows, in parallel.
    pub fn par_chunks(self, executor: &dyn Executor, job: impl Fn(Q::Slices<'_>) + Sync)
    where
        Q::Slices<'w>: Send,
    {
        // Typed loops are light, so each job takes several chunks.
        const JOB_ROWS: usize = 8 * CHUNK_ROWS;
        if let Some(begun) = self.current {
            job(begun.into_slices());
        }
        let mut jobs = Vec::new();
        for (table, columns) in self.tables {
            let starts = (0..table.len()).step_by(JOB_ROWS);
            jobs.extend(starts.map(|start| (table, columns, start)));
        }
        executor.for_each_chunk_mut(&mut jobs, 1, |_, claimed| {
            let (table, columns, start) = claimed[0];
            if let Some(pointers) = Q::pointers(columns, table) {
                // SAFETY: jobs cover disjoint rows, and each one is claimed at most once.
                job(unsafe { Q::slices(pointers, start..table.len().min(start + JOB_ROWS)) });
            }
        });
    }

    #[inline]
    fn runs(self) -> impl Iterator<Item = Rows<'w, Q>> {
        self.current.into_iter().chain(self.tables.filter_map(Self::open))
    }

    #[inline]
    fn open((table, columns): (&'w Table, Q::Columns)) -> Option<Rows<'w, Q>> {
        // SAFETY: the constructors' promise, and each table is matched once.
        Some(unsafe { Rows::new(Q::pointers(columns, table)?, 0..table.len()) })
    }
}

impl<'w, Q: Query> Iterator for QueryIter<'w, Q> {
    type Item = Q::Item<'w>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(item) = self.current.as_mut().and_then(Rows::next) {
                return Some(item);
            }
            self.current = Self::open(self.tables.next()?);
        }
    }

    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(self, init: B, mut f: F) -> B {
        self.runs().fold(init, |done, rows| rows.fold(done, &mut f))
    }
}
