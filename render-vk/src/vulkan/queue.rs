//! Submits command buffers, with a few frames in flight.

use std::sync::Arc;

use ash::vk;

use super::gpu::{Gpu, Owned};
use super::{Recorder, Result, tracy};

struct FrameInFlight {
    commands: vk::CommandBuffer,
    pool: Owned<vk::CommandPool>,
    finished: Owned<vk::Fence>,
    acquired: Owned<vk::Semaphore>,
}

pub(super) struct Queue {
    pub raw: vk::Queue,
    gpu: Arc<Gpu>,
    /// The next to be used is first.
    in_flight: Vec<FrameInFlight>,
}

impl Queue {
    /// # Safety
    /// The device has a queue of this family, which nothing else uses.
    pub(super) unsafe fn new(gpu: &Arc<Gpu>, family: u32) -> Result<Self> {
        let device = &gpu.device;
        let pool = vk::CommandPoolCreateInfo::default().queue_family_index(family);
        let signaled = vk::FenceCreateInfo::default().flags(vk::FenceCreateFlags::SIGNALED);
        // SAFETY: The family exists, and the rest have no conditions.
        let slot = |_| unsafe {
            let pool = gpu.own(device.create_command_pool(&pool, None)?);
            let one = vk::CommandBufferAllocateInfo::default()
                .command_pool(*pool)
                .command_buffer_count(1);
            Ok(FrameInFlight {
                commands: device.allocate_command_buffers(&one)?[0],
                pool,
                finished: gpu.own(device.create_fence(&signaled, None)?),
                acquired: gpu.semaphore()?,
            })
        };
        let in_flight = (0..Recorder::FRAMES_IN_FLIGHT).map(slot).collect::<Result<_>>()?;
        // SAFETY: The caller says that it exists.
        Ok(Self { raw: unsafe { device.get_device_queue(family, 0) }, gpu: gpu.clone(), in_flight })
    }

    /// Waits for the oldest frame, and gives its command buffer, begun afresh.
    pub(super) fn begin(&mut self) -> Result<vk::CommandBuffer> {
        let _zone = tracy::zone("wait for the GPU");
        let (device, slot) = (&self.gpu.device, &self.in_flight[0]);
        let once = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: After its fence, the GPU has finished with the pool.
        unsafe {
            device.wait_for_fences(&[*slot.finished], true, u64::MAX)?;
            device.reset_command_pool(*slot.pool, vk::CommandPoolResetFlags::empty())?;
            device.begin_command_buffer(slot.commands, &once)?;
        }
        Ok(slot.commands)
    }

    /// The semaphore with which the frame that was begun acquires a window's image.
    pub(super) fn acquired(&self) -> vk::Semaphore {
        *self.in_flight[0].acquired
    }

    /// Submits the frame that was begun. For a window, it waits for the image and signals `drawn`.
    pub(super) fn submit(&mut self, drawn: Option<vk::Semaphore>) -> Result<()> {
        let _zone = tracy::zone("submit");
        let (device, slot) = (&self.gpu.device, &self.in_flight[0]);
        let acquired = drawn.map(|_| *slot.acquired);
        let stage = drawn.map(|_| vk::PipelineStageFlags::COLOR_ATTACHMENT_OUTPUT);
        let submit = vk::SubmitInfo::default()
            .command_buffers(std::slice::from_ref(&slot.commands))
            .wait_semaphores(acquired.as_slice())
            .wait_dst_stage_mask(stage.as_slice())
            .signal_semaphores(drawn.as_slice());
        // SAFETY: `begin` waited for the fence and began the buffer, and the queue is ours alone.
        unsafe {
            device.end_command_buffer(slot.commands)?;
            device.reset_fences(&[*slot.finished])?;
            device.queue_submit(self.raw, &[submit], *slot.finished)?;
        }
        self.in_flight.rotate_left(1);
        Ok(())
    }

    pub(super) fn wait_idle(&mut self) -> Result<()> {
        // SAFETY: The queue is ours alone.
        Ok(unsafe { self.gpu.device.queue_wait_idle(self.raw) }?)
    }
}
