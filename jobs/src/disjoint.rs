//! A mutable slice whose parts go to different threads.

use std::marker::PhantomData;
use std::ops::Range;
use std::slice;

/// Lends out parts of a slice. It checks the bounds; its user keeps the parts from overlapping.
pub(crate) struct Disjoint<'a, T> {
    start: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: each item is lent to one thread only, which amounts to sending it there.
unsafe impl<T: Send> Sync for Disjoint<'_, T> {}

impl<'a, T> Disjoint<'a, T> {
    pub(crate) fn new(items: &'a mut [T]) -> Self {
        Self { start: items.as_mut_ptr(), len: items.len(), borrow: PhantomData }
    }

    /// # Safety
    ///
    /// No item in `range` may be taken twice.
    pub(crate) unsafe fn take_range(&self, range: Range<usize>) -> &'a mut [T] {
        assert!(range.start <= range.end && range.end <= self.len);
        // SAFETY: the range lies in a slice borrowed for `'a`, and the caller rules out aliases.
        unsafe { slice::from_raw_parts_mut(self.start.add(range.start), range.len()) }
    }

    /// # Safety
    ///
    /// No item may be taken twice.
    pub(crate) unsafe fn take(&self, index: usize) -> &'a mut T {
        assert!(index < self.len);
        // SAFETY: the item lies in a slice borrowed for `'a`, and the caller rules out aliases.
        unsafe { &mut *self.start.add(index) }
    }
}
