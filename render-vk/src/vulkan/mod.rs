//! Draws frames with Vulkan 1.3.
//!
//! A [`Recorder`] writes a frame into any command buffer, and a [`Renderer`] gives one a device, a
//! queue and perhaps a window. `gpu` wraps Vulkan's objects and commands, so that `passes`, which
//! decides what is drawn, has no unsafe code.

#[allow(unsafe_code)]
mod context;
mod error;
#[allow(unsafe_code)]
mod gpu;
mod options;
mod passes;
mod picture;
mod quality;
#[allow(unsafe_code)]
mod queue;
#[allow(unsafe_code)]
mod recorder;
#[allow(unsafe_code)]
mod renderer;
#[allow(unsafe_code)]
mod requirements;
mod stats;
#[allow(unsafe_code)]
mod swapchain;
#[cfg_attr(not(feature = "tracy-remote"), path = "tracy_absent.rs")]
mod tracy;
#[allow(unsafe_code)]
mod validation;

pub use error::RenderError;
pub use gpu::Target;
pub use options::Options;
pub use picture::Picture;
pub use quality::{Quality, UnknownQuality};
pub use recorder::Recorder;
pub use renderer::Renderer;
pub use stats::Stats;
pub use validation::Messages;

type Result<T, E = RenderError> = std::result::Result<T, E>;
