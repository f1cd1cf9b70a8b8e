//! Times a frame's passes on the GPU.

use std::sync::Arc;
use std::time::Duration;

use ash::vk;

use super::{Gpu, Owned};
use crate::vulkan::Result;
use crate::vulkan::tracy::GpuZones;

const MAX_STAMPS: u32 = 16;

pub(crate) struct Timer {
    pool: Owned<vk::QueryPool>,
    /// The passes that have ended. Each has a timestamp before it and one after.
    names: Vec<&'static str>,
}

impl Timer {
    pub(super) fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        let info = vk::QueryPoolCreateInfo::default()
            .query_type(vk::QueryType::TIMESTAMP)
            .query_count(MAX_STAMPS);
        // SAFETY: It has no conditions.
        let pool = unsafe { gpu.own(gpu.device.create_query_pool(&info, None)?) };
        Ok(Self { pool, names: Vec::new() })
    }

    /// # Safety
    /// `commands` is recording outside a render pass, and the timer's last frame has finished.
    pub(super) unsafe fn start(&mut self, commands: vk::CommandBuffer) {
        self.names.clear();
        // SAFETY: The caller promises the same.
        unsafe {
            self.pool.gpu.device.cmd_reset_query_pool(commands, *self.pool, 0, MAX_STAMPS);
            self.stamp(commands);
        }
    }

    /// # Safety
    /// `commands` is the buffer that started it, and is still recording.
    pub(super) unsafe fn end_pass(&mut self, commands: vk::CommandBuffer, name: &'static str) {
        self.names.push(name);
        debug_assert!(self.names.len() < MAX_STAMPS as usize);
        // SAFETY: The caller promises the same.
        unsafe { self.stamp(commands) }
    }

    /// The passes of a frame that has finished.
    pub(in crate::vulkan) fn read(
        &self,
        zones: &mut GpuZones,
    ) -> Result<Vec<(&'static str, Duration)>> {
        let Gpu { device, limits, .. } = &*self.pool.gpu;
        if !self.works() {
            return Ok(Vec::new());
        }
        let mut ticks = vec![0_u64; self.names.len() + 1];
        // SAFETY: The frame wrote that many timestamps.
        unsafe {
            device.get_query_pool_results(*self.pool, 0, &mut ticks, vk::QueryResultFlags::TYPE_64)
        }?;
        zones.report(&self.names, &ticks, limits.timestamp_period);
        let times = ticks.windows(2).map(|bounds| {
            let nanoseconds =
                bounds[1].saturating_sub(bounds[0]) as f64 * f64::from(limits.timestamp_period);
            Duration::from_nanos(nanoseconds as u64)
        });
        Ok(self.names.iter().copied().zip(times).collect())
    }

    fn works(&self) -> bool {
        self.pool.gpu.limits.timestamp_compute_and_graphics == vk::TRUE
    }

    unsafe fn stamp(&self, commands: vk::CommandBuffer) {
        let (stage, query) = (vk::PipelineStageFlags2::ALL_COMMANDS, self.names.len() as u32);
        if self.works() {
            // SAFETY: The buffer is recording, and `start` reset the query.
            unsafe { self.pool.gpu.device.cmd_write_timestamp2(commands, stage, *self.pool, query) }
        }
    }
}
