//! A window's surface and images.

use std::sync::Arc;

use ash::{khr, vk};

use super::context::Context;
use super::gpu::{Gpu, Owned};
use super::{RenderError, Result, Target, tracy};

struct SwapchainImage {
    image: vk::Image,
    view: Owned<vk::ImageView>,
    /// Each image has its own, since only acquiring it again shows that presenting is over.
    drawn: Owned<vk::Semaphore>,
}

pub(super) struct Swapchain {
    /// The size that it was made for, until the window stops matching it.
    pub fits: Option<[u32; 2]>,
    functions: khr::swapchain::Device,
    surface: vk::SurfaceKHR,
    /// Whether the surface has yet to be made, or must be made again.
    needs_surface: bool,
    raw: vk::SwapchainKHR,
    format: vk::Format,
    size: [u32; 2],
    swapchain_images: Vec<SwapchainImage>,
    gpu: Arc<Gpu>,
    context: Arc<Context>,
    vsync: bool,
}

impl Swapchain {
    /// One with no images yet, for a context that has a window.
    pub(super) fn new(context: &Arc<Context>, gpu: &Arc<Gpu>, vsync: bool) -> Self {
        Self {
            fits: None,
            functions: khr::swapchain::Device::new(&context.library.instance, &context.device),
            surface: vk::SurfaceKHR::null(),
            needs_surface: true,
            raw: vk::SwapchainKHR::null(),
            format: vk::Format::UNDEFINED,
            size: [0; 2],
            swapchain_images: Vec::new(),
            gpu: gpu.clone(),
            context: context.clone(),
            vsync,
        }
    }

    /// Makes new images, unless the window has no area. The queue must be idle.
    pub(super) fn resize(&mut self, wanted: [u32; 2]) -> Result<()> {
        self.fits = None;
        if !self.needs_surface {
            match self.make_images(wanted) {
                Err(RenderError::NoWindow(_)) => self.needs_surface = true,
                other => return other,
            }
        }
        self.release();
        self.surface = self.context.library.create_surface()?;
        self.make_images(wanted).inspect(|()| self.needs_surface = false)
    }

    fn make_images(&mut self, wanted: [u32; 2]) -> Result<()> {
        let Context { physical, library, .. } = &*self.context;
        let (surfaces, surface) = (&library.surfaces, self.surface);
        // SAFETY: The surface is alive, and the context chose the device for its window.
        let (limits, formats, modes) = unsafe {
            (
                surfaces.get_physical_device_surface_capabilities(*physical, surface)?,
                surfaces.get_physical_device_surface_formats(*physical, surface)?,
                surfaces.get_physical_device_surface_present_modes(*physical, surface)?,
            )
        };
        let (least, most) = (limits.min_image_extent, limits.max_image_extent);
        let width = wanted[0].max(least.width).min(most.width);
        let height = wanted[1].max(least.height).min(most.height);
        if width == 0 || height == 0 {
            return Ok(());
        }
        // egui blends as it should in a format that does no encoding of its own.
        let plain = [vk::Format::B8G8R8A8_UNORM, vk::Format::R8G8B8A8_UNORM];
        let format = (formats.iter())
            .filter(|offer| offer.color_space == vk::ColorSpaceKHR::SRGB_NONLINEAR)
            .min_by_key(|offer| !plain.contains(&offer.format))
            .ok_or_else(|| RenderError::NoWindow("it does not take sRGB colours".into()))?;
        let mode = [vk::PresentModeKHR::MAILBOX, vk::PresentModeKHR::IMMEDIATE]
            .into_iter()
            .find(|mode| !self.vsync && modes.contains(mode));
        let most_images =
            if limits.max_image_count == 0 { u32::MAX } else { limits.max_image_count };
        // The lowest bit is "opaque", where that is offered.
        let alpha = 1 << limits.supported_composite_alpha.as_raw().trailing_zeros();
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(surface)
            .min_image_count(limits.min_image_count.max(3).min(most_images))
            .image_format(format.format)
            .image_color_space(format.color_space)
            .image_extent(vk::Extent2D { width, height })
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::COLOR_ATTACHMENT)
            .pre_transform(limits.current_transform)
            .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(alpha))
            .present_mode(mode.unwrap_or(vk::PresentModeKHR::FIFO))
            .clipped(true)
            .old_swapchain(self.raw);
        self.swapchain_images.clear();
        // SAFETY: The surface offers all of `info`, and the idle queue uses no old image.
        let images = unsafe {
            let new = self.functions.create_swapchain(&info, None)?;
            self.functions.destroy_swapchain(std::mem::replace(&mut self.raw, new), None);
            self.functions.get_swapchain_images(new)?
        };
        for image in images {
            let view = self.gpu.view(image, format.format)?;
            self.swapchain_images.push(SwapchainImage {
                image,
                view,
                drawn: self.gpu.semaphore()?,
            });
        }
        (self.format, self.size, self.fits) = (format.format, [width, height], Some(wanted));
        Ok(())
    }

    /// The number of an image that is free once `acquired` is signalled, unless none fits.
    pub(super) fn acquire(&mut self, acquired: vk::Semaphore) -> Result<Option<u32>> {
        const SECOND: u64 = 1_000_000_000;
        let _zone = tracy::zone("wait for the window");
        if self.fits.is_none() {
            return Ok(None);
        }
        // SAFETY: The swapchain exists, and the last frame to wait for the semaphore is over.
        match unsafe {
            self.functions.acquire_next_image(self.raw, SECOND, acquired, vk::Fence::null())
        } {
            // A hidden window may never give an image back.
            Err(vk::Result::TIMEOUT | vk::Result::NOT_READY) => Ok(None),
            result => self.unless_stale(result),
        }
    }

    /// An acquired image, and the semaphore to signal when it is drawn.
    pub(super) fn target(&self, index: u32) -> (Target, vk::Semaphore) {
        let SwapchainImage { image, view, drawn } = &self.swapchain_images[index as usize];
        let layout = vk::ImageLayout::PRESENT_SRC_KHR;
        (Target::new(*image, **view, self.format, self.size, layout), **drawn)
    }

    pub(super) fn present(&mut self, queue: vk::Queue, index: u32) -> Result<()> {
        let _zone = tracy::zone("present");
        let (drawn, swapchains, indices) =
            ([*self.swapchain_images[index as usize].drawn], [self.raw], [index]);
        let info = vk::PresentInfoKHR::default()
            .wait_semaphores(&drawn)
            .swapchains(&swapchains)
            .image_indices(&indices);
        // SAFETY: The image was acquired, and a submitted frame signals its semaphore.
        let result = unsafe { self.functions.queue_present(queue, &info) };
        self.unless_stale(result.map(|stale| ((), stale))).map(drop)
    }

    fn unless_stale<T>(&mut self, result: Result<(T, bool), vk::Result>) -> Result<Option<T>> {
        let (value, stale) = match result {
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => (None, true),
            Err(vk::Result::ERROR_SURFACE_LOST_KHR) => {
                self.needs_surface = true;
                (None, true)
            }
            other => other.map(|(value, stale)| (Some(value), stale))?,
        };
        self.fits = self.fits.filter(|_| !stale);
        Ok(value)
    }

    /// Destroys the images and the surface. The queue must be idle.
    fn release(&mut self) {
        self.swapchain_images.clear();
        // SAFETY: The renderer waited for its queue, and the context is still alive.
        unsafe {
            self.functions.destroy_swapchain(std::mem::take(&mut self.raw), None);
            self.context.library.destroy_surface(std::mem::take(&mut self.surface));
        }
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        self.release();
    }
}
