//! Structs that start with their own size, so that a later release can add to them.
//!
//! The caller's struct may be shorter than ours, so no reference to it is ever formed. Its `size`
//! is read first, and then only that many bytes are copied in or out.
//!
//! A new member must start at or after the `sizeof` of the release before. An earlier program's
//! `size` includes its trailing padding, which may hold anything.

use std::mem::MaybeUninit;
use std::ops::Range;

use crate::arguments::{check_array, null};
use crate::boundary::{Failure, Outcome, PHX_ERROR_SIZE};

/// Implement it with [`extensible!`].
///
/// # Safety
/// The struct starts with a `u32`, zero is a valid value of each member, and `MEMBERS` has them all.
pub(crate) unsafe trait Extensible: Copy {
    const NAME: &str;
    /// The bytes that each member takes.
    const MEMBERS: &[Range<usize>];
    const SIZE: u32 = size_of::<Self>() as u32;
}

/// Takes a struct of numbers, booleans and nullable pointers, with its members after `size`.
macro_rules! extensible {
    ($name:ident: $($member:ident),*) => {
        // SAFETY: the members are plain C values, and the check below covers the rest.
        unsafe impl $crate::extensible::Extensible for $name {
            const NAME: &str = stringify!($name);
            const MEMBERS: &[std::ops::Range<usize>] = &[0..size_of::<u32>(), $(
                $crate::extensible::member(std::mem::offset_of!($name, $member), |it: &$name| &it.$member)
            ),*];
        }

        const _: fn($name) -> u32 = {
            assert!(std::mem::offset_of!($name, size) == 0);
            |$name { size, $($member: _),* }| size
        };
    };
}
pub(crate) use extensible;

/// The bytes of a member. The function only names its type.
pub(crate) const fn member<S, M>(offset: usize, _: fn(&S) -> &M) -> Range<usize> {
    offset..offset + size_of::<M>()
}

/// Copies a struct from C. The members that its `size` leaves out are zero.
///
/// # Safety
/// Unless it is null, `given` leads to a `size`, and to as many bytes of a `T` as that says.
pub(crate) unsafe fn read<T: Extensible>(given: *const T) -> Outcome<T> {
    // SAFETY: by the contract.
    let size = unsafe { checked_size(given) }?;
    let mut copy = MaybeUninit::<T>::zeroed();
    // SAFETY: both have `size` bytes, and each member is then either all the caller's or zero.
    unsafe {
        copy.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(given.cast(), size);
        Ok(copy.assume_init())
    }
}

/// Copies an array of structs from C. They lie as far apart as the first one's `size` says.
///
/// # Safety
/// Unless it is null, `first` leads to `count` structs of that size, each as for [`read`].
pub(crate) unsafe fn read_all<T: Extensible>(first: *const T, count: usize) -> Outcome<Vec<T>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    // An earlier struct may have been less strictly aligned than ours.
    check_array(first.cast::<MaybeUninit<u32>>(), count)?;
    // SAFETY: by the contract.
    let stride = unsafe { checked_size(first) }?;
    let each = |index: usize| {
        let item = first.wrapping_byte_add(index * stride);
        // SAFETY: by the contract, and no more than `stride` bytes of the item are read.
        unsafe {
            match checked_size(item)? {
                size if size == stride => read(item),
                size => Err(bad_size::<T>(size, format_args!("the array's first has {stride}"))),
            }
        }
    };
    (0..count).map(each).collect()
}

/// Writes those members of a result that its `size` has room for. The `size` stays as it is.
///
/// # Safety
/// Unless it is null, `out` leads to a `size`, and to as many writable bytes as that says.
pub(crate) unsafe fn fill<T: Extensible>(out: *mut T, value: T) -> Outcome {
    const HEAD: usize = size_of::<u32>();
    // SAFETY: by the contract, and the checked size is from `HEAD` up to the size of `value`.
    unsafe {
        let rest = checked_size(out)? - HEAD;
        let members = (&raw const value).cast::<u8>().add(HEAD);
        out.cast::<u8>().add(HEAD).copy_from_nonoverlapping(members, rest);
    }
    Ok(())
}

/// The caller's `size`, if it is no larger than ours and divides no member.
///
/// # Safety
/// Unless it is null, `given` leads to a `u32`.
unsafe fn checked_size<T: Extensible>(given: *const T) -> Outcome<usize> {
    if given.is_null() {
        return Err(null(T::NAME));
    }
    // SAFETY: by the contract.
    let size = unsafe { given.cast::<u32>().read_unaligned() } as usize;
    if size == size_of::<T>() {
        Ok(size)
    } else if size == 0 || size > size_of::<T>() {
        Err(bad_size::<T>(size, format_args!("this library knows {}", T::SIZE)))
    } else if T::MEMBERS.iter().any(|member| member.start < size && size < member.end) {
        Err(bad_size::<T>(size, format_args!("that ends inside a member")))
    } else {
        Ok(size)
    }
}

fn bad_size<T: Extensible>(size: usize, fault: std::fmt::Arguments<'_>) -> Failure {
    Failure::new(PHX_ERROR_SIZE, format_args!("the size of a {} is {size}, and {fault}", T::NAME))
}
