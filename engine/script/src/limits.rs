//! The most that a script may ask for. Going past a limit is an error of that script alone.

/// Instructions in one call. The engine's functions count as some, by how much they do.
pub const INSTRUCTIONS: u64 = 1_000_000;

/// Bytes that one call has in use at once.
pub const MEMORY: usize = 8 << 20;

/// Values in a module's state, or in one table of arguments. 16 bytes of text count as one.
pub const VALUES: usize = 16_384;

/// Hits, instances, events and other actions of one module in one tick.
pub const ACTIONS: u32 = 10_000;
