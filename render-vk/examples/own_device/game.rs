//! The least that a game with its own Vulkan has: a device, a command buffer and an image.

use std::error::Error;
use std::ffi::CStr;

use phalanx_render_vk::ash::{self, vk};
use phalanx_render_vk::{Recorder, RenderError, Target};

pub(crate) struct Game {
    pub instance: ash::Instance,
    pub physical: vk::PhysicalDevice,
    pub device: ash::Device,
    pool: vk::CommandPool,
    image: vk::Image,
    view: vk::ImageView,
    buffer: vk::Buffer,
    memory: [vk::DeviceMemory; 2],
    target: Target,
    extent: vk::Extent3D,
    _entry: ash::Entry,
}

const LAYOUT: vk::ImageLayout = vk::ImageLayout::TRANSFER_SRC_OPTIMAL;

impl Game {
    /// Starts on the first device's first queue family, with an image of four bytes to a pixel.
    pub(crate) fn new(
        format: vk::Format,
        size: [u32; 2],
        validation: bool,
    ) -> Result<Self, Box<dyn Error>> {
        // SAFETY: Each call is given live objects, and descriptions that outlive it.
        unsafe {
            let entry = ash::Entry::load()?;
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
            let layer = validation.then_some(c"VK_LAYER_KHRONOS_validation".as_ptr());
            // A Mac's driver needs two extensions, which others may lack.
            let if_offered = |name: &'static CStr, offered: Vec<vk::ExtensionProperties>| {
                let is_offered = offered.iter().any(|it| it.extension_name_as_c_str() == Ok(name));
                is_offered.then_some(name.as_ptr())
            };
            let offered = entry.enumerate_instance_extension_properties(None)?;
            let portability = if_offered(ash::khr::portability_enumeration::NAME, offered);
            let flags = portability.map(|_| vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
            let info = vk::InstanceCreateInfo::default()
                .application_info(&application)
                .enabled_extension_names(portability.as_slice())
                .flags(flags.unwrap_or_default());
            let instance =
                entry.create_instance(&info.enabled_layer_names(layer.as_slice()), None)?;
            let physical = *instance.enumerate_physical_devices()?.first().ok_or("no device")?;

            let (features, mut newer_features) = Recorder::features();
            let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
            let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues);
            let offered = instance.enumerate_device_extension_properties(physical)?;
            let subset = if_offered(ash::khr::portability_subset::NAME, offered);
            let info = info.enabled_extension_names(subset.as_slice());
            let info = info.enabled_features(&features).push_next(&mut newer_features);
            let device = instance.create_device(physical, &info, None)?;

            let types = instance.get_physical_device_memory_properties(physical).memory_types;
            let allocate = |needs: vk::MemoryRequirements, flags| {
                let fits = |&n: &u32| {
                    needs.memory_type_bits >> n & 1 == 1
                        && types[n as usize].property_flags.contains(flags)
                };
                let kind = (0..32).find(fits).ok_or(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY)?;
                let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size);
                device.allocate_memory(&info.memory_type_index(kind), None)
            };
            let extent = vk::Extent3D { width: size[0], height: size[1], depth: 1 };
            let info =
                vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D).format(format);
            let info = info
                .extent(extent)
                .mip_levels(1)
                .array_layers(1)
                .samples(vk::SampleCountFlags::TYPE_1);
            let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC;
            let image = device.create_image(&info.usage(usage), None)?;
            let info = vk::BufferCreateInfo::default().size(4 * u64::from(size[0] * size[1]));
            let buffer =
                device.create_buffer(&info.usage(vk::BufferUsageFlags::TRANSFER_DST), None)?;
            let visible =
                vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
            let memory = [
                allocate(device.get_image_memory_requirements(image), Default::default())?,
                allocate(device.get_buffer_memory_requirements(buffer), visible)?,
            ];
            device.bind_image_memory(image, memory[0], 0)?;
            device.bind_buffer_memory(buffer, memory[1], 0)?;

            let all = vk::ImageSubresourceRange::default().aspect_mask(vk::ImageAspectFlags::COLOR);
            let info = vk::ImageViewCreateInfo::default().image(image).format(format);
            let info = info.view_type(vk::ImageViewType::TYPE_2D);
            let view = device.create_image_view(
                &info.subresource_range(all.level_count(1).layer_count(1)),
                None,
            )?;
            let target = Target::new(image, view, format, size, LAYOUT);
            let pool = device.create_command_pool(&Default::default(), None)?;
            Ok(Self {
                instance,
                physical,
                device,
                pool,
                image,
                view,
                buffer,
                memory,
                target,
                extent,
                _entry: entry,
            })
        }
    }

    /// Lets `record` fill the image, waits, and gives its bytes.
    pub(crate) fn draw(
        &self,
        record: impl FnOnce(vk::CommandBuffer, &Target) -> Result<(), RenderError>,
    ) -> Result<Vec<u8>, RenderError> {
        let device = &self.device;
        let color = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR);
        let region = vk::BufferImageCopy::default()
            .image_subresource(color.layer_count(1))
            .image_extent(self.extent);
        let to_host = [vk::MemoryBarrier2::default()
            .src_stage_mask(vk::PipelineStageFlags2::COPY)
            .src_access_mask(vk::AccessFlags2::TRANSFER_WRITE)
            .dst_stage_mask(vk::PipelineStageFlags2::HOST)
            .dst_access_mask(vk::AccessFlags2::HOST_READ)];
        // SAFETY: The objects are this device's, and the buffer is read only once the GPU is idle.
        unsafe {
            let one = vk::CommandBufferAllocateInfo::default()
                .command_pool(self.pool)
                .command_buffer_count(1);
            let commands = device.allocate_command_buffers(&one)?;
            device.begin_command_buffer(commands[0], &Default::default())?;
            record(commands[0], &self.target)?;
            device.cmd_copy_image_to_buffer(
                commands[0],
                self.image,
                LAYOUT,
                self.buffer,
                &[region],
            );
            device.cmd_pipeline_barrier2(
                commands[0],
                &vk::DependencyInfo::default().memory_barriers(&to_host),
            );
            device.end_command_buffer(commands[0])?;
            let submit = vk::SubmitInfo::default().command_buffers(&commands);
            device.queue_submit(device.get_device_queue(0, 0), &[submit], vk::Fence::null())?;
            device.device_wait_idle()?;
            device.free_command_buffers(self.pool, &commands);

            let start = device.map_memory(self.memory[1], 0, vk::WHOLE_SIZE, Default::default())?;
            let length = 4 * (self.extent.width * self.extent.height) as usize;
            let bytes = std::slice::from_raw_parts(start.cast::<u8>(), length).to_vec();
            device.unmap_memory(self.memory[1]);
            Ok(bytes)
        }
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        // SAFETY: `draw` leaves the GPU idle, and the recorder has been dropped.
        unsafe {
            self.device.destroy_command_pool(self.pool, None);
            self.device.destroy_image_view(self.view, None);
            self.device.destroy_image(self.image, None);
            self.device.destroy_buffer(self.buffer, None);
            self.memory.iter().for_each(|&memory| self.device.free_memory(memory, None));
            self.device.destroy_device(None);
            self.instance.destroy_instance(None);
        }
    }
}
