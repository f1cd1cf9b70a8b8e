//! What a query can ask for.

use std::any::{TypeId, type_name};
use std::marker::PhantomData;
use std::ops::Range;
use std::slice;

use crate::{Component, Entity, Error, Layout, Table};

/// `&T`, `&mut T`, [`Entity`], `Option<Q>`, [`With`], [`Without`], or a tuple of up to twelve.
pub trait Query: sealed::Term {
    /// What one row gives.
    type Item<'w>;
    /// What a run of rows gives: the same, with slices for references.
    type Slices<'w>;

    /// # Safety
    /// The row exists in the table that gave `pointers`, and may be borrowed so for `'w`.
    #[doc(hidden)]
    unsafe fn item<'w>(pointers: Self::Pointers, row: usize) -> Self::Item<'w>;

    /// # Safety
    /// As for `item`, for each of the rows.
    #[doc(hidden)]
    unsafe fn slices<'w>(pointers: Self::Pointers, rows: Range<usize>) -> Self::Slices<'w>;
}

/// A query that changes nothing.
pub trait ReadOnly: Query + sealed::ReadOnly {}

impl<Q: Query + sealed::ReadOnly> ReadOnly for Q {}

mod sealed {
    use super::{Error, Layout, Table};

    /// One borrowed column, told apart from others by `key`.
    #[derive(Clone, Copy)]
    pub struct Access<K> {
        pub key: K,
        pub mutable: bool,
        pub name: &'static str,
    }

    pub trait Term {
        /// Positions in a layout.
        type Columns: Copy + Send + Sync + 'static;
        /// Starts of columns in a table.
        type Pointers: Copy;

        fn each_type(visit: &mut impl FnMut(Access<super::TypeId>));
        fn each_column(columns: Self::Columns, visit: &mut impl FnMut(Access<u32>));
        fn columns(layout: &Layout) -> Result<Self::Columns, Error>;
        /// `None` if the table has other types at those positions.
        fn pointers(columns: Self::Columns, table: &Table) -> Option<Self::Pointers>;
    }

    pub trait ReadOnly {}
}

use sealed::{Access, Term};

/// Compares every pair of accesses, which folds to a constant.
#[inline]
pub(crate) fn check_types<Q: Query>() -> Result<(), Error> {
    let mut result = Ok(());
    Q::each_type(&mut |outer| {
        let mut count = 0;
        Q::each_type(&mut |inner| count += u32::from(inner.key == outer.key));
        if outer.mutable && count > 1 {
            result = Err(outer.name);
        }
    });
    result.map_err(Error::Aliased)
}

pub(super) fn check_columns<Q: Query>(columns: Q::Columns) -> Result<(), Error> {
    check_accesses(&|mut visit| Q::each_column(columns, &mut visit))
}

type Visitor<'a> = &'a mut dyn FnMut(Access<u32>);

/// Apart from [`check_columns`], so that it is compiled once for all queries.
fn check_accesses(each_access: &dyn Fn(Visitor<'_>)) -> Result<(), Error> {
    let mut all = Vec::new();
    each_access(&mut |access| all.push(access));
    let uses = |key| all.iter().filter(|other| other.key == key).count();
    let aliased = all.iter().rfind(|access| access.mutable && uses(access.key) > 1);
    aliased.map_or(Ok(()), |access| Err(Error::Aliased(access.name)))
}

macro_rules! reference {
    ($mutable:literal, $from_raw_parts:ident $(, $mut:tt)?) => {
        impl<T: Component> Term for &$($mut)? T {
            type Columns = u32;
            type Pointers = *mut T;

            #[inline]
            fn each_type(visit: &mut impl FnMut(Access<TypeId>)) {
                visit(Access { key: TypeId::of::<T>(), mutable: $mutable, name: type_name::<T>() });
            }

            fn each_column(key: u32, visit: &mut impl FnMut(Access<u32>)) {
                visit(Access { key, mutable: $mutable, name: type_name::<T>() });
            }

            #[inline]
            fn columns(layout: &Layout) -> Result<u32, Error> {
                layout.require::<T>()
            }

            #[inline]
            fn pointers(column: u32, table: &Table) -> Option<*mut T> {
                table.pointer(column as usize)
            }
        }

        impl<T: Component> Query for &$($mut)? T {
            type Item<'w> = &'w $($mut)? T;
            type Slices<'w> = &'w $($mut)? [T];

            #[inline]
            unsafe fn item<'w>(start: *mut T, row: usize) -> Self::Item<'w> {
                // SAFETY: as the caller promises.
                unsafe { &$($mut)? *start.add(row) }
            }

            #[inline]
            unsafe fn slices<'w>(start: *mut T, rows: Range<usize>) -> Self::Slices<'w> {
                // SAFETY: as the caller promises.
                unsafe { slice::$from_raw_parts(start.add(rows.start), rows.len()) }
            }
        }
    };
}

reference!(false, from_raw_parts);
reference!(true, from_raw_parts_mut, mut);

impl<T> sealed::ReadOnly for &T {}

impl Term for Entity {
    type Columns = ();
    type Pointers = *const Entity;

    fn each_type(_: &mut impl FnMut(Access<TypeId>)) {}

    fn each_column((): (), _: &mut impl FnMut(Access<u32>)) {}

    #[inline]
    fn columns(_: &Layout) -> Result<(), Error> {
        Ok(())
    }

    #[inline]
    fn pointers((): (), table: &Table) -> Option<*const Entity> {
        Some(table.entities().as_ptr())
    }
}

impl Query for Entity {
    type Item<'w> = Entity;
    type Slices<'w> = &'w [Entity];

    #[inline]
    unsafe fn item<'w>(start: *const Entity, row: usize) -> Self::Item<'w> {
        // SAFETY: as the caller promises.
        unsafe { *start.add(row) }
    }

    #[inline]
    unsafe fn slices<'w>(start: *const Entity, rows: Range<usize>) -> Self::Slices<'w> {
        // SAFETY: as the caller promises.
        unsafe { slice::from_raw_parts(start.add(rows.start), rows.len()) }
    }
}

impl sealed::ReadOnly for Entity {}

impl<Q: Query> Term for Option<Q> {
    type Columns = Option<Q::Columns>;
    type Pointers = Option<Q::Pointers>;

    #[inline]
    fn each_type(visit: &mut impl FnMut(Access<TypeId>)) {
        Q::each_type(visit);
    }

    fn each_column(columns: Self::Columns, visit: &mut impl FnMut(Access<u32>)) {
        if let Some(columns) = columns {
            Q::each_column(columns, visit);
        }
    }

    #[inline]
    fn columns(layout: &Layout) -> Result<Self::Columns, Error> {
        Ok(Q::columns(layout).ok())
    }

    #[inline]
    fn pointers(columns: Self::Columns, table: &Table) -> Option<Self::Pointers> {
        let Some(columns) = columns else { return Some(None) };
        Some(Some(Q::pointers(columns, table)?))
    }
}

impl<Q: Query> Query for Option<Q> {
    type Item<'w> = Option<Q::Item<'w>>;
    type Slices<'w> = Option<Q::Slices<'w>>;

    #[inline]
    unsafe fn item<'w>(pointers: Self::Pointers, row: usize) -> Self::Item<'w> {
        // SAFETY: as the caller promises.
        Some(unsafe { Q::item(pointers?, row) })
    }

    #[inline]
    unsafe fn slices<'w>(pointers: Self::Pointers, rows: Range<usize>) -> Self::Slices<'w> {
        // SAFETY: as the caller promises.
        Some(unsafe { Q::slices(pointers?, rows) })
    }
}

impl<Q: sealed::ReadOnly> sealed::ReadOnly for Option<Q> {}

/// `Q`, on entities that also have a `T`, which is not borrowed.
pub struct With<Q, T>(PhantomData<(Q, T)>);

/// `Q`, on entities that have no `T`.
pub struct Without<Q, T>(PhantomData<(Q, T)>);

macro_rules! filter {
    ($filter:ident, $wanted:literal) => {
        impl<Q: Query, T: Component> Term for $filter<Q, T> {
            type Columns = Q::Columns;
            type Pointers = Q::Pointers;

            #[inline]
            fn each_type(visit: &mut impl FnMut(Access<TypeId>)) {
                Q::each_type(visit);
            }

            fn each_column(columns: Q::Columns, visit: &mut impl FnMut(Access<u32>)) {
                Q::each_column(columns, visit);
            }

            #[inline]
            fn columns(layout: &Layout) -> Result<Q::Columns, Error> {
                if layout.find::<T>().is_some() != $wanted {
                    return Err(Error::Filtered(type_name::<T>()));
                }
                Q::columns(layout)
            }

            #[inline]
            fn pointers(columns: Q::Columns, table: &Table) -> Option<Q::Pointers> {
                Q::pointers(columns, table)
            }
        }

        impl<Q: Query, T: Component> Query for $filter<Q, T> {
            type Item<'w> = Q::Item<'w>;
            type Slices<'w> = Q::Slices<'w>;

            #[inline]
            unsafe fn item<'w>(pointers: Q::Pointers, row: usize) -> Q::Item<'w> {
                // SAFETY: as the caller promises.
                unsafe { Q::item(pointers, row) }
            }

            #[inline]
            unsafe fn slices<'w>(pointers: Q::Pointers, rows: Range<usize>) -> Q::Slices<'w> {
                // SAFETY: as the caller promises.
                unsafe { Q::slices(pointers, rows) }
            }
        }

        impl<Q: sealed::ReadOnly, T> sealed::ReadOnly for $filter<Q, T> {}
    };
}

filter!(With, true);
filter!(Without, false);

macro_rules! tuple {
    ($($member:ident $position:tt),*) => {
        #[allow(unused, reason = "the empty tuple uses nothing")]
        impl<$($member: Query),*> Term for ($($member,)*) {
            type Columns = ($($member::Columns,)*);
            type Pointers = ($($member::Pointers,)*);

            #[inline]
            fn each_type(visit: &mut impl FnMut(Access<TypeId>)) {
                $($member::each_type(visit);)*
            }

            fn each_column(columns: Self::Columns, visit: &mut impl FnMut(Access<u32>)) {
                $($member::each_column(columns.$position, visit);)*
            }

            #[inline]
            fn columns(layout: &Layout) -> Result<Self::Columns, Error> {
                Ok(($($member::columns(layout)?,)*))
            }

            #[inline]
            fn pointers(columns: Self::Columns, table: &Table) -> Option<Self::Pointers> {
                Some(($($member::pointers(columns.$position, table)?,)*))
            }
        }

        #[allow(unused, clippy::unused_unit, reason = "the empty tuple uses nothing")]
        impl<$($member: Query),*> Query for ($($member,)*) {
            type Item<'w> = ($($member::Item<'w>,)*);
            type Slices<'w> = ($($member::Slices<'w>,)*);

            #[inline]
            unsafe fn item<'w>(pointers: Self::Pointers, row: usize) -> Self::Item<'w> {
                // SAFETY: as the caller promises.
                unsafe { ($($member::item(pointers.$position, row),)*) }
            }

            #[inline]
            unsafe fn slices<'w>(pointers: Self::Pointers, rows: Range<usize>) -> Self::Slices<'w> {
                // SAFETY: as the caller promises.
                unsafe { ($($member::slices(pointers.$position, rows.clone()),)*) }
            }
        }

        impl<$($member: sealed::ReadOnly),*> sealed::ReadOnly for ($($member,)*) {}
    };
}

crate::for_each_tuple!(tuple);
