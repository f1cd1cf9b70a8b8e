//! Buffers, each of which can be put to any use.

use std::sync::Arc;

use ash::vk;
use gpu_allocator::MemoryLocation;

use super::{Block, Gpu, Owned};
use crate::vulkan::Result;

/// Whether the CPU or only the GPU can reach a buffer.
#[derive(Clone, Copy)]
pub(crate) enum Memory {
    Device,
    /// The CPU writes it.
    Upload,
    /// The CPU reads it.
    Download,
}

pub(crate) struct Buffer {
    raw: Owned<vk::Buffer>,
    block: Block,
    pub size: u64,
}

/// A part of a buffer.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(super) buffer: vk::Buffer,
    pub(super) offset: u64,
    pub(super) size: u64,
}

impl Buffer {
    /// No buffer or span is shorter, so that a shader's array is never empty. It is also the
    /// strictest alignment that a device may ask of a span.
    pub(super) const GRAIN: u64 = 256;

    pub(in crate::vulkan) fn new(gpu: &Arc<Gpu>, memory: Memory, size: u64) -> Result<Self> {
        use vk::BufferUsageFlags as Usage;
        let size = size.max(Self::GRAIN);
        let usage = (Usage::TRANSFER_SRC | Usage::TRANSFER_DST)
            | (Usage::UNIFORM_BUFFER | Usage::STORAGE_BUFFER)
            | (Usage::VERTEX_BUFFER | Usage::INDEX_BUFFER | Usage::INDIRECT_BUFFER);
        let location = match memory {
            Memory::Device => MemoryLocation::GpuOnly,
            Memory::Upload => MemoryLocation::CpuToGpu,
            Memory::Download => MemoryLocation::GpuToCpu,
        };
        let (device, info) = (&gpu.device, vk::BufferCreateInfo::default().size(size).usage(usage));
        // SAFETY: The size is not 0, and the memory is allocated to the buffer's requirements.
        unsafe {
            let raw = gpu.own(device.create_buffer(&info, None)?);
            let block =
                gpu.allocate(device.get_buffer_memory_requirements(*raw), location, true)?;
            device.bind_buffer_memory(
                *raw,
                block.allocation.memory(),
                block.allocation.offset(),
            )?;
            Ok(Self { raw, block, size })
        }
    }

    pub(crate) fn all(&self) -> Span {
        Span { buffer: *self.raw, offset: 0, size: self.size }
    }

    /// The buffer's contents. They are empty for [`Memory::Device`].
    pub(crate) fn bytes(&self) -> &[u8] {
        self.block.allocation.mapped_slice().unwrap_or_default()
    }

    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        self.block.allocation.mapped_slice_mut().unwrap_or_default()
    }
}

impl Span {
    /// All but its first bytes.
    pub(crate) fn skip(self, bytes: u64) -> Self {
        Self { offset: self.offset + bytes, size: self.size - bytes, ..self }
    }

    /// The start of the span, of at most this many bytes.
    pub(crate) fn take(self, bytes: u64) -> Self {
        Self { size: self.size.min(bytes), ..self }
    }
}
