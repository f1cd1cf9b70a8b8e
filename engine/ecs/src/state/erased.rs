//! A state type without its Rust type, for columns that are only known at run time.

use std::any::TypeId;

use super::{Hasher, Shape, State, Symbols, Value};
use crate::{Column, Table};

/// The operations of one [`State`] type.
#[derive(Clone, Copy, Debug)]
pub struct StateType {
    id: TypeId,
    name: &'static str,
    shape: fn() -> Shape,
    hash_rows: fn(&Table, usize, usize, &mut [Hasher<'_>]),
    inspect_row: fn(&Table, usize, usize, &Symbols) -> Value,
}

impl StateType {
    /// The operations of `T`.
    pub fn of<T: State>() -> Self {
        Self {
            id: TypeId::of::<T>(),
            name: T::NAME,
            shape: T::shape,
            hash_rows: |table, column, start, hashers| {
                let rows = values::<T>(table, column).iter().skip(start);
                rows.zip(hashers).for_each(|(value, hasher)| value.write(hasher));
            },
            inspect_row: |table, column, row, symbols| {
                Value::of(&values::<T>(table, column)[row], symbols)
            },
        }
    }

    /// The Rust type.
    pub fn id(&self) -> TypeId {
        self.id
    }

    /// [`State::NAME`].
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// [`State::shape`].
    pub fn shape(&self) -> Shape {
        (self.shape)()
    }

    /// Feeds each row from `start` on to a hasher of its own.
    pub(crate) fn hash_rows(
        &self,
        table: &Table,
        column: usize,
        start: usize,
        to: &mut [Hasher<'_>],
    ) {
        (self.hash_rows)(table, column, start, to);
    }

    pub(crate) fn inspect_row(
        &self,
        table: &Table,
        column: usize,
        row: usize,
        symbols: &Symbols,
    ) -> Value {
        (self.inspect_row)(table, column, row, symbols)
    }
}

fn values<T: State>(table: &Table, column: usize) -> &[T] {
    table.column(Column::at(column)).expect("the operations were looked up by the column's type")
}
