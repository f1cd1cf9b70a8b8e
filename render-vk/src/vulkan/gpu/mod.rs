//! Vulkan's objects and commands, as this renderer uses them.
//!
//! Every object keeps its device alive and destroys itself. The callers uphold two rules, which the
//! validation layer checks in the tests: what a frame has used is handed to [`Commands::retire`]
//! instead of being dropped, and shaders get the bindings and vertices that they declare.

mod buffer;
mod commands;
mod descriptors;
mod image;
mod pipeline;
mod sampler;
mod scratch;
mod target;
mod timer;

use std::any::Any;
use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ash::{Device, Instance, vk};
use gpu_allocator::vulkan::{
    Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc,
};
use gpu_allocator::{AllocationSizes, MemoryLocation};

pub(super) use buffer::{Buffer, Memory, Span};
pub(super) use commands::{Attachment, Commands};
pub(super) use descriptors::{Bindings, Filter, Layouts, descriptor_count};
pub(super) use image::{DEPTH, HDR, Image, ImageKind};
pub(super) use pipeline::{Culls, Depth, Output, Pipeline, PipelineDescription, Shader, shader};
pub(super) use sampler::OwnedSampler;
pub(super) use scratch::Scratch;
pub use target::Target;

use super::{RenderError, Result};

/// A device and its memory.
pub(super) struct Gpu {
    pub device: Device,
    pub kind: vk::PhysicalDeviceType,
    pub limits: vk::PhysicalDeviceLimits,
    allocator: Mutex<Allocator>,
    /// Destroys the device if it is ours, and so comes last.
    _owner: Option<Arc<dyn Any + Send + Sync>>,
}

impl Gpu {
    /// # Safety
    /// The device has the recorder's features, and outlives the result or is held by `owner`.
    pub(super) unsafe fn new(
        instance: &Instance,
        physical: vk::PhysicalDevice,
        device: &Device,
        owner: Option<Arc<dyn Any + Send + Sync>>,
    ) -> Result<Arc<Self>> {
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.clone(),
            device: device.clone(),
            physical_device: physical,
            debug_settings: Default::default(),
            buffer_device_address: false,
            allocation_sizes: AllocationSizes::new(64 << 20, 32 << 20),
        });
        // SAFETY: The physical device is the instance's.
        let properties = unsafe { instance.get_physical_device_properties(physical) };
        Ok(Arc::new(Self {
            device: device.clone(),
            kind: properties.device_type,
            limits: properties.limits,
            allocator: Mutex::new(allocator.map_err(RenderError::from_allocator)?),
            _owner: owner,
        }))
    }

    /// The least and the most pixels along an image's side.
    pub(super) fn sides(&self) -> [usize; 2] {
        let limits = &self.limits;
        let drawn = limits.max_framebuffer_width.min(limits.max_framebuffer_height);
        [1, limits.max_image_dimension2_d.min(drawn) as usize]
    }

    /// # Safety
    /// `raw` was made on this device, and nothing else destroys it.
    pub(super) unsafe fn own<T: Handle>(self: &Arc<Self>, raw: T) -> Owned<T> {
        Owned { raw, gpu: self.clone() }
    }

    pub(super) fn semaphore(self: &Arc<Self>) -> Result<Owned<vk::Semaphore>> {
        // SAFETY: It has no conditions.
        Ok(unsafe { self.own(self.device.create_semaphore(&Default::default(), None)?) })
    }

    fn allocate(
        self: &Arc<Self>,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Block> {
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let request = AllocationCreateDesc {
            name: "phalanx",
            requirements,
            location,
            linear,
            allocation_scheme,
        };
        let allocation =
            self.allocator().allocate(&request).map_err(RenderError::from_allocator)?;
        Ok(Block { allocation, gpu: self.clone() })
    }

    fn allocator(&self) -> MutexGuard<'_, Allocator> {
        self.allocator.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Memory that frees itself.
struct Block {
    allocation: Allocation,
    gpu: Arc<Gpu>,
}

impl Drop for Block {
    fn drop(&mut self) {
        // It fails only for another allocator's memory.
        let _ = self.gpu.allocator().free(std::mem::take(&mut self.allocation));
    }
}

/// A handle that destroys itself.
pub(super) struct Owned<T: Handle> {
    raw: T,
    gpu: Arc<Gpu>,
}

impl<T: Handle> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.raw
    }
}

impl<T: Handle> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: It is this device's and ours alone, and is retired until the GPU is done with it.
        unsafe { self.raw.destroy(&self.gpu.device) }
    }
}

pub(super) trait Handle: Copy {
    /// # Safety
    /// It is the device's, and is never used again.
    unsafe fn destroy(self, device: &Device);
}

macro_rules! handles {
    ($($handle:ident: $destroy:ident,)*) => {$(
        impl Handle for vk::$handle {
            unsafe fn destroy(self, device: &Device) {
                // SAFETY: The caller promises the same.
                unsafe { device.$destroy(self, None) }
            }
        }
    )*};
}

handles! {
    Buffer: destroy_buffer,
    CommandPool: destroy_command_pool,
    DescriptorPool: destroy_descriptor_pool,
    DescriptorSetLayout: destroy_descriptor_set_layout,
    Fence: destroy_fence,
    Image: destroy_image,
    ImageView: destroy_image_view,
    Pipeline: destroy_pipeline,
    PipelineLayout: destroy_pipeline_layout,
    QueryPool: destroy_query_pool,
    Sampler: destroy_sampler,
    Semaphore: destroy_semaphore,
    ShaderModule: destroy_shader_module,
}
