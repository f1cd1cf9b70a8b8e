//! Choices that are made once for a renderer.

use std::env;

use super::Quality;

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
    /// How much work goes into a picture. With none it follows the kind of device, except that a
    /// [`Renderer`](super::Renderer) with no window has no frame rate to keep, and draws at
    /// [`Quality::High`]. The default is none.
    pub quality: Option<Quality>,
    /// Whether each pixel has four samples at [`Quality::High`]. The default is yes.
    pub antialiasing: bool,
    /// The side of the sun's shadow map, in texels. A lower quality may use less. The default is
    /// 4,096.
    pub shadow_size: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            device: env::var("PHALANX_GPU").ok().filter(|name| !name.is_empty()),
            validation: env::var_os("PHALANX_VALIDATION").is_some_and(|value| value == "1"),
            vsync: true,
            quality: None,
            antialiasing: true,
            shadow_size: 4096,
        }
    }
}
