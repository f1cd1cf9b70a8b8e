//! Start-up and memory for JavaScript, which can pass only pointers into the module's own.

use std::alloc::{self, Layout};

/// Enough for any struct of the header.
const ALIGN: usize = 16;

/// Runs the module's constructors. Without this function, the linker would have every call run them.
///
/// # Safety
/// It is called once, before any other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_initialize() {
    unsafe extern "C" {
        fn __wasm_call_ctors();
    }
    // SAFETY: the linker makes this function, and nothing has run yet.
    unsafe { __wasm_call_ctors() }
}

/// Room for so many bytes, all zero, or null if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn phx_allocate(size: usize) -> *mut u8 {
    // SAFETY: the size is not zero.
    let allocate = |layout| unsafe { alloc::alloc_zeroed(layout) };
    Layout::from_size_align(size.max(1), ALIGN).map_or(std::ptr::null_mut(), allocate)
}

/// Gives room back.
///
/// # Safety
/// `room` is from `phx_allocate` with this size, and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_release(room: *mut u8, size: usize) {
    // SAFETY: by the contract, this is the layout that it was made with.
    unsafe { alloc::dealloc(room, Layout::from_size_align_unchecked(size.max(1), ALIGN)) }
}
