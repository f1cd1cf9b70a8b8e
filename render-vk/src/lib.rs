//! Draws a Phalanx simulation.
//!
//! Two halves meet at a [`Frame`](frame::Frame), a plain-data description of one picture. The
//! stage makes frames from snapshots, and the Vulkan renderer draws them. Both take their shapes
//! from one [`Models`](model::Models) library.
//!
//! The world has z up. A model faces +x, with +y to its left and its origin on the ground.

mod color;
pub mod frame;
pub mod model;
pub mod stage;
#[cfg(feature = "vulkan")]
mod vulkan;

/// The Vulkan bindings that [`Recorder`] takes.
#[cfg(feature = "vulkan")]
pub use ash;
#[cfg(feature = "vulkan")]
pub use vulkan::{
    Messages, Options, Picture, Quality, Recorder, RenderError, Renderer, Stats, Target,
    UnknownQuality,
};
