//! Submits command buffers, with a few frames in flight.

use std::sync::Arc;

use ash::vk;

use super::gpu::{Gpu, Owned};
use super::{Recorder, Result, tracy};

struct Flight {
    commands: vk::CommandBuffer,
    pool: Owned<vk::CommandPool>,
    finished: Owned<vk::Fence>,
    acquired: Owned<vk::Semaphore>,
}

pub(super) struct Queue {
    pub raw: vk::Queue,
    gpu: Arc<Gpu>,
    /// The next to be used is first.
    flights: Vec<Flight>,
}

impl Queue {
    /// # Safety
    /// The device has a queue of this family, which nothing else uses.
    pub(super) unsafe fn new(gpu: &Arc<Gpu>, family: u32) -> Result<Self> {
        let device = &gpu.device;
        let pool = vk::CommandPoolCreateInfo::default().queue_family_index(family);
        let signaled = vk::FenceCreateInfo::default().flags(vk::FenceCreateFlags::SIGNALED);
        // SAFETY: The family exists, and the rest have no conditions.
        let flight = |_| unsafe {
            let pool = gpu.own(device.create_command_pool(&pool, None)?);
            let one = vk::CommandBufferAllocateInfo::default()
                .command_pool(*pool)
                .command_buffer_count(1);
            Ok(Flight {
                commands: device.allocate_command_buffers(&one)?[0],
                pool,
                finished: gpu.own(device.create_fence(&signaled, None)?),
                acquired: gpu.semaphore()?,
            })
        };
        let flights = (0..Recorder::FRAMES_IN_FLIGHT).map(flight).collect::<Result<_>>()?;
        // SAFETY: The caller says that it exists.
        Ok(Self { raw: unsafe { device.get_device_queue(family, 0) }, gpu: gpu.clone(), flights })
    }

    /// Waits for the oldest frame, and gives its command buffer, begun afresh.
    pub(super) fn begin(&mut self) -> Result<vk::CommandBuffer> {
        let _zone = tracy::zone("wait for the GPU");
        let (device, flight) = (&self.gpu.device, &self.flights[0]);
        let once = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: After its fence, the GPU has finished with the pool.
        unsafe {
            device.wait_for_fences(&[*flight.finished], true, u64::MAX)?;
            device.reset_command_pool(*flight.pool, vk::CommandPoolResetFlags::empty())?;
            device.begin_command_buffer(flight.commands, &once)?;
        }
        Ok(flight.commands)
    }

    /// The semaphore with which the frame that was begun acquires a window's image.
    pub(super) fn acquired(&self) -> vk::Semaphore {
        *self.flights[0].acquired
    }

    /// Submits the frame that was begun. For a window, it waits for the image and signals `drawn`.
    pub(super) fn submit(&mut self, drawn: Option<vk::Semaphore>) -> Result<()> {
        let _zone = tracy::zone("submit");
        let (device, flight) = (&self.gpu.device, &self.flights[0]);
        let acquired = drawn.map(|_| *flight.acquired);
        let stage = drawn.map(|_| vk::PipelineStageFlags::COLOR_ATTACHMENT_OUTPUT);
        let submit = vk::SubmitInfo::default()
            .command_buffers(std::slice::from_ref(&flight.commands))
            .wait_semaphores(acquired.as_slice())
            .wait_dst_stage_mask(stage.as_slice())
            .signal_semaphores(drawn.as_slice());
        // SAFETY: `begin` waited for the fence and began the buffer, and the queue is ours alone.
        unsafe {
            device.end_command_buffer(flight.commands)?;
            device.reset_fences(&[*flight.finished])?;
            device.queue_submit(self.raw, &[submit], *flight.finished)?;
        }
        self.flights.rotate_left(1);
        Ok(())
    }

    pub(super) fn wait_idle(&mut self) -> Result<()> {
        // SAFETY: The queue is ours alone.
        Ok(unsafe { self.gpu.device.queue_wait_idle(self.raw) }?)
    }
}
