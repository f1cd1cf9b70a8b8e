//! The CPU's floating-point mode. `-ffast-math` and `fesetround` change it, and so would results.

/// Has the calling thread round to nearest, keep subnormals and trap nothing, until it is dropped.
pub(crate) struct StandardMode(cpu::Mode);

impl StandardMode {
    /// The compiler takes the mode for fixed, so only code that is not inlined here can rely on it.
    #[inline]
    pub(crate) fn enter() -> Self {
        let theirs = cpu::get();
        if theirs & !cpu::FLAGS != cpu::STANDARD {
            cpu::set(cpu::STANDARD);
        }
        Self(theirs)
    }

    /// Sets the standard mode again after a callback, which may have changed it.
    pub(crate) fn reassert() {
        if cpu::get() & !cpu::FLAGS != cpu::STANDARD {
            cpu::set(cpu::STANDARD);
        }
    }
}

impl Drop for StandardMode {
    #[inline]
    fn drop(&mut self) {
        if cpu::get() != self.0 {
            cpu::set(self.0);
        }
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod cpu {
    use std::arch::asm;

    pub(super) type Mode = u32;
    pub(super) const STANDARD: Mode = 0x1f80;
    /// The bits that only record what has happened.
    pub(super) const FLAGS: Mode = 0x3f;

    pub(super) fn get() -> Mode {
        let mut mode = 0;
        // SAFETY: it writes four bytes to a local.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut mode, options(nostack)) };
        mode
    }

    pub(super) fn set(mode: Mode) {
        // SAFETY: the mode is the one that Rust assumes, or the caller's own as we return to it.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const mode, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod cpu {
    use std::arch::asm;

    pub(super) type Mode = u64;
    pub(super) const STANDARD: Mode = 0;
    /// They are in another register.
    pub(super) const FLAGS: Mode = 0;

    pub(super) fn get() -> Mode {
        let mode;
        // SAFETY: it only reads a register.
        unsafe { asm!("mrs {}, fpcr", out(reg) mode, options(nostack)) };
        mode
    }

    pub(super) fn set(mode: Mode) {
        // SAFETY: the mode is the one that Rust assumes, or the caller's own as we return to it.
        unsafe { asm!("msr fpcr, {}", in(reg) mode, options(nostack)) };
    }
}

/// WebAssembly has only the standard mode.
#[cfg(target_family = "wasm")]
mod cpu {
    pub(super) type Mode = u8;
    pub(super) const STANDARD: Mode = 0;
    pub(super) const FLAGS: Mode = 0;

    pub(super) fn get() -> Mode {
        STANDARD
    }

    pub(super) fn set(_: Mode) {}
}

#[cfg(not(any(
    target_arch = "x86",
    target_arch = "x86_64",
    target_arch = "aarch64",
    target_family = "wasm"
)))]
compile_error!("the C API cannot set this CPU's floating-point mode");
