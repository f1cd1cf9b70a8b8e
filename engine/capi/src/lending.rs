//! Handles that are only good during one callback, on the thread that runs it.

use std::cell::Cell;
use std::ptr::NonNull;
use std::thread::LocalKey;

use crate::handles::fresh_number;

/// What is lent on this thread, and under which number. It is empty while it is in use.
pub(crate) struct Loan<T>(Cell<Option<(u64, NonNull<T>)>>);

impl<T> Loan<T> {
    pub(crate) const fn new() -> Self {
        Self(Cell::new(None))
    }
}

/// Puts back what was lent before, also after a panic.
struct Restore<T: 'static>(&'static LocalKey<Loan<T>>, Option<(u64, NonNull<T>)>);

impl<T> Drop for Restore<T> {
    #[inline]
    fn drop(&mut self) {
        self.0.with(|loan| loan.0.set(self.1));
    }
}

/// Lends a value for one call. `T` is its type with every lifetime as `'static`.
#[inline]
pub(crate) fn lend<T, R>(
    key: &'static LocalKey<Loan<T>>,
    value: NonNull<T>,
    call: impl FnOnce(u64) -> R,
) -> R {
    let number = fresh_number();
    let _outer = Restore(key, key.with(|loan| loan.0.replace(Some((number, value)))));
    call(number)
}

/// Has what was lent under a number to itself for some work, or gives the work back.
///
/// # Safety
/// The work keeps nothing that it gets from the value, whose lifetimes are shorter than `T` says.
#[inline]
pub(crate) unsafe fn borrow<T, R, W: FnOnce(&mut T) -> R>(
    key: &'static LocalKey<Loan<T>>,
    number: u64,
    work: W,
) -> Result<R, W> {
    let lent = key.with(|loan| loan.0.get()).filter(|lent| lent.0 == number);
    let Some((_, mut value)) = lent else { return Err(work) };
    let _again = Restore(key, key.with(|loan| loan.0.take()));
    // SAFETY: `lend` is further up this thread's stack and has set the value aside. It has just been
    // taken out of the loan, so this is its only use.
    Ok(work(unsafe { value.as_mut() }))
}
