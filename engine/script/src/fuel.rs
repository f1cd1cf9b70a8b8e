//! Counts the work of the call that this thread is running.
//!
//! Only what the script itself decides is counted. What Lua allocates, interns or collects depends
//! on addresses, on a random seed and on earlier calls, so it must never decide how a call ends.

use std::cell::Cell;

use crate::limits;

/// How many bytes count as one instruction, when they are copied or compared in bulk.
const BYTES_COPIED: usize = 64;
/// How many bytes count as one instruction, when they are looked at one by one.
const BYTES_SCANNED: usize = 8;
/// How many values count as one instruction, when they are passed on as a list.
const VALUES_PASSED: usize = 8;
/// Lua compares strings of up to so many bytes in about the time of any other instruction.
const CHEAP_BYTES: usize = 256;

/// Whether a script has been rewritten to pay for comparing strings and for using them as keys.
///
/// That slows every comparison, so a call starts without it, and starts over if it meets a string
/// that is costly to compare.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Strings {
    Cheap,
    Costly,
}

/// Why a call may not go on.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Stop {
    #[error("the call has run more than the limit of {} instructions", limits::INSTRUCTIONS)]
    OutOfFuel,
    #[error("a string is longer than the limit of {} MiB", limits::STRING_BYTES >> 20)]
    StringTooLong,
    #[error("the call must start over, and count the comparing of strings")]
    CostlyString,
}

thread_local! {
    static LEFT: Cell<u64> = const { Cell::new(0) };
    static STRINGS: Cell<Strings> = const { Cell::new(Strings::Cheap) };
    static STOPPED: Cell<Option<Stop>> = const { Cell::new(None) };
}

/// Begins a call.
pub(crate) fn fill(instructions: u64, strings: Strings) {
    LEFT.set(instructions);
    STRINGS.set(strings);
    STOPPED.set(None);
}

pub(crate) fn left() -> u64 {
    LEFT.get()
}

/// What has stopped the call. A script cannot catch an error, so that is also how it has ended.
pub(crate) fn stopped() -> Option<Stop> {
    STOPPED.get()
}

fn stop(reason: Stop) -> Stop {
    STOPPED.set(Some(reason));
    reason
}

pub(crate) fn burn(instructions: usize) -> Result<(), Stop> {
    let left = LEFT.get().checked_sub(instructions as u64);
    LEFT.set(left.unwrap_or(0));
    left.map(drop).ok_or_else(|| stop(Stop::OutOfFuel))
}

/// Gives back instructions that the script's author did not write.
pub(crate) fn refund(instructions: u64) {
    LEFT.set(LEFT.get() + instructions);
}

pub(crate) fn pass_values(count: usize) -> Result<(), Stop> {
    burn(count / VALUES_PASSED)
}

pub(crate) fn scan(text: &[u8]) -> Result<(), Stop> {
    burn(text.len() / BYTES_SCANNED)
}

/// Pays for a string before it is made.
pub(crate) fn reserve(bytes: usize) -> Result<(), Stop> {
    grow(0, bytes)
}

/// Pays for making a string longer.
pub(crate) fn grow(from: usize, by: usize) -> Result<(), Stop> {
    let to = from.saturating_add(by);
    if to > limits::STRING_BYTES {
        return Err(stop(Stop::StringTooLong));
    }
    burn(to / BYTES_COPIED - from / BYTES_COPIED)
}

/// Pays for comparing a string with another. Lua orders strings piece by piece between zero bytes.
pub(crate) fn compare(text: &[u8]) -> Result<(), Stop> {
    burn(text.len() / BYTES_COPIED)?;
    burn(if text.contains(&0) { text.iter().filter(|&&byte| byte == 0).count() } else { 0 })
}

pub(crate) fn is_costly(text: &[u8]) -> bool {
    text.len() > CHEAP_BYTES || text.contains(&0)
}

/// Every string that is not in a script's source must pass here before the script gets it.
pub(crate) fn admit(text: &[u8]) -> Result<(), Stop> {
    if STRINGS.get() == Strings::Cheap && is_costly(text) {
        return Err(stop(Stop::CostlyString));
    }
    Ok(())
}
