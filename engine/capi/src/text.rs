//! Text in the form that C reads.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char};
use std::sync::{Mutex, PoisonError};

/// UTF-8 text that ends in a zero byte.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct PhxText(pub(crate) *const c_char);

impl PhxText {
    pub(crate) const NULL: Self = Self(std::ptr::null());

    pub(crate) fn of(text: &CStr) -> Self {
        Self(text.as_ptr())
    }
}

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

/// Text that stays for as long as the program runs. It is for names, of which there are few.
pub(crate) fn lasting(text: &str) -> PhxText {
    static LASTING: Mutex<Texts> = Mutex::new(Texts(BTreeMap::new()));
    LASTING.lock().unwrap_or_else(PoisonError::into_inner).keep(text)
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}
