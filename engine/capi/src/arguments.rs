//! Checks what C passes in, and writes what it gets back.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char, c_void};
use std::mem::MaybeUninit;

use phalanx_core::{Content, Id, Name};

use crate::boundary::{Failure, Outcome, PHX_ERROR_SIZE};

/// UTF-8 text that ends in a zero byte.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct PhxText(*const c_char);

impl PhxText {
    pub(crate) const NULL: Self = Self(std::ptr::null());

    pub(crate) fn of(text: &CStr) -> Self {
        Self(text.as_ptr())
    }

    pub(crate) fn optional(&self) -> Outcome<Option<&str>> {
        // SAFETY: only text that C has passed in is read, and C keeps that for the whole call.
        let text = (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) });
        text.map(CStr::to_str).transpose().map_err(|_| Failure::argument("text is not UTF-8"))
    }

    pub(crate) fn required(&self, what: &str) -> Outcome<&str> {
        self.optional()?.ok_or_else(|| null(what))
    }

    pub(crate) fn find<N: Name>(&self, content: &Content) -> Outcome<Id<N>> {
        let (what, name) = (N::DOMAIN.name(), self.required(N::DOMAIN.name())?);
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

/// Text that has been handed to C, and so must stay where it is.
#[derive(Default)]
pub(crate) struct Texts(BTreeMap<String, CString>);

impl Texts {
    pub(crate) fn keep(&mut self, text: &str) -> PhxText {
        if !self.0.contains_key(text) {
            self.0.insert(text.to_owned(), c_string(text));
        }
        PhxText::of(&self.0[text])
    }
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// A struct that starts with its own size, so that a later release can add to it.
pub(crate) trait Extensible: Sized {
    const NAME: &str;
    const SIZE: u32 = size_of::<Self>() as u32;

    fn size(&self) -> u32;

    fn checked(&self) -> Outcome<&Self> {
        let (name, given, known) = (Self::NAME, self.size(), Self::SIZE);
        let message =
            format_args!("the size of a {name} is {given}, and this library knows {known}");
        if given == known { Ok(self) } else { Err(Failure::new(PHX_ERROR_SIZE, message)) }
    }
}

macro_rules! extensible {
    ($($name:ident),*) => {$(
        impl $crate::arguments::Extensible for $name {
            const NAME: &str = stringify!($name);

            fn size(&self) -> u32 {
                self.size
            }
        }
    )*};
}
pub(crate) use extensible;

pub(crate) fn given<T: Extensible>(argument: Option<&T>) -> Outcome<&T> {
    argument.ok_or_else(|| null(T::NAME))?.checked()
}

pub(crate) fn fill<T: Extensible>(out: Option<&mut T>, value: T) -> Outcome {
    let out = out.ok_or_else(|| null(T::NAME))?;
    out.checked()?;
    *out = value;
    Ok(())
}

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
    vet_array(first, count)?;
    // SAFETY: by the contract, and it is neither null nor misaligned.
    Ok(unsafe { std::slice::from_raw_parts(first, count) })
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
        vet_array(first, capacity)?;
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

fn vet_array<T>(first: *const T, count: usize) -> Outcome {
    match !first.is_null() && first.is_aligned() && std::alloc::Layout::array::<T>(count).is_ok() {
        true => Ok(()),
        false => Err(Failure::argument(format_args!("an array of {count} is null or impossible"))),
    }
}

fn null(what: &str) -> Failure {
    Failure::argument(format_args!("the {what} is null"))
}
