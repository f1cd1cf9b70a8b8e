//! Bytes and text that the library has made.

use std::mem::MaybeUninit;

use crate::arguments::put;
use crate::boundary::{PhxStatus, guard};
use crate::handles::{Handle, handle};

/// Bytes or text, to read with `phx_buffer_data` and then to destroy.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxBuffer {
    id: u64,
}

handle!(PhxBuffer => Vec<u8>);

impl PhxBuffer {
    pub(crate) fn of(contents: impl Into<Vec<u8>>) -> Self {
        let mut bytes = contents.into();
        bytes.push(0);
        Self::create(bytes)
    }
}

/// The contents, which last as long as the buffer. A zero byte follows them. `length` may be null.
///
/// # Safety
/// `data` and `length` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_buffer_data(
    buffer: PhxBuffer,
    data: Option<&mut MaybeUninit<*const u8>>,
    length: Option<&mut MaybeUninit<usize>>,
) -> PhxStatus {
    guard(|| {
        let bytes = buffer.get()?;
        length.map(|length| length.write(bytes.len() - 1));
        put(data, || Ok(bytes.as_ptr()))
    })
}

/// Frees a buffer.
#[unsafe(no_mangle)]
pub extern "C" fn phx_buffer_destroy(buffer: PhxBuffer) -> PhxStatus {
    guard(|| buffer.destroy())
}
