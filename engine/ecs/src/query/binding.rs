//! A query resolved against one layout, and the rows that it reaches.

use std::marker::PhantomData;
use std::ops::Range;

use super::terms::{Query, check_columns};
use crate::{Column, Component, Error, Layout};

/// The positions of a query's columns in one layout, known not to alias.
pub struct Binding<Q: Query> {
    pub(crate) columns: Q::Columns,
}

impl<Q: Query> Binding<Q> {
    /// Finds the columns by type. Fails if one is missing, or is borrowed mutably and again.
    pub fn new(layout: &Layout) -> Result<Self, Error> {
        Self::checked(Q::columns(layout)?)
    }

    /// Both bindings at once. Fails if one writes a column that the other uses.
    pub fn and<R: Query>(self, other: Binding<R>) -> Result<Binding<(Q, R)>, Error> {
        Binding::checked((self.columns, other.columns))
    }

    fn checked(columns: Q::Columns) -> Result<Self, Error> {
        check_columns::<Q>(columns)?;
        Ok(Self { columns })
    }
}

impl<T: Component> From<Column<T>> for Binding<&mut T> {
    fn from(column: Column<T>) -> Self {
        Self { columns: column.index() as u32 }
    }
}

impl<T: Component> From<Option<Column<T>>> for Binding<Option<&mut T>> {
    fn from(column: Option<Column<T>>) -> Self {
        Self { columns: column.map(|column| column.index() as u32) }
    }
}

impl<Q: Query> Clone for Binding<Q> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Q: Query> Copy for Binding<Q> {}

/// A run of rows seen through a query, numbered from 0.
pub struct Rows<'w, Q: Query> {
    pointers: Q::Pointers,
    rows: Range<usize>,
    marker: PhantomData<&'w mut ()>,
}

impl<'w, Q: Query> Rows<'w, Q> {
    /// # Safety
    /// The rows exist, the pointers do not alias, and `Q` may borrow them for `'w`.
    #[inline]
    pub(crate) unsafe fn new(pointers: Q::Pointers, rows: Range<usize>) -> Self {
        Self { pointers, rows, marker: PhantomData }
    }

    /// One row, if there is one with that number.
    #[inline]
    pub fn get(&mut self, row: usize) -> Option<Q::Item<'_>> {
        let exists = row < self.rows.end - self.rows.start;
        // SAFETY: the row is one of ours, and `self` stays borrowed while the item lives.
        exists.then(|| unsafe { Q::item(self.pointers, self.rows.start + row) })
    }

    /// All the rows, column by column.
    #[inline]
    pub fn into_slices(self) -> Q::Slices<'w> {
        // SAFETY: these are our rows, and `self` is consumed.
        unsafe { Q::slices(self.pointers, self.rows) }
    }
}

impl<'w, Q: Query> Iterator for Rows<'w, Q> {
    type Item = Q::Item<'w>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        // SAFETY: the row is one of ours, and stops being so.
        self.rows.next().map(|row| unsafe { Q::item(self.pointers, row) })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }

    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(self, init: B, mut f: F) -> B {
        // SAFETY: each of our rows is given out once.
        self.rows.fold(init, |done, row| f(done, unsafe { Q::item(self.pointers, row) }))
    }
}

impl<Q: Query> ExactSizeIterator for Rows<'_, Q> {}
