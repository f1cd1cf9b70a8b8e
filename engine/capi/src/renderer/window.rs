//! A game's window, by its system's handles.

use std::ffi::c_void;
use std::num::{NonZeroIsize, NonZeroU32};
use std::ptr::NonNull;

use raw_window_handle::*;

use crate::boundary::{Failure, Outcome};

/// `display` is a `Display *`, and `window` a `Window`.
pub const PHX_WINDOW_XLIB: u32 = 1;
/// `display` is an `xcb_connection_t *`, and `window` an `xcb_window_t`.
pub const PHX_WINDOW_XCB: u32 = 2;
/// `display` is a `wl_display *`, and `window` the address of a `wl_surface`.
pub const PHX_WINDOW_WAYLAND: u32 = 3;
/// `display` is an `HINSTANCE`, and `window` the value of an `HWND`.
pub const PHX_WINDOW_WIN32: u32 = 4;
/// `window` is the address of an `NSView`.
pub const PHX_WINDOW_APPKIT: u32 = 5;

/// A window of the game's, which outlasts the renderer.
#[repr(C)]
pub struct PhxWindow {
    /// One of the `PHX_WINDOW_` numbers.
    pub system: u32,
    /// The connection to the system.
    pub display: *mut c_void,
    /// The window.
    pub window: u64,
}

pub(super) struct ForeignWindow(RawDisplayHandle, RawWindowHandle);

// SAFETY: the handles only go to Vulkan, which takes them on any thread.
unsafe impl Send for ForeignWindow {}
// SAFETY: as above.
unsafe impl Sync for ForeignWindow {}

impl ForeignWindow {
    /// # Safety
    /// The handles are live for as long as the result lasts.
    pub(super) unsafe fn new(given: &PhxWindow) -> Outcome<Self> {
        let (display, window) = (NonNull::new(given.display), given.window);
        let address = NonNull::new(std::ptr::with_exposed_provenance_mut(window as usize));
        let handles = || {
            Some(match given.system {
                _ if window == 0 => return None,
                PHX_WINDOW_XLIB => Self(
                    XlibDisplayHandle::new(Some(display?), 0).into(),
                    XlibWindowHandle::new(window as _).into(),
                ),
                PHX_WINDOW_XCB => Self(
                    XcbDisplayHandle::new(Some(display?), 0).into(),
                    XcbWindowHandle::new(NonZeroU32::new(window as u32)?).into(),
                ),
                PHX_WINDOW_WAYLAND => Self(
                    WaylandDisplayHandle::new(display?).into(),
                    WaylandWindowHandle::new(address?).into(),
                ),
                PHX_WINDOW_WIN32 => {
                    let mut handle = Win32WindowHandle::new(NonZeroIsize::new(window as isize)?);
                    handle.hinstance = Some(NonZeroIsize::new(given.display.addr() as isize)?);
                    Self(WindowsDisplayHandle::new().into(), handle.into())
                }
                PHX_WINDOW_APPKIT => Self(
                    AppKitDisplayHandle::new().into(),
                    AppKitWindowHandle::new(address?).into(),
                ),
                _ => return None,
            })
        };
        handles().ok_or_else(|| {
            Failure::argument("the window lacks a handle, or its system is no PHX_WINDOW_")
        })
    }
}

impl HasDisplayHandle for ForeignWindow {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        // SAFETY: by the contract of `new`.
        Ok(unsafe { DisplayHandle::borrow_raw(self.0) })
    }
}

impl HasWindowHandle for ForeignWindow {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: by the contract of `new`.
        Ok(unsafe { WindowHandle::borrow_raw(self.1) })
    }
}
