//! Tuples of components that are stored and taken together.

use super::{Component, TypeInfo};

/// A tuple of up to twelve components of different types.
pub trait Bundle: sealed::Bundle + Send + 'static {}

/// A tuple of slices of plain components, which holds the rows of a [`Bundle`] column by column.
pub trait Columns: sealed::Columns {}

pub(crate) mod sealed {
    pub trait Columns {
        type Row: super::Bundle;

        /// The length that all the slices have, if they agree.
        fn rows(&self) -> Option<usize>;

        /// # Safety
        /// Each pointer is to a column of the member's type, with room for the slice from `row` on.
        unsafe fn write(self, columns: <Self::Row as Bundle>::Pointers, row: usize);
    }

    pub trait Bundle {
        /// One pointer for each member.
        type Pointers: Copy;

        fn types() -> Vec<super::TypeInfo>;

        /// Asks `column` for the start of each member's column, by the member's position.
        fn pointers(column: impl FnMut(usize) -> *mut u8) -> Self::Pointers;

        /// Where each member lies within a bundle at this address.
        fn places(bundle: *mut Self) -> [*mut u8; 12];

        /// # Safety
        /// Each pointer is to a column of the member's type that has room for `row`.
        unsafe fn write(self, columns: Self::Pointers, row: usize);

        /// # Safety
        /// As for `write`, and the values are initialized and not used again.
        unsafe fn read(columns: Self::Pointers, row: usize) -> Self;
    }
}

macro_rules! bundle {
    ($($member:ident $position:tt),*) => {
        impl<$($member: Component),*> Bundle for ($($member,)*) {}

        #[allow(unused, clippy::unused_unit, reason = "the empty tuple uses nothing")]
        impl<$($member: Component),*> sealed::Bundle for ($($member,)*) {
            type Pointers = ($(*mut $member,)*);

            fn types() -> Vec<TypeInfo> {
                vec![$(TypeInfo::of::<$member>()),*]
            }

            #[inline]
            fn pointers(mut column: impl FnMut(usize) -> *mut u8) -> Self::Pointers {
                ($(column($position).cast::<$member>(),)*)
            }

            fn places(bundle: *mut Self) -> [*mut u8; 12] {
                let mut places = [bundle.cast::<u8>(); 12];
                $(places[$position] = places[$position].wrapping_add(std::mem::offset_of!(Self, $position));)*
                places
            }

            #[inline]
            unsafe fn write(self, columns: Self::Pointers, row: usize) {
                // SAFETY: as the caller promises.
                unsafe { $(columns.$position.add(row).write(self.$position);)* }
            }

            #[inline]
            unsafe fn read(columns: Self::Pointers, row: usize) -> Self {
                // SAFETY: as the caller promises.
                unsafe { ($(columns.$position.add(row).read(),)*) }
            }
        }

        impl<$($member: Component + Copy),*> Columns for ($(&[$member],)*) {}

        #[allow(unused, reason = "the empty tuple uses nothing")]
        impl<$($member: Component + Copy),*> sealed::Columns for ($(&[$member],)*) {
            type Row = ($($member,)*);

            fn rows(&self) -> Option<usize> {
                let lengths: &[usize] = &[$(self.$position.len()),*];
                let rows = lengths.first().copied().unwrap_or(0);
                lengths.iter().all(|&length| length == rows).then_some(rows)
            }

            unsafe fn write(self, columns: ($(*mut $member,)*), row: usize) {
                // SAFETY: as the caller promises, and a borrowed slice lies outside that room.
                unsafe {
                    $(columns.$position.add(row).copy_from_nonoverlapping(self.$position.as_ptr(), self.$position.len());)*
                }
            }
        }
    };
}

crate::for_each_tuple!(bundle);
