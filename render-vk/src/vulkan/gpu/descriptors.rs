//! The one pipeline layout, which every shader shares.
//!
//! Set 0 has all that a frame reads, set 1 the pictures of one draw, and set 2 its material. Sets
//! are written anew in each frame, so a buffer that grows needs no bookkeeping.

use std::sync::Arc;

use ash::vk::{self, DescriptorType as Type};

use super::{Gpu, Image, Owned, OwnedSampler, Span};
use crate::model::material::{Filtering, Sampler, Wrap};
use crate::vulkan::Result;

/// How many bindings of each type a set has, in the order of their numbers.
type Runs = [(Type, u32)];

const FRAME: &Runs = &[
    (Type::UNIFORM_BUFFER, 1),
    (Type::STORAGE_BUFFER, 12),
    (Type::SAMPLED_IMAGE, 6),
    (Type::SAMPLER, 4),
];
const PICTURES: &Runs = &[(Type::SAMPLED_IMAGE, 2), (Type::SAMPLER, 1)];
const MATERIAL: &Runs = &[(Type::UNIFORM_BUFFER, 1), (Type::SAMPLED_IMAGE, 5), (Type::SAMPLER, 5)];
pub(super) const SETS: [&Runs; 3] = [FRAME, PICTURES, MATERIAL];

/// How many bindings of a type all the sets have.
pub(crate) fn descriptor_count(kind: Type) -> u32 {
    SETS.into_iter().flatten().filter(|run| run.0 == kind).map(|run| run.1).sum()
}

/// The contents of set 0, in the order of their numbers.
pub(crate) struct Bindings<'a> {
    pub scene: Span,
    pub storage: [Span; 12],
    pub images: [&'a Image; 6],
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
    pub(super) sets: [Owned<vk::DescriptorSetLayout>; 3],
    /// Whether pipelines get the shaders that were compiled with `SIMPLE`.
    pub(super) is_simple: bool,
    /// One for each [`Filter`], and one that compares depths.
    samplers: [OwnedSampler; 4],
}

impl Layouts {
    pub(in crate::vulkan) fn new(gpu: &Arc<Gpu>, is_simple: bool) -> Result<Self> {
        let device = &gpu.device;
        let clamped = Sampler { wrap: [Wrap::Clamp; 2], ..Sampler::default() };
        let mipmaps = Some(if is_simple { Filtering::Nearest } else { Filtering::Linear });
        let nearest =
            Sampler { magnify: Filtering::Nearest, minify: Filtering::Nearest, ..clamped };
        let samplers = [
            gpu.sampler(clamped, false)?,
            gpu.sampler(Sampler { mipmaps, ..Sampler::default() }, false)?,
            gpu.sampler(nearest, false)?,
            gpu.sampler(clamped, true)?,
        ];
        // `fixed` are the samplers of the set's last bindings.
        let set = |runs: &Runs, fixed: &[OwnedSampler]| {
            let binding = |(number, kind)| {
                let binding = vk::DescriptorSetLayoutBinding::default().binding(number);
                binding
                    .descriptor_type(kind)
                    .descriptor_count(1)
                    .stage_flags(vk::ShaderStageFlags::ALL)
            };
            let mut bindings: Vec<_> = numbered(runs).map(binding).collect();
            for (binding, sampler) in bindings.iter_mut().rev().zip(fixed.iter().rev()) {
                *binding = binding.immutable_samplers(std::slice::from_ref(&*sampler.0));
            }
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            // SAFETY: The bindings have distinct numbers, and the samplers live as long.
            unsafe { device.create_descriptor_set_layout(&info, None).map(|raw| gpu.own(raw)) }
        };
        // A portability driver may take a sampler that compares only as a part of the layout.
        let sets = [set(FRAME, &samplers)?, set(PICTURES, &[])?, set(MATERIAL, &[])?];
        let raw_sets = sets.each_ref().map(|set| **set);
        let arguments =
            [vk::PushConstantRange::default().stage_flags(vk::ShaderStageFlags::ALL).size(16)];
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&raw_sets)
            .push_constant_ranges(&arguments);
        // SAFETY: The sets' layouts are alive.
        let pipeline = unsafe { gpu.own(device.create_pipeline_layout(&info, None)?) };
        Ok(Self { gpu: gpu.clone(), pipeline, sets, is_simple, samplers })
    }

    pub(super) fn write_frame(&self, set: vk::DescriptorSet, bindings: &Bindings) {
        let buffers = [&[bindings.scene][..], &bindings.storage].concat();
        self.write(set, FRAME, &buffers, &bindings.images, &[]);
    }

    pub(super) fn write_pictures(
        &self,
        set: vk::DescriptorSet,
        images: [&Image; 2],
        filter: Filter,
    ) {
        self.write(set, PICTURES, &[], &images, &[&self.samplers[filter as usize]]);
    }

    pub(super) fn write_material(
        &self,
        set: vk::DescriptorSet,
        record: Span,
        maps: [(&Image, &OwnedSampler); 5],
    ) {
        self.write(set, MATERIAL, &[record], &maps.map(|map| map.0), &maps.map(|map| map.1));
    }

    fn write(
        &self,
        set: vk::DescriptorSet,
        runs: &Runs,
        spans: &[Span],
        images: &[&Image],
        samplers: &[&OwnedSampler],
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
            images.chain(samplers.iter().map(|sampler| [blank.sampler(*sampler.0)])).collect();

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
