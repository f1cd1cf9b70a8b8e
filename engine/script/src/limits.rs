//! The most that a script may ask for. Going past a limit is an error of that script alone.

/// Instructions in one call. Other work counts as some, by how much it does. Whatever takes memory
/// counts too, so this is also what bounds a call's memory.
pub const INSTRUCTIONS: u64 = 1_000_000;

/// Instructions that a call runs beside other objects' calls. One that needs more is a long call,
/// and long calls run one at a time.
pub const SHORT_CALL: u64 = 25_000;

/// Instructions that the failed long calls of one script may take in all. After that, its long
/// calls fail as soon as they turn out to be long.
pub const WASTED_INSTRUCTIONS: u64 = 20 * INSTRUCTIONS;

/// Bytes in one string.
pub const STRING_BYTES: usize = 8 << 20;

/// Values in a module's state, or in one table of arguments. 16 bytes of text count as one.
pub const VALUES: usize = 16_384;

/// Hits, instances, events and other actions of one module in one tick.
pub const ACTIONS: u32 = 10_000;
