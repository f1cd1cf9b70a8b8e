//! Images, each with one view of all of it.

use std::cell::Cell;
use std::sync::Arc;

use ash::vk;
use gpu_allocator::MemoryLocation;

use super::{Block, Gpu, Owned};
use crate::vulkan::Result;

pub(crate) const HDR: vk::Format = vk::Format::R16G16B16A16_SFLOAT;
pub(crate) const DEPTH: vk::Format = vk::Format::D32_SFLOAT;

/// What an image is for.
#[derive(Clone, Copy)]
pub(crate) enum ImageKind {
    /// Drawn, and then sampled.
    Canvas,
    /// Drawn with several samples, and never read.
    Samples(vk::SampleCountFlags),
    /// Drawn, and then copied out.
    Readback,
    /// Copied in, and then sampled.
    Texture,
    /// A texture with ever smaller levels, down to one texel.
    Mipmapped,
}

pub(crate) struct Image {
    view: Owned<vk::ImageView>,
    raw: Owned<vk::Image>,
    _block: Block,
    pub size: [u32; 2],
    pub(super) format: vk::Format,
    /// The layout that the commands recorded so far leave it in.
    pub(super) layout: Cell<vk::ImageLayout>,
}

impl Image {
    pub(in crate::vulkan) fn new(
        gpu: &Arc<Gpu>,
        kind: ImageKind,
        format: vk::Format,
        size: [u32; 2],
    ) -> Result<Self> {
        use vk::ImageUsageFlags as Usage;
        let drawn =
            if format == DEPTH { Usage::DEPTH_STENCIL_ATTACHMENT } else { Usage::COLOR_ATTACHMENT };
        let filled = Usage::TRANSFER_DST | Usage::SAMPLED;
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(vk::Extent3D { width: size[0], height: size[1], depth: 1 })
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1);
        let info = match kind {
            ImageKind::Canvas => info.usage(drawn | Usage::SAMPLED),
            ImageKind::Samples(samples) => info.usage(drawn).samples(samples),
            ImageKind::Readback => info.usage(drawn | Usage::TRANSFER_SRC),
            ImageKind::Texture => info.usage(filled),
            ImageKind::Mipmapped => {
                info.usage(filled | Usage::TRANSFER_SRC).mip_levels(levels(size))
            }
        };
        let device = &gpu.device;
        // SAFETY: Callers keep to the device's limits, and the memory fits the requirements.
        let (raw, block) = unsafe {
            let raw = gpu.own(device.create_image(&info, None)?);
            let requirements = device.get_image_memory_requirements(*raw);
            let block = gpu.allocate(requirements, MemoryLocation::GpuOnly, false)?;
            device.bind_image_memory(*raw, block.allocation.memory(), block.allocation.offset())?;
            (raw, block)
        };
        let layout = Cell::new(vk::ImageLayout::UNDEFINED);
        Ok(Self { view: gpu.view(*raw, format)?, raw, _block: block, size, format, layout })
    }

    pub(crate) fn raw(&self) -> vk::Image {
        *self.raw
    }

    pub(crate) fn view(&self) -> vk::ImageView {
        *self.view
    }
}

impl Gpu {
    /// A view of all of one of this device's images.
    pub(crate) fn view(
        self: &Arc<Self>,
        image: vk::Image,
        format: vk::Format,
    ) -> Result<Owned<vk::ImageView>> {
        let info = vk::ImageViewCreateInfo::default()
            .image(image)
            .view_type(vk::ImageViewType::TYPE_2D)
            .format(format)
            .subresource_range(whole(format));
        // SAFETY: The image has memory, and this format.
        Ok(unsafe { self.own(self.device.create_image_view(&info, None)?) })
    }
}

/// How many levels a mipmapped image has.
pub(super) fn levels([width, height]: [u32; 2]) -> u32 {
    width.max(height).ilog2() + 1
}

pub(super) fn whole(format: vk::Format) -> vk::ImageSubresourceRange {
    let aspect =
        if format == DEPTH { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR };
    vk::ImageSubresourceRange::default()
        .aspect_mask(aspect)
        .level_count(vk::REMAINING_MIP_LEVELS)
        .layer_count(vk::REMAINING_ARRAY_LAYERS)
}
