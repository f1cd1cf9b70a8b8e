//! Choices that are made once for a renderer.

use std::env;

/// Which device draws, and how well. Start from the default and change its fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Part of the name of the device to use, in any case. With none, a graphics card is preferred
    /// to a built-in GPU, and that to a CPU. The default is the variable `PHALANX_GPU`.
    pub device: Option<String>,
    /// Whether the validation layer checks every call, and their synchronization. The default is
    /// whether the variable `PHALANX_VALIDATION` is `1`.
    pub validation: bool,
    /// Whether a window waits for its display. The default is yes.
    pub vsync: bool,
    /// Whether each pixel has four samples. The default is yes.
    pub antialiasing: bool,
    /// The side of the sun's shadow map, in texels. The default is 4,096.
    pub shadow_size: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            device: env::var("PHALANX_GPU").ok().filter(|name| !name.is_empty()),
            validation: env::var_os("PHALANX_VALIDATION").is_some_and(|value| value == "1"),
            vsync: true,
            antialiasing: true,
            shadow_size: 4096,
        }
    }
}
