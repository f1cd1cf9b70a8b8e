//! A state type without its Rust type, for columns that are only known at run time.

use std::any::{Any, TypeId};
use std::mem::needs_drop;

use crate::plain::{Plain, PlainType, TypeKey};
use crate::state::{CellHasher, ReadError, Shape, Sink, Source, State, Symbols, Value};
use crate::{ChunkMut, Column, ColumnInfo, Table};

/// The operations of one [`State`] type.
#[derive(Clone, Copy, Debug)]
pub struct StateType {
    id: TypeId,
    plain: Option<PlainType>,
    name: &'static str,
    shape: fn() -> Shape,
    hash_rows: fn(&Table, usize, usize, &Symbols, &mut [u64]),
    /// Writes some rows as the items of a list.
    write_items: fn(&Table, usize, &[u32], &mut Vec<u8>),
    write_prototype: fn(&ColumnInfo, &mut Vec<u8>),
    new_cells: fn() -> Box<dyn AnyCells>,
}

impl StateType {
    /// The operations of `T`.
    pub fn of<T: State>() -> Self {
        Self {
            id: TypeId::of::<T>(),
            plain: None,
            name: T::NAME,
            shape: T::shape,
            hash_rows: |table, column, start, symbols, hashes| {
                let (cells, mut hasher) = (values::<T>(table, column), CellHasher::new(symbols));
                for (cell, hash) in cells.get(start..).unwrap_or(&[]).iter().zip(hashes) {
                    hasher.add(cell, hash);
                }
            },
            write_items: |table, column, rows, bytes| {
                let values = values::<T>(table, column);
                for &row in rows {
                    bytes.item(|bytes| values[row as usize].write(bytes));
                }
            },
            write_prototype: |column, bytes| {
                if let Some(value) = column.prototype::<T>() {
                    value.write(bytes);
                }
            },
            new_cells: || Box::<Vec<T>>::default(),
        }
    }

    /// The operations of a plain type.
    pub fn of_plain(of: PlainType) -> Self {
        Self {
            plain: Some(of),
            name: of.name(),
            hash_rows: |table, column, start, symbols, hashes| {
                let ((of, bytes), mut hasher) =
                    (plain_values(table, column), CellHasher::new(symbols));
                for (row, hash) in (start..table.len()).zip(hashes) {
                    hasher.add_with(hash, |hasher| of.write(&bytes[row * of.size()..], hasher));
                }
            },
            write_items: |table, column, rows, out| {
                let (of, bytes) = plain_values(table, column);
                for &row in rows {
                    out.item(|out| of.write(&bytes[row as usize * of.size()..], out));
                }
            },
            write_prototype: |column, bytes| {
                column.plain_prototype().iter().for_each(|it| it.of().write(it.bytes(), bytes));
            },
            id: crate::storage::TypeInfo::of_plain(of).id,
            ..Self::of::<()>()
        }
    }

    /// What tells it from all other types.
    pub fn key(&self) -> TypeKey {
        self.plain.map_or(TypeKey { rust: self.id, plain: None }, PlainType::key)
    }

    /// The Rust type.
    pub fn id(&self) -> TypeId {
        self.id
    }

    /// The type's [`State::NAME`].
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The type's [`State::shape`].
    pub fn shape(&self) -> Shape {
        self.plain.map_or_else(self.shape, |of| of.shape().clone())
    }

    /// Writes some rows of a column as a list.
    ///
    /// # Panics
    /// If the column is of another type, or there is no such row.
    pub fn write_rows(&self, table: &Table, column: usize, rows: &[u32], bytes: &mut Vec<u8>) {
        (rows.len() as u32).write(bytes);
        (self.write_items)(table, column, rows, bytes);
    }

    /// The bytes of the value that a column of this type gives its new rows.
    pub fn prototype(&self, column: &ColumnInfo) -> Vec<u8> {
        let mut bytes = Vec::new();
        (self.write_prototype)(column, &mut bytes);
        bytes
    }

    /// Reads back what [`write_rows`](Self::write_rows) wrote.
    pub fn read_rows(&self, source: &mut Source<'_>) -> Result<Cells, ReadError> {
        let mut cells = self.no_cells();
        cells.0.read(source).map(|()| cells)
    }

    pub(crate) fn no_cells(&self) -> Cells {
        Cells(match self.plain {
            Some(of) => Box::new(PlainCells { of, element: self.id, count: 0, bytes: Vec::new() }),
            None => (self.new_cells)(),
        })
    }

    /// Feeds each row from `start` on to a hasher of its own.
    pub(crate) fn hash_rows(
        &self,
        table: &Table,
        column: usize,
        start: usize,
        symbols: &Symbols,
        to: &mut [u64],
    ) {
        (self.hash_rows)(table, column, start, symbols, to);
    }

    pub(crate) fn inspect_row(
        &self,
        table: &Table,
        column: usize,
        row: usize,
        symbols: &Symbols,
    ) -> Value {
        let mut bytes = Vec::new();
        (self.write_items)(table, column, &[row as u32], &mut bytes);
        Value::of_bytes(&self.shape(), &bytes, symbols)
    }
}

fn values<T: State>(table: &Table, column: usize) -> &[T] {
    table.column(Column::at(column)).expect("the operations were looked up by the column's type")
}

fn plain_values(table: &Table, column: usize) -> (PlainType, &[u8]) {
    let found = table.layout().columns()[column].plain().zip(table.bytes(column));
    found.expect("the operations were looked up by the column's type")
}

/// The values of a column, outside any table.
pub struct Cells(pub(crate) Box<dyn AnyCells>);

impl Cells {
    /// The values, if they are of this type.
    pub fn values<T: State>(&self) -> Option<&[T]> {
        let cells: &dyn Any = &*self.0;
        cells.downcast_ref::<Vec<T>>().map(Vec::as_slice)
    }
}

pub(crate) trait AnyCells: Any + Send + Sync {
    fn element(&self) -> TypeId;
    fn len(&self) -> usize;
    fn read(&mut self, source: &mut Source<'_>) -> Result<(), ReadError>;
    fn copy_from(&mut self, table: &Table, column: usize);
    /// Overwrites a chunk's part of a column with the values from `start` on.
    fn copy_to(&self, start: usize, chunk: &mut ChunkMut<'_>, column: usize);
}

impl<T: State> AnyCells for Vec<T> {
    fn element(&self) -> TypeId {
        TypeId::of::<T>()
    }

    fn len(&self) -> usize {
        self.len()
    }

    fn read(&mut self, source: &mut Source<'_>) -> Result<(), ReadError> {
        let count = source.count()?;
        self.reserve_exact(count);
        let mut previous: &[u8] = &[];
        for _ in 0..count {
            let rest = source.rest();
            // A clone may share the heap data that reading would allocate for each row.
            let cell = match self.last() {
                Some(twin) if const { needs_drop::<T>() } && rest.starts_with(previous) => {
                    source.take(previous.len())?;
                    twin.clone()
                }
                _ => source.item(T::read)?,
            };
            self.push(cell);
            previous = &rest[..rest.len() - source.rest().len()];
        }
        Ok(())
    }

    fn copy_from(&mut self, table: &Table, column: usize) {
        let values = values::<T>(table, column);
        if const { needs_drop::<T>() } {
            // This reuses what the old values have allocated.
            values.clone_into(self);
        } else {
            self.clear();
            self.extend_from_slice(values);
        }
    }

    fn copy_to(&self, start: usize, chunk: &mut ChunkMut<'_>, column: usize) {
        let cells = chunk.column::<T>(Column::at(column)).expect("an image has its table's types");
        cells.clone_from_slice(&self[start..start + cells.len()]);
    }
}

struct PlainCells {
    of: PlainType,
    element: TypeId,
    count: usize,
    bytes: Vec<u8>,
}

impl AnyCells for PlainCells {
    fn element(&self) -> TypeId {
        self.element
    }

    fn len(&self) -> usize {
        self.count
    }

    fn read(&mut self, source: &mut Source<'_>) -> Result<(), ReadError> {
        let of = self.of;
        source.list(|source| {
            self.bytes.extend(Plain::read(of, source)?.bytes());
            self.count += 1;
            Ok(())
        })
    }

    fn copy_from(&mut self, table: &Table, column: usize) {
        self.count = table.len();
        plain_values(table, column).1.clone_into(&mut self.bytes);
    }

    fn copy_to(&self, start: usize, chunk: &mut ChunkMut<'_>, column: usize) {
        let cells = chunk.bytes(column).expect("an image has its table's types");
        cells.copy_from_slice(&self.bytes[start * self.of.size()..][..cells.len()]);
    }
}
