//! An object can be disabled for several reasons at once, and works again when none is left.

use phalanx_core::prelude::*;

use super::keywords::status;

const REASONS: &[Id<Status>] = &[
    status::OCCUPIED,
    status::UNMANNED,
    status::SUBDUED,
    status::STUNNED,
    status::JAMMED,
    status::UNDERPOWERED,
];

/// Sets or clears one reason for being disabled, and `DISABLED` with it.
pub(crate) fn disable(flags: &mut Flags<Status>, reason: Id<Status>, on: bool) {
    debug_assert!(REASONS.contains(&reason));
    flags.set(reason, on);
    flags.set(status::DISABLED, REASONS.iter().any(|&reason| flags.has(reason)));
}

/// Sets or clears any status, minding those that are reasons for being disabled.
pub(crate) fn set_status(flags: &mut Flags<Status>, flag: Id<Status>, on: bool) {
    if REASONS.contains(&flag) { disable(flags, flag, on) } else { flags.set(flag, on) }
}
