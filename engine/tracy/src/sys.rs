//! Tracy's C functions, of the release that the features choose. Only that one is linked.

#![allow(unsafe_code, reason = "Tracy's client is a C library")]

use std::ffi::{CStr, CString};
use std::sync::OnceLock;

cfg_if::cfg_if! {
    if #[cfg(feature = "release-0-11")] {
        use tracy_0_11 as c;
        pub(crate) const RELEASE: &str = "0.11.1";
    } else if #[cfg(feature = "release-0-12")] {
        use tracy_0_12 as c;
        pub(crate) const RELEASE: &str = "0.12.2";
    } else if #[cfg(feature = "release-0-13")] {
        use tracy_0_13 as c;
        pub(crate) const RELEASE: &str = "0.13.1";
    } else if #[cfg(feature = "release-0-14")] {
        use tracy_0_14 as c;
        pub(crate) const RELEASE: &str = "0.14.1";
    } else {
        use tracy_0_15 as c;
        pub(crate) const RELEASE: &str = "0.15.0";
    }
}

// SAFETY: `TracyC.h` declares it so in each release, though the older bindings leave it out.
unsafe extern "C" {
    fn ___tracy_profiler_started() -> std::ffi::c_int;
}

/// Proof that the client has started. It then runs until the process ends.
#[derive(Clone, Copy)]
pub(crate) struct Client(());

static CLIENT: OnceLock<Client> = OnceLock::new();

/// An open zone. Zones must end on their own thread, innermost first.
pub(crate) struct Span(c::___tracy_c_zone_context);

impl Client {
    pub(crate) fn start(is_remote: bool) -> Self {
        *CLIENT.get_or_init(|| {
            if !is_remote && !cfg!(feature = "localhost") {
                // SAFETY: At run time, Tracy takes this choice only from the environment. Rust's own readers
                // hold a lock, and `crate::start` tells its caller to come before threads of C code.
                unsafe { std::env::set_var("TRACY_ONLY_LOCALHOST", "1") };
            }
            // SAFETY: The lock has this run once, and a game's own client may have come first.
            unsafe {
                if ___tracy_profiler_started() == 0 {
                    c::___tracy_startup_profiler();
                }
            }
            Self(())
        })
    }

    pub(crate) fn running() -> Option<Self> {
        CLIENT.get().copied()
    }

    pub(crate) fn is_connected(self) -> bool {
        // SAFETY: The client has started.
        unsafe { c::___tracy_connected() != 0 }
    }

    pub(crate) fn name_thread(self, name: &str) {
        let name = CString::new(name).unwrap_or_default();
        // SAFETY: The client has started, and copies the name.
        unsafe { c::___tracy_set_thread_name(name.as_ptr()) };
    }

    pub(crate) fn span(self, name: &str, text: Option<&str>) -> Span {
        // Tracy counts lengths in 16 bits.
        let [name, text] =
            [name, text.unwrap_or_default()].map(|it| &it[..it.floor_char_boundary(1000)]);
        let none = c"".as_ptr();
        // SAFETY: The client has started, and copies each text, which it is given with its length.
        // The zone takes over the location.
        unsafe {
            let location = c::___tracy_alloc_srcloc_name(
                0,
                none,
                0,
                none,
                0,
                name.as_ptr().cast(),
                name.len(),
                0,
            );
            let zone = c::___tracy_emit_zone_begin_alloc(location, 1);
            if !text.is_empty() {
                c::___tracy_emit_zone_text(zone, text.as_ptr().cast(), text.len());
            }
            Span(zone)
        }
    }

    pub(crate) fn end_frame(self) {
        // SAFETY: The client has started, and null names the main frame.
        unsafe { c::___tracy_emit_frame_mark(std::ptr::null()) };
    }

    pub(crate) fn plot(self, name: &'static CStr, value: f64, is_memory: bool) {
        // SAFETY: The client has started, and reads the name later, so that must last.
        unsafe {
            c::___tracy_emit_plot_config(name.as_ptr(), is_memory.into(), 0, 1, 0);
            c::___tracy_emit_plot(name.as_ptr(), value);
        }
    }
}

impl Drop for Span {
    fn drop(&mut self) {
        // SAFETY: The zone is open, so the client has started.
        unsafe { c::___tracy_emit_zone_end(self.0) };
    }
}
