//! What the renderer needs of a device, beyond what Vulkan 1.3 guarantees.
//!
//! Counts of descriptors are worked out from the layouts, so they cannot go out of date. Every
//! other limit that the renderer relies on is within Vulkan's guarantees, or is checked as it is
//! used.

use ash::vk::{self, DescriptorType as Type, FormatFeatureFlags as Feature};

use super::gpu::{DEPTH, descriptor_count};
use crate::model::material::Texture;

/// Says what a device lacks, if it lacks anything.
///
/// # Safety
/// The device is the instance's.
pub(super) unsafe fn check(
    instance: &ash::Instance,
    physical: vk::PhysicalDevice,
) -> Result<(), String> {
    // SAFETY: The caller promises the same.
    let (properties, features, depth) = unsafe {
        (
            instance.get_physical_device_properties(physical),
            instance.get_physical_device_features(physical),
            instance.get_physical_device_format_properties(physical, DEPTH),
        )
    };
    let shadow_map = Feature::DEPTH_STENCIL_ATTACHMENT | Feature::SAMPLED_IMAGE;
    if properties.api_version < vk::API_VERSION_1_3 {
        Err("lacks Vulkan 1.3".into())
    } else if features.multi_draw_indirect & features.draw_indirect_first_instance == 0 {
        Err("lacks multiple indirect draws".into())
    } else if !depth.optimal_tiling_features.contains(shadow_map) {
        Err("lacks 32-bit depth buffers".into())
    } else {
        check_limits(&properties.limits)
    }
}

fn check_limits(limits: &vk::PhysicalDeviceLimits) -> Result<(), String> {
    let [uniforms, storage, images, samplers] =
        [Type::UNIFORM_BUFFER, Type::STORAGE_BUFFER, Type::SAMPLED_IMAGE, Type::SAMPLER]
            .map(descriptor_count);
    // A colour attachment counts as a resource, and a sampler does not.
    let resources = uniforms + storage + images + 1;
    let needs = [
        ("storage buffers in a stage", limits.max_per_stage_descriptor_storage_buffers, storage),
        ("storage buffers", limits.max_descriptor_set_storage_buffers, storage),
        ("uniform buffers in a stage", limits.max_per_stage_descriptor_uniform_buffers, uniforms),
        ("textures in a stage", limits.max_per_stage_descriptor_sampled_images, images),
        ("samplers in a stage", limits.max_per_stage_descriptor_samplers, samplers),
        ("resources in a stage", limits.max_per_stage_resources, resources),
        ("pixels along a texture", limits.max_image_dimension2_d, Texture::MAX_SIDE as u32),
    ];
    match needs.into_iter().find(|(_, offered, needed)| offered < needed) {
        Some((what, offered, needed)) => {
            Err(format!("allows {offered} {what}, and {needed} are needed"))
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_two_limits_must_be_above_vulkans_guarantees() {
        let mut limits = vk::PhysicalDeviceLimits::default()
            .max_per_stage_descriptor_storage_buffers(4)
            .max_descriptor_set_storage_buffers(24)
            .max_per_stage_descriptor_uniform_buffers(12)
            .max_per_stage_descriptor_sampled_images(16)
            .max_per_stage_descriptor_samplers(16)
            .max_per_stage_resources(128)
            .max_image_dimension2_d(4096);
        let fault = check_limits(&limits).unwrap_err();
        assert_eq!(fault, "allows 4 storage buffers in a stage, and 12 are needed");
        limits.max_per_stage_descriptor_storage_buffers = 12;
        let fault = check_limits(&limits).unwrap_err();
        assert_eq!(fault, "allows 4096 pixels along a texture, and 8192 are needed");
        assert_eq!(check_limits(&limits.max_image_dimension2_d(8192)), Ok(()));
    }
}
