//! What one frame in flight has to itself.

use std::sync::Arc;

use ash::vk;
use bytemuck::Pod;

use super::descriptors::SETS;
use super::timer::Timer;
use super::{Buffer, Gpu, Memory, Owned, Span};
use crate::vulkan::Result;

const SETS_PER_POOL: u32 = 32;

pub(crate) struct Scratch {
    pub timer: Timer,
    /// A few numbers that the GPU sends back.
    pub(super) report: Buffer,
    /// Dropped when the frame has finished.
    pub(super) retired: Vec<Box<dyn Send>>,
    upload: Buffer,
    uploaded: u64,
    pools: Vec<Owned<vk::DescriptorPool>>,
    sets: u32,
    gpu: Arc<Gpu>,
}

impl Scratch {
    pub(in crate::vulkan) fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        Ok(Self {
            timer: Timer::new(gpu)?,
            report: Buffer::new(gpu, Memory::Download, 0)?,
            retired: Vec::new(),
            upload: Buffer::new(gpu, Memory::Upload, 1 << 20)?,
            uploaded: 0,
            pools: Vec::new(),
            sets: 0,
            gpu: gpu.clone(),
        })
    }

    /// What a finished frame sent back.
    pub(crate) fn report<T: Pod>(&self) -> T {
        bytemuck::pod_read_unaligned(&self.report.bytes()[..size_of::<T>()])
    }

    /// # Safety
    /// Its last frame has finished.
    pub(super) unsafe fn reset(&mut self) -> Result<()> {
        self.retired.clear();
        (self.uploaded, self.sets) = (0, 0);
        for pool in &self.pools {
            // SAFETY: Only that frame used its sets.
            unsafe { self.gpu.device.reset_descriptor_pool(**pool, Default::default()) }?;
        }
        Ok(())
    }

    pub(super) fn stage(&mut self, bytes: &[u8]) -> Result<Span> {
        let size = (bytes.len() as u64).max(1).next_multiple_of(Buffer::GRAIN);
        if self.uploaded + size > self.upload.size {
            let larger = Buffer::new(&self.gpu, Memory::Upload, (self.uploaded + size) * 3 / 2)?;
            self.retired.push(Box::new(std::mem::replace(&mut self.upload, larger)));
            // Its start is left unused, so that it is large enough for all of the next such frame.
        }
        self.upload.bytes_mut()[self.uploaded as usize..][..bytes.len()].copy_from_slice(bytes);
        let span = self.upload.all().skip(self.uploaded).take(size);
        self.uploaded += size;
        Ok(span)
    }

    /// Like [`Self::stage`] for what is sent only once, so that no room is kept for it afterwards.
    pub(super) fn stage_once(&mut self, bytes: &[u8]) -> Result<Span> {
        if self.uploaded + bytes.len() as u64 <= self.upload.size / 2 {
            return self.stage(bytes);
        }
        let mut buffer = Buffer::new(&self.gpu, Memory::Upload, bytes.len() as u64)?;
        buffer.bytes_mut()[..bytes.len()].copy_from_slice(bytes);
        let span = buffer.all();
        self.retired.push(Box::new(buffer));
        Ok(span)
    }

    pub(super) fn set(&mut self, layout: vk::DescriptorSetLayout) -> Result<vk::DescriptorSet> {
        let (device, pool) = (&self.gpu.device, (self.sets / SETS_PER_POOL) as usize);
        if pool == self.pools.len() {
            let size = |&(ty, count): &(_, u32)| vk::DescriptorPoolSize {
                ty,
                descriptor_count: count * SETS_PER_POOL,
            };
            let sizes: Vec<_> = SETS.into_iter().flatten().map(size).collect();
            let info =
                vk::DescriptorPoolCreateInfo::default().max_sets(SETS_PER_POOL).pool_sizes(&sizes);
            // SAFETY: No count is 0.
            self.pools.push(unsafe { self.gpu.own(device.create_descriptor_pool(&info, None)?) });
        }
        self.sets += 1;
        let layouts = [layout];
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(*self.pools[pool])
            .set_layouts(&layouts);
        // SAFETY: The pool has room for a set of any layout.
        Ok(unsafe { device.allocate_descriptor_sets(&info) }?[0])
    }
}
