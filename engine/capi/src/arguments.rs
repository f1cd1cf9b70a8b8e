//! Checks what C passes in, and writes what it gets back.

use std::ffi::{CStr, c_void};
use std::mem::MaybeUninit;

use phalanx_core::{Content, Id, Name};

use crate::boundary::{Failure, Outcome};
use crate::text::PhxText;

impl PhxText {
    /// # Safety
    /// Unless it is null, it leads to text that ends in a zero byte and outlasts this borrow.
    pub(crate) unsafe fn optional(&self) -> Outcome<Option<&str>> {
        // SAFETY: by the contract.
        let text = (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) });
        text.map(CStr::to_str).transpose().map_err(|_| Failure::argument("text is not UTF-8"))
    }

    /// # Safety
    /// As for [`optional`](Self::optional).
    pub(crate) unsafe fn required(&self, what: &str) -> Outcome<&str> {
        // SAFETY: by the contract.
        unsafe { self.optional() }?.ok_or_else(|| null(what))
    }

    /// # Safety
    /// As for [`optional`](Self::optional).
    pub(crate) unsafe fn find<N: Name>(&self, content: &Content) -> Outcome<Id<N>> {
        let what = N::DOMAIN.name();
        // SAFETY: by the contract.
        let name = unsafe { self.required(what) }?;
        content.find(name).ok_or_else(|| Failure::not_found(format_args!("{what} `{name}`")))
    }
}

/// A pointer that is only ever handed back to the game's callbacks.
#[derive(Clone, Copy)]
pub(crate) struct User(pub(crate) *mut c_void);

// SAFETY: we never follow it, and the header says that callbacks run on any thread.
unsafe impl Send for User {}
// SAFETY: as above.
unsafe impl Sync for User {}

/// Writes a result, which is only worked out if there is a place for it.
pub(crate) fn put<T>(
    out: Option<&mut MaybeUninit<T>>,
    make: impl FnOnce() -> Outcome<T>,
) -> Outcome {
    out.ok_or_else(|| null("place for the result"))?.write(make()?);
    Ok(())
}

/// # Safety
/// Unless it is null, `first` leads to `count` items that stay for `'a`.
pub(crate) unsafe fn array<'a, T>(first: *const T, count: usize) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(first, count)?;
    // SAFETY: by the contract, and it is neither null nor misaligned.
    Ok(unsafe { std::slice::from_raw_parts(first, count) })
}

/// # Safety
/// As for [`array`], and nothing else uses the items meanwhile.
pub(crate) unsafe fn array_mut<'a, T>(first: *mut T, count: usize) -> Outcome<&'a mut [T]> {
    if count == 0 {
        return Ok(&mut []);
    }
    check_array(first, count)?;
    // SAFETY: by the contract, and it is neither null nor misaligned.
    Ok(unsafe { std::slice::from_raw_parts_mut(first, count) })
}

/// Writes as many items as there is room for, and counts all of them.
///
/// # Safety
/// Unless it is null, `first` leads to room for `capacity` items.
pub(crate) unsafe fn put_all<T>(
    first: *mut T,
    capacity: usize,
    items: impl Iterator<Item = T>,
) -> Outcome<usize> {
    if capacity > 0 {
        check_array(first, capacity)?;
    }
    let mut count = 0;
    for item in items {
        if count < capacity {
            // SAFETY: it is within the room that the contract promises.
            unsafe { first.add(count).write(item) };
        }
        count += 1;
    }
    Ok(count)
}

pub(crate) fn check_array<T>(first: *const T, count: usize) -> Outcome {
    match !first.is_null() && first.is_aligned() && std::alloc::Layout::array::<T>(count).is_ok() {
        true => Ok(()),
        false => Err(Failure::argument(format_args!("an array of {count} is null or impossible"))),
    }
}

pub(crate) fn null(what: &str) -> Failure {
    Failure::argument(format_args!("the {what} is null"))
}
