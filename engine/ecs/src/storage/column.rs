//! One column: an allocation that knows its element type, but neither its length nor its capacity.

use std::alloc;
use std::any::{TypeId, type_name};
use std::mem::{MaybeUninit, needs_drop};
use std::ops::Range;
use std::ptr;

use crate::plain::PlainType;
use crate::unwind::DeferredPanic;

/// Any type that can be stored in a world.
pub trait Component: Send + Sync + 'static {}

impl<T: Send + Sync + 'static> Component for T {}

/// What a column must know of its element type.
#[derive(Clone, Copy, Debug)]
pub struct TypeInfo {
    pub(crate) id: TypeId,
    /// A column of this is bytes, all of them initialized.
    pub(crate) plain: Option<PlainType>,
    pub(crate) name: fn() -> &'static str,
    layout: alloc::Layout,
    drop: Option<unsafe fn(*mut u8, &mut Range<usize>)>,
}

impl TypeInfo {
    pub(crate) fn size(&self) -> usize {
        self.layout.size()
    }

    pub(crate) fn of<T: Component>() -> Self {
        /// Takes each row out of `rows` before it drops that value, so a panic leaves the rest.
        ///
        /// # Safety
        /// As for `drop_values`.
        unsafe fn drop_each<T>(first: *mut u8, rows: &mut Range<usize>) {
            for row in rows {
                // SAFETY: as the caller promises.
                unsafe { first.cast::<T>().add(row).drop_in_place() }
            }
        }
        Self {
            id: TypeId::of::<T>(),
            plain: None,
            name: type_name::<T>,
            layout: alloc::Layout::new::<T>(),
            drop: needs_drop::<T>().then_some(drop_each::<T>),
        }
    }

    /// A struct may have members that it does not list, so this aligns it as far as its size allows.
    pub(crate) fn of_plain(of: PlainType) -> Self {
        /// No typed access can name it.
        struct PlainBytes;
        let align = 1 << of.size().trailing_zeros().min(4);
        let layout = alloc::Layout::from_size_align(of.size(), align).expect("its size is limited");
        Self { plain: Some(of), layout, ..Self::of::<PlainBytes>() }
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        (self.id, self.plain) == (other.id, other.plain)
    }

    /// Drops each of some values once, however many of them panic.
    ///
    /// # Safety
    /// These rows of the array at `first` are initialized values of this type, not used again.
    #[inline]
    pub(crate) unsafe fn drop_values(
        &self,
        first: *mut u8,
        mut rows: Range<usize>,
        panic: &mut DeferredPanic,
    ) {
        let Some(drop_each) = self.drop else { return };
        while !rows.is_empty() {
            // SAFETY: as the caller promises, and `rows` has only those that are not dropped yet.
            panic.catch(|| unsafe { drop_each(first, &mut rows) });
        }
    }
}

/// Space to gather a column into.
pub(crate) type Scratch = Vec<MaybeUninit<u8>>;

pub(crate) struct RawColumn {
    data: *mut u8,
    pub(crate) info: TypeInfo,
}

// SAFETY: a column owns its values, and a `TypeInfo` is only made for `Send + Sync` types.
unsafe impl Send for RawColumn {}
// SAFETY: as above.
unsafe impl Sync for RawColumn {}

/// Runs `$body` with `$size` as a constant for common sizes, so that copies become plain moves.
macro_rules! with_size {
    ($size:ident = $value:expr, $body:expr) => {
        with_size!($size = $value, $body, [1, 4, 8, 12, 16, 24, 32, 64])
    };
    ($size:ident = $value:expr, $body:expr, [$($common:literal),*]) => {
        match $value {
            $($common => {
                let $size = $common;
                $body
            })*
            $size => $body,
        }
    };
}

impl RawColumn {
    pub(crate) fn new(info: TypeInfo) -> Self {
        Self { data: ptr::without_provenance_mut(info.layout.align()), info }
    }

    #[inline]
    pub(crate) fn data(&self) -> *mut u8 {
        self.data
    }

    #[inline]
    pub(crate) fn item_size(&self) -> usize {
        self.info.size()
    }

    #[inline]
    pub(crate) fn at(&self, row: usize) -> *mut u8 {
        self.data.wrapping_add(row * self.item_size())
    }

    /// The allocation for `capacity` rows, if there can be one that large.
    pub(crate) fn allocation(&self, capacity: usize) -> Option<alloc::Layout> {
        let size = self.item_size().checked_mul(capacity)?;
        alloc::Layout::from_size_align(size, self.info.layout.align()).ok()
    }

    /// # Safety
    /// `old` is the current capacity, and no value at or beyond `new` is initialized.
    pub(crate) unsafe fn resize(&mut self, old: usize, new: usize) {
        let [old, new] = [old, new].map(|rows| self.allocation(rows).expect("a checked capacity"));
        // SAFETY: `old` describes the current allocation, and no empty one is ever requested.
        self.data = unsafe {
            match (old.size(), new.size()) {
                (0, 0) => self.data,
                (0, _) => alloc::alloc(new),
                (_, 0) => {
                    alloc::dealloc(self.data, old);
                    ptr::without_provenance_mut(old.align())
                }
                (_, size) => alloc::realloc(self.data, old, size),
            }
        };
        if self.data.is_null() {
            alloc::handle_alloc_error(new);
        }
    }

    /// Moves the value in `row` to `target`.
    ///
    /// # Safety
    /// `row` is within the capacity, and `target` is room for one value that does not overlap it.
    #[inline]
    pub(crate) unsafe fn move_out(&self, row: usize, target: *mut u8) {
        // SAFETY: as the caller promises.
        with_size!(size = self.item_size(), unsafe {
            ptr::copy_nonoverlapping(self.data.add(row * size), target, size)
        })
    }

    /// Fills `hole` with the value in `last`, leaving the old one in `last` if it needs dropping.
    ///
    /// # Safety
    /// The two rows are distinct and within the capacity.
    #[inline]
    pub(crate) unsafe fn retire(&mut self, hole: usize, last: usize) {
        // SAFETY: as the caller promises.
        unsafe {
            if self.info.drop.is_none() {
                return self.move_out(last, self.at(hole));
            }
            let (hole, last) = (self.at(hole), self.at(last));
            with_size!(size = self.item_size(), ptr::swap_nonoverlapping(hole, last, size));
        }
    }

    /// # Safety
    /// The rows are initialized (or were just retired), and are not used again.
    #[inline]
    pub(crate) unsafe fn drop_rows(&mut self, rows: Range<usize>, panic: &mut DeferredPanic) {
        // SAFETY: as the caller promises.
        unsafe { self.info.drop_values(self.data, rows, panic) }
    }

    /// Makes row `n` hold what row `order[n]` held.
    ///
    /// # Safety
    /// `order` is a permutation of the initialized rows.
    pub(crate) unsafe fn permute(&mut self, order: &[u32], scratch: &mut Scratch) {
        let bytes = order.len() * self.item_size();
        scratch.reserve(bytes);
        let gathered = scratch.as_mut_ptr().cast::<u8>();
        // SAFETY: the scratch space has room for every row, and each value is moved exactly once.
        unsafe {
            with_size!(
                size = self.item_size(),
                for (to, &from) in order.iter().enumerate() {
                    let value = self.data.add(from as usize * size);
                    ptr::copy_nonoverlapping(value, gathered.add(to * size), size);
                }
            );
            ptr::copy_nonoverlapping(gathered, self.data, bytes);
        }
    }
}
