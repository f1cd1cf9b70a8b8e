//! The columns of a table, described at run time.

use std::any::{Any, TypeId, type_name};
use std::marker::PhantomData;
use std::mem::needs_drop;
use std::sync::Arc;

use super::{Component, TypeInfo};
use crate::Error;
use crate::plain::{Plain, PlainType};

/// A position in a [`Layout`], with the type stored there.
#[derive(Debug)]
pub struct Column<T> {
    pub(crate) index: usize,
    marker: PhantomData<fn() -> T>,
}

impl<T> Column<T> {
    /// Refers to a position. Each use checks that the column there has this type.
    #[inline]
    pub const fn at(index: usize) -> Self {
        Self { index, marker: PhantomData }
    }

    /// The column's position in its layout.
    #[inline]
    pub const fn index(self) -> usize {
        self.index
    }
}

impl<T> Clone for Column<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Column<T> {}

/// The value that a column's new rows start with.
pub(crate) trait Prototype: Any + Send + Sync {
    /// Writes `count` clones. `to_drop` starts at 0, and counts those that a panic leaves to drop.
    ///
    /// # Safety
    /// `first` is aligned room for `count` values of the implementing type.
    unsafe fn fill(&self, first: *mut u8, count: usize, to_drop: &mut usize);
}

impl<T: Component + Clone> Prototype for T {
    unsafe fn fill(&self, first: *mut u8, count: usize, to_drop: &mut usize) {
        for row in 0..count {
            // SAFETY: as the caller promises.
            unsafe { first.cast::<T>().add(row).write(self.clone()) };
            if needs_drop::<T>() {
                *to_drop = row + 1;
            }
        }
    }
}

/// It is not `Clone`, since that would make it a prototype of its own type.
struct PlainPrototype(Plain);

impl Prototype for PlainPrototype {
    unsafe fn fill(&self, first: *mut u8, count: usize, _: &mut usize) {
        let value = self.0.bytes();
        for row in 0..count {
            // SAFETY: as the caller promises, for the plain type that its column was made with.
            unsafe { first.add(row * value.len()).copy_from(value.as_ptr(), value.len()) };
        }
    }
}

/// What one column holds.
#[derive(Clone)]
pub struct ColumnInfo {
    pub(crate) info: TypeInfo,
    key: Option<Arc<str>>,
    pub(crate) prototype: Option<Arc<dyn Prototype>>,
}

impl ColumnInfo {
    /// The run-time key. A column without one is found by its type, as queries do.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// The element type.
    pub fn element(&self) -> TypeId {
        self.info.id
    }

    /// The bytes of one element.
    pub fn element_size(&self) -> usize {
        self.info.size()
    }

    /// The value that new rows start with, if it is a `T`.
    pub(crate) fn prototype<T: Component>(&self) -> Option<&T> {
        let prototype: &dyn Any = self.prototype.as_deref()?;
        prototype.downcast_ref()
    }

    /// The value that new rows start with, if it is a [plain](Layout::add_plain) column.
    pub fn plain_prototype(&self) -> Option<&Plain> {
        let prototype: &dyn Any = self.prototype.as_deref()?;
        prototype.downcast_ref().map(|PlainPrototype(value)| value)
    }

    /// The type of a [plain](Layout::add_plain) column.
    pub fn plain(&self) -> Option<PlainType> {
        self.info.plain
    }

    /// The name of the element type, for messages.
    pub fn element_name(&self) -> &'static str {
        (self.info.name)()
    }
}

/// The name, columns and prototype row of a table.
///
/// Keyed columns let one type occur several times. Two tables may have equal layouts.
#[derive(Clone, Default)]
pub struct Layout {
    name: String,
    columns: Vec<ColumnInfo>,
}

impl Layout {
    /// A layout with no columns. The name is part of its rows' hash.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), columns: Vec::new() }
    }

    pub(crate) fn of_types(types: &[TypeInfo]) -> Self {
        let column = |&info| ColumnInfo { info, key: None, prototype: None };
        Self { name: String::new(), columns: types.iter().map(column).collect() }
    }

    /// The name, which is empty for tables that a world makes for bundles.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The columns, by position.
    pub fn columns(&self) -> &[ColumnInfo] {
        &self.columns
    }

    /// Adds the column that queries find for `T`, or replaces its prototype.
    pub fn set<T: Component + Clone>(&mut self, prototype: T) -> Column<T> {
        Column::at(self.set_erased(TypeInfo::of::<T>(), Arc::new(prototype)))
    }

    fn set_erased(&mut self, info: TypeInfo, prototype: Arc<dyn Prototype>) -> usize {
        let Some(column) = self.position(info.id) else { return self.push(info, None, prototype) };
        self.columns[column].prototype = Some(prototype);
        column
    }

    /// Adds a column that only its handle reaches. Fails if the key is taken.
    pub fn add_keyed<T: Component + Clone>(
        &mut self,
        key: &str,
        prototype: T,
    ) -> Result<Column<T>, Error> {
        let prototype = Arc::new(prototype);
        self.check_unused(key)?;
        Ok(Column::at(self.push(TypeInfo::of::<T>(), Some(key), prototype)))
    }

    /// Adds a keyed column of a plain type, and gives its position. If it has one with this key and
    /// type, only the prototype changes. Fails if the key is taken otherwise.
    pub fn add_plain(&mut self, key: &str, prototype: Plain) -> Result<usize, Error> {
        let info = TypeInfo::of_plain(prototype.of());
        let prototype = Arc::new(PlainPrototype(prototype));
        let is_ours = |it: &ColumnInfo| it.key() == Some(key) && it.info.is_same(&info);
        if let Some(column) = self.columns.iter().position(is_ours) {
            self.columns[column].prototype = Some(prototype);
            return Ok(column);
        }
        self.check_unused(key)?;
        Ok(self.push(info, Some(key), prototype))
    }

    fn check_unused(&self, key: &str) -> Result<(), Error> {
        if self.columns.iter().any(|column| column.key() == Some(key)) {
            return Err(Error::DuplicateColumn(key.to_owned()));
        }
        Ok(())
    }

    /// The column that queries find for `T`.
    #[inline]
    pub fn find<T: Component>(&self) -> Option<Column<T>> {
        self.position(TypeId::of::<T>()).map(Column::at)
    }

    /// The value that new rows of the column for `T` start with.
    pub fn prototype<T: Component>(&self) -> Option<&T> {
        self.columns[self.find::<T>()?.index].prototype()
    }

    #[inline]
    pub(crate) fn position(&self, id: TypeId) -> Option<usize> {
        self.columns.iter().position(|column| column.info.id == id && column.key.is_none())
    }

    pub(crate) fn require<T: Component>(&self) -> Result<u32, Error> {
        let column = self.find::<T>().ok_or(Error::MissingComponent(type_name::<T>()))?;
        Ok(column.index as u32)
    }

    fn push(&mut self, info: TypeInfo, key: Option<&str>, prototype: Arc<dyn Prototype>) -> usize {
        self.columns.push(ColumnInfo { info, key: key.map(Arc::from), prototype: Some(prototype) });
        self.columns.len() - 1
    }
}
