//! An object can be disabled for several reasons at once, and works again when none is left.

use phalanx_core::prelude::*;

use super::keywords::status;
use super::serial;

const REASONS: &[Id<Status>] = &[
    status::OCCUPIED,
    status::UNMANNED,
    status::SUBDUED,
    status::STUNNED,
    status::JAMMED,
    status::UNDERPOWERED,
    status::PARALYZED,
    status::HOST_DISABLED,
];

/// Heard by an object's modules after it has gained or lost a reason to be DISABLED.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DisabledChanged;

/// Sets or clears any status, and tells whether `DISABLED` has changed with it.
fn change(flags: &mut Flags<Status>, flag: Id<Status>, on: bool) -> bool {
    let was_disabled = flags.has(status::DISABLED);
    flags.set(flag, on);
    if REASONS.contains(&flag) {
        flags.set(status::DISABLED, is_disabled_beyond(flags, []));
    }
    flags.has(status::DISABLED) != was_disabled
}

/// Whether an object has any reason to be disabled but these.
pub(crate) fn is_disabled_beyond(
    flags: &Flags<Status>,
    borne: impl IntoIterator<Item = Id<Status>>,
) -> bool {
    let borne: Flags<_> = borne.into_iter().collect();
    REASONS.iter().any(|&reason| flags.has(reason) && !borne.has(reason))
}

/// Whether those who fight on an object's behalf are disabled with it. They need none of its power.
pub(crate) fn disables_dependents(flags: &Flags<Status>) -> bool {
    flags.has(status::DISABLED)
        && is_disabled_beyond(flags, [status::UNDERPOWERED, status::OCCUPIED])
}

/// Sets or clears one reason for the context's object to be disabled, and `DISABLED` with it.
pub(crate) fn disable(
    flags: &mut Flags<Status>,
    reason: Id<Status>,
    on: bool,
    cx: &mut Context<'_>,
) {
    debug_assert!(REASONS.contains(&reason));
    let is_new = flags.has(reason) != on;
    if change(flags, reason, on) || is_new {
        cx.send(cx.id(), FreezeTimers);
        cx.send(cx.id(), DisabledChanged);
    }
}

/// An effect that sets or clears any status, minding those that are reasons for being disabled.
#[derive(State, Clone, Copy)]
pub(crate) struct SetStatus(pub(crate) ObjectId, pub(crate) Id<Status>, pub(crate) bool);

impl Effect for SetStatus {
    fn apply(&self, simulation: &mut Simulation) {
        set_status(simulation, self.0, self.1, self.2);
    }
}

/// [`SetStatus`], from serial code.
pub(crate) fn set_status(
    simulation: &mut Simulation,
    object: ObjectId,
    flag: Id<Status>,
    on: bool,
) {
    let Some(flags) = simulation.get_mut::<Flags<Status>>(object) else { return };
    let is_new = flags.has(flag) != on && REASONS.contains(&flag);
    if change(flags, flag, on) || is_new {
        serial::send(simulation, object, FreezeTimers);
        serial::send(simulation, object, DisabledChanged);
    }
}

/// Has an object's power timers stand still if it is disabled, and run if it is not.
#[derive(State, Clone)]
pub(crate) struct FreezeTimers;
