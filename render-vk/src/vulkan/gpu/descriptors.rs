//! The one pipeline layout, which every shader shares.
//!
//! Set 0 has all that a frame reads, and set 1 the pictures of one draw. Sets are written anew in
//! each frame, so a buffer that grows needs no bookkeeping.

use std::sync::Arc;

use ash::vk::{self, DescriptorType as Type};

use super::{Gpu, Image, Owned, Span};
use crate::vulkan::Result;

/// How many bindings of each type a set has, in the order of their numbers.
type Runs = [(Type, u32)];

pub(super) const FRAME: &Runs = &[
    (Type::UNIFORM_BUFFER, 1),
    (Type::STORAGE_BUFFER, 11),
    (Type::SAMPLED_IMAGE, 7),
    (Type::SAMPLER, 4),
];
pub(super) const PICTURES: &Runs = &[(Type::SAMPLED_IMAGE, 2), (Type::SAMPLER, 1)];

/// The contents of set 0, in the order of their numbers.
pub(crate) struct Bindings<'a> {
    pub scene: Span,
    pub storage: [Span; 11],
    pub images: [&'a Image; 7],
}

/// The samplers, in the order of their numbers in set 0.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "egui"), allow(dead_code))]
pub(crate) enum Filter {
    Clamped,
    Tiled,
    Nearest,
}

pub(crate) struct Layouts {
    pub(in crate::vulkan) gpu: Arc<Gpu>,
    pub(super) pipeline: Owned<vk::PipelineLayout>,
    pub(super) sets: [Owned<vk::DescriptorSetLayout>; 2],
    /// One for each [`Filter`], and one that compares depths.
    samplers: [Owned<vk::Sampler>; 4],
}

impl Layouts {
    pub(in crate::vulkan) fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        let device = &gpu.device;
        let set = |runs: &Runs| {
            let binding = |(number, kind)| {
                let binding = vk::DescriptorSetLayoutBinding::default().binding(number);
                binding
                    .descriptor_type(kind)
                    .descriptor_count(1)
                    .stage_flags(vk::ShaderStageFlags::ALL)
            };
            let bindings: Vec<_> = numbered(runs).map(binding).collect();
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            // SAFETY: The bindings have distinct numbers.
            unsafe { device.create_descriptor_set_layout(&info, None).map(|raw| gpu.own(raw)) }
        };
        let sampler = |filter, edge, compares| {
            let mut info = vk::SamplerCreateInfo::default()
                .mag_filter(filter)
                .min_filter(filter)
                .address_mode_u(edge)
                .address_mode_v(edge)
                .compare_enable(compares)
                .compare_op(vk::CompareOp::GREATER_OR_EQUAL);
            if edge == vk::SamplerAddressMode::REPEAT {
                info = info.mipmap_mode(vk::SamplerMipmapMode::LINEAR).max_lod(vk::LOD_CLAMP_NONE);
            }
            // SAFETY: It needs no feature.
            unsafe { device.create_sampler(&info, None).map(|raw| gpu.own(raw)) }
        };
        let (linear, clamp) = (vk::Filter::LINEAR, vk::SamplerAddressMode::CLAMP_TO_EDGE);
        let samplers = [
            sampler(linear, clamp, false)?,
            sampler(linear, vk::SamplerAddressMode::REPEAT, false)?,
            sampler(vk::Filter::NEAREST, clamp, false)?,
            sampler(linear, clamp, true)?,
        ];
        let sets = [set(FRAME)?, set(PICTURES)?];
        let raw_sets = sets.each_ref().map(|set| **set);
        let arguments =
            [vk::PushConstantRange::default().stage_flags(vk::ShaderStageFlags::ALL).size(16)];
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&raw_sets)
            .push_constant_ranges(&arguments);
        // SAFETY: The sets' layouts are alive.
        let pipeline = unsafe { gpu.own(device.create_pipeline_layout(&info, None)?) };
        Ok(Self { gpu: gpu.clone(), pipeline, sets, samplers })
    }

    pub(super) fn write_frame(&self, set: vk::DescriptorSet, bindings: &Bindings) {
        let buffers = [&[bindings.scene][..], &bindings.storage].concat();
        self.write(set, FRAME, &buffers, &bindings.images, &self.samplers);
    }

    pub(super) fn write_pictures(
        &self,
        set: vk::DescriptorSet,
        images: [&Image; 2],
        filter: Filter,
    ) {
        self.write(set, PICTURES, &[], &images, &self.samplers[filter as usize..][..1]);
    }

    fn write(
        &self,
        set: vk::DescriptorSet,
        runs: &Runs,
        spans: &[Span],
        images: &[&Image],
        samplers: &[Owned<vk::Sampler>],
    ) {
        let most = u64::from(self.gpu.limits.max_storage_buffer_range);
        let buffer = |&Span { buffer, offset, size }: &Span| {
            [vk::DescriptorBufferInfo { buffer, offset, range: size.min(most) }]
        };
        let blank = vk::DescriptorImageInfo::default()
            .image_layout(vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL);
        let buffers: Vec<_> = spans.iter().map(buffer).collect();
        let images = images.iter().map(|image| [blank.image_view(image.view())]);
        let images: Vec<_> =
            images.chain(samplers.iter().map(|sampler| [blank.sampler(**sampler)])).collect();

        let blank = vk::WriteDescriptorSet::default().dst_set(set);
        let writes = buffers.iter().map(|info| blank.buffer_info(info));
        let writes =
            writes.chain(images.iter().map(|info| blank.image_info(info))).zip(numbered(runs));
        let writes: Vec<_> = writes
            .map(|(write, (number, kind))| write.dst_binding(number).descriptor_type(kind))
            .collect();
        // SAFETY: The set is new, and each binding is given its own type.
        unsafe { self.gpu.device.update_descriptor_sets(&writes, &[]) }
    }
}

fn numbered(runs: &Runs) -> impl Iterator<Item = (u32, Type)> {
    (0..).zip(runs.iter().flat_map(|&(kind, count)| (0..count).map(move |_| kind)))
}
