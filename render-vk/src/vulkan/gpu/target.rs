//! The image that a frame ends up in.

use ash::vk;

/// An image for a [`Recorder`](crate::Recorder) to fill. What it held is lost.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub(in crate::vulkan) image: vk::Image,
    pub(in crate::vulkan) view: vk::ImageView,
    pub(in crate::vulkan) format: vk::Format,
    pub(in crate::vulkan) size: [u32; 2],
    pub(in crate::vulkan) layout: vk::ImageLayout,
}

impl Target {
    /// An image with one sample, level and layer that can be a colour attachment, its view, and
    /// the layout to leave it in.
    ///
    /// An sRGB or a floating-point `format` is given linear colours, and any other sRGB ones.
    pub fn new(
        image: vk::Image,
        view: vk::ImageView,
        format: vk::Format,
        size: [u32; 2],
        layout: vk::ImageLayout,
    ) -> Self {
        Self { image, view, format, size, layout }
    }
}
