//! Tests of the crate's public API. Those in `gpu` need a Vulkan device, and so are ignored.

mod gltf;
mod gltf_file;
#[cfg(feature = "vulkan")]
mod gpu;
mod shapes;
mod stage;
