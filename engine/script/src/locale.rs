//! Holds a thread in the "C" locale while Lua runs on it.
//!
//! Lua asks the C library to read numbers, order strings and change case. The answers follow the
//! locale, which a host may set for the process or for one thread, at any time.
#![allow(unsafe_code, reason = "the locale belongs to the C library")]

pub(crate) use platform::CLocale;

#[cfg(unix)]
mod platform {
    use std::alloc::{Layout, handle_alloc_error};
    use std::ptr;

    use libc::locale_t;

    /// Puts the thread's own locale back when it is dropped. Other threads are not affected.
    pub(crate) struct CLocale {
        ours: locale_t,
        previous: locale_t,
    }

    impl CLocale {
        pub(crate) fn enter() -> Self {
            // SAFETY: The name ends in a zero byte, and a null base asks for a new locale.
            let ours =
                unsafe { libc::newlocale(libc::LC_ALL_MASK, c"C".as_ptr(), ptr::null_mut()) };
            // "C" always exists, so only memory can be lacking.
            if ours.is_null() {
                handle_alloc_error(Layout::new::<locale_t>());
            }
            // SAFETY: The locale is valid, and is freed only when it is no longer in use.
            Self { ours, previous: unsafe { libc::uselocale(ours) } }
        }
    }

    impl Drop for CLocale {
        fn drop(&mut self) {
            // SAFETY: A pointer is not `Send`, so this is the thread that was using `previous`.
            // Once it does again, nothing uses `ours`.
            unsafe {
                libc::uselocale(self.previous);
                libc::freelocale(self.ours);
            }
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::ffi::{CStr, CString, c_int};
    use std::marker::PhantomData;
    use std::ptr;

    const ENABLE_PER_THREAD_LOCALE: c_int = 1;
    const UNSUPPORTED: c_int = -1;

    unsafe extern "C" {
        fn _configthreadlocale(mode: c_int) -> c_int;
    }

    /// Puts the thread's own locale back when it is dropped.
    ///
    /// The old `msvcrt.dll` has no locale for each thread. There the process stays in "C", since
    /// another worker may still be running Lua.
    pub(crate) struct CLocale {
        mode: c_int,
        previous: Option<CString>,
        on_this_thread: PhantomData<*const ()>,
    }

    impl CLocale {
        pub(crate) fn enter() -> Self {
            // SAFETY: Null only asks for the name, which is copied before this thread sets another.
            // After the first call, no other thread can change it.
            unsafe {
                let mode = _configthreadlocale(ENABLE_PER_THREAD_LOCALE);
                let name = libc::setlocale(libc::LC_ALL, ptr::null());
                let name = (!name.is_null()).then(|| CStr::from_ptr(name));
                let previous = name.filter(|&name| name != c"C").map(CString::from);
                if previous.is_some() {
                    libc::setlocale(libc::LC_ALL, c"C".as_ptr());
                }
                Self { mode, previous, on_this_thread: PhantomData }
            }
        }
    }

    impl Drop for CLocale {
        fn drop(&mut self) {
            if self.mode == UNSUPPORTED {
                return;
            }
            // SAFETY: The name and the mode are those that the C library gave to this thread.
            unsafe {
                if let Some(name) = &self.previous {
                    libc::setlocale(libc::LC_ALL, name.as_ptr());
                }
                _configthreadlocale(self.mode);
            }
        }
    }
}

#[cfg(not(any(unix, windows)))]
mod platform {
    /// WebAssembly's C library reads numbers and orders strings the same in every locale.
    pub(crate) struct CLocale;

    impl CLocale {
        pub(crate) fn enter() -> Self {
            Self
        }
    }
}
