//! Why nothing could be drawn.

use ash::vk;
use gpu_allocator::AllocationError;

/// Why a renderer could not start, or could not draw. Its text is meant for a player.
///
/// After [`OutOfRange`](Self::OutOfRange) or [`NoWindow`](Self::NoWindow) a renderer goes on
/// working. After any other it only repeats the error, so make a new one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// Vulkan's loader or a driver is missing.
    #[error(
        "no Vulkan driver was found ({0}); install your graphics card's, or Mesa's lavapipe to \
         draw without one"
    )]
    NoDriver(String),
    /// No device will do. It lists each one, with what is wrong with it.
    #[error("no Vulkan device can be used: {}", .0.join("; "))]
    NoDevice(Vec<String>),
    /// Validation was asked for, but its layer is missing.
    #[error("Vulkan's validation layer is not installed")]
    NoValidationLayer,
    /// There is no window to draw in, or it has gone. The next frame tries again.
    #[error("there is no window to draw in: {0}")]
    NoWindow(String),
    /// The driver was reset, or the card was removed.
    #[error("the graphics device was lost; its driver may have crashed or been updated")]
    DeviceLost,
    /// The device or the host has no memory left.
    #[error("there is not enough graphics memory")]
    OutOfMemory,
    /// A size or a count is past a limit.
    #[error("{what} is {value}, but must be from {least} to {most}")]
    #[non_exhaustive]
    OutOfRange {
        /// What was measured.
        what: &'static str,
        /// How large it is.
        value: usize,
        /// The least that is allowed.
        least: usize,
        /// The most that is allowed.
        most: usize,
    },
    /// Anything else that the driver refused.
    #[error("the Vulkan driver failed: {0}")]
    Driver(String),
}

impl RenderError {
    pub(super) fn check(
        what: &'static str,
        value: usize,
        [least, most]: [usize; 2],
    ) -> Result<(), Self> {
        let fits = (least..=most).contains(&value);
        fits.then_some(()).ok_or(Self::OutOfRange { what, value, least, most })
    }

    pub(super) fn from_allocator(error: AllocationError) -> Self {
        match error {
            AllocationError::OutOfMemory => Self::OutOfMemory,
            other => Self::Driver(other.to_string()),
        }
    }
}

impl From<vk::Result> for RenderError {
    fn from(result: vk::Result) -> Self {
        match result {
            vk::Result::ERROR_DEVICE_LOST => Self::DeviceLost,
            vk::Result::ERROR_OUT_OF_DEVICE_MEMORY | vk::Result::ERROR_OUT_OF_HOST_MEMORY => {
                Self::OutOfMemory
            }
            vk::Result::ERROR_SURFACE_LOST_KHR => Self::NoWindow("its surface was lost".into()),
            vk::Result::ERROR_INCOMPATIBLE_DRIVER => Self::NoDriver("none is installed".into()),
            vk::Result::ERROR_LAYER_NOT_PRESENT => Self::NoValidationLayer,
            other => Self::Driver(format!("{other:?}")),
        }
    }
}
