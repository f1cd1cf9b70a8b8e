//! Makes samplers.

use std::sync::Arc;

use ash::vk;

use super::{Gpu, Owned};
use crate::model::material::{Filtering, Sampler, Wrap};
use crate::vulkan::Result;

pub(crate) struct OwnedSampler(pub(super) Owned<vk::Sampler>);

impl Gpu {
    /// A sampler that reads colours, or one that `compares` depths.
    pub(crate) fn sampler(
        self: &Arc<Self>,
        sampler: Sampler,
        compares: bool,
    ) -> Result<OwnedSampler> {
        let filter = |filtering| match filtering {
            Filtering::Nearest => vk::Filter::NEAREST,
            Filtering::Linear => vk::Filter::LINEAR,
        };
        let [u, v] = sampler.wrap.map(|wrap| match wrap {
            Wrap::Repeat => vk::SamplerAddressMode::REPEAT,
            Wrap::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
            Wrap::Clamp => vk::SamplerAddressMode::CLAMP_TO_EDGE,
        });
        let (mipmap_mode, max_lod) = match sampler.mipmaps {
            Some(Filtering::Linear) => (vk::SamplerMipmapMode::LINEAR, vk::LOD_CLAMP_NONE),
            Some(Filtering::Nearest) => (vk::SamplerMipmapMode::NEAREST, vk::LOD_CLAMP_NONE),
            // At 0 a texture never counts as minified.
            None if sampler.minify != sampler.magnify => (vk::SamplerMipmapMode::NEAREST, 0.25),
            None => (vk::SamplerMipmapMode::NEAREST, 0.0),
        };
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(filter(sampler.magnify))
            .min_filter(filter(sampler.minify))
            .mipmap_mode(mipmap_mode)
            .max_lod(max_lod)
            .address_mode_u(u)
            .address_mode_v(v)
            .compare_enable(compares)
            .compare_op(vk::CompareOp::GREATER_OR_EQUAL);
        // SAFETY: It needs no feature.
        Ok(OwnedSampler(unsafe { self.own(self.device.create_sampler(&info, None)?) }))
    }
}
