//! The most that content may ask for. Going past a limit is an error, never a crash.

/// Bytes in one INI or scenario file.
pub const FILE_BYTES: usize = 64 << 20;

/// Blocks open at once, the definition included.
pub const NESTING: usize = 32;

/// Bytes in one descriptor file or script.
pub const DESCRIPTOR_BYTES: usize = 4 << 20;

/// Lists and records open at once in a descriptor file.
pub const DESCRIPTOR_NESTING: usize = 128;

/// Values in one descriptor file.
pub const DESCRIPTOR_VALUES: usize = 200_000;

/// Bytes in a descriptor's key, tag or name. One written inside another has both their names.
pub const DESCRIPTOR_NAME: usize = 1024;

/// Templates in all layers together.
pub const TEMPLATES: usize = 100_000;

/// Ancestors of a template.
pub const INHERITANCE_DEPTH: usize = 256;

/// Modules on one template.
pub const MODULES: usize = 1024;

/// Entries and modules that all templates together inherit. Without it, a long template with many
/// children would turn a small file into gigabytes.
pub const INHERITED: usize = 8_000_000;

/// Pixels along a side of a heightmap.
pub const HEIGHTMAP_SIDE: u32 = 8193;

/// Players in a scenario.
pub const PLAYERS: usize = 254;

/// Objects that a scenario places.
pub const OBJECTS: u64 = 16_000_000;

/// The magnitude of a scenario's coordinates, sizes and angles.
pub const COORDINATE: f32 = 1e7;

/// The magnitude of a scenario's money and damage.
pub const AMOUNT: f32 = 1e15;
