//! Makes pipelines from short descriptions.

use std::ffi::CString;

use ash::vk;

use super::{DEPTH, Layouts, Owned};
use crate::vulkan::{RenderError, Result};

/// An entry point in `shaders/`, as `build.rs` compiled it.
#[derive(Clone, Copy)]
pub(crate) struct Shader {
    pub name: &'static str,
    pub code: &'static [u8],
    pub simple_code: &'static [u8],
}

macro_rules! shader {
    ($name:literal) => {
        $crate::vulkan::gpu::Shader {
            name: $name,
            code: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".spv")),
            simple_code: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".simple.spv")),
        }
    };
}
pub(crate) use shader;

/// What a pipeline draws into.
#[derive(Clone, Copy)]
pub(crate) enum Output {
    /// Depth alone, with a bias.
    Shadow,
    /// Colour and depth, with a number of samples.
    Scene(vk::Format, vk::SampleCountFlags),
    /// Colour alone.
    Flat(vk::Format),
}

/// What a pipeline does with depth, where there is any. Nearer is greater.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Depth {
    Test,
    Write,
}

/// Which faces a pipeline leaves out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Culls {
    Nothing,
    Backs,
    /// Each draw says.
    ByDraw,
}

#[derive(Clone, Copy)]
pub(crate) struct PipelineDescription {
    pub vertex: Shader,
    pub fragment: Option<Shader>,
    /// The fields of a record in the one vertex buffer, which has no gaps.
    pub attributes: &'static [vk::Format],
    /// Whether there is a record for each instance, or for each vertex.
    pub rate: vk::VertexInputRate,
    pub depth: Depth,
    /// Whether its colours are premultiplied and blended, or replace what is there.
    pub blends: bool,
    pub culls: Culls,
}

impl PipelineDescription {
    /// Blended quads, made from a record each.
    pub(crate) const fn quads(
        vertex: Shader,
        fragment: Shader,
        attributes: &'static [vk::Format],
    ) -> Self {
        let (fragment, rate) = (Some(fragment), vk::VertexInputRate::INSTANCE);
        Self {
            vertex,
            fragment,
            attributes,
            rate,
            depth: Depth::Test,
            blends: true,
            culls: Culls::Nothing,
        }
    }

    pub(crate) const fn opaque(self) -> Self {
        Self { depth: Depth::Write, blends: false, ..self }
    }

    /// The same triangles, placed by another shader, for a shadow map.
    pub(crate) const fn shadow(self, vertex: Shader) -> Self {
        Self { vertex, fragment: None, culls: Culls::Nothing, ..self }
    }
}

pub(crate) struct Pipeline {
    pub(super) raw: Owned<vk::Pipeline>,
    pub(super) point: vk::PipelineBindPoint,
}

struct Stage(Owned<vk::ShaderModule>, CString, vk::ShaderStageFlags);

impl Stage {
    fn info(&self) -> vk::PipelineShaderStageCreateInfo<'_> {
        vk::PipelineShaderStageCreateInfo::default().module(*self.0).name(&self.1).stage(self.2)
    }
}

impl Layouts {
    pub(crate) fn compute(&self, shader: Shader) -> Result<Pipeline> {
        let stage = self.stage(shader, vk::ShaderStageFlags::COMPUTE)?;
        let info =
            vk::ComputePipelineCreateInfo::default().stage(stage.info()).layout(*self.pipeline);
        // SAFETY: The shader uses this layout's bindings.
        unsafe {
            let made = self.gpu.device.create_compute_pipelines(Default::default(), &[info], None);
            let raw = self.gpu.own(made.map_err(|(_, error)| error)?[0]);
            Ok(Pipeline { raw, point: vk::PipelineBindPoint::COMPUTE })
        }
    }

    pub(crate) fn graphics(
        &self,
        description: PipelineDescription,
        output: Output,
    ) -> Result<Pipeline> {
        let mut stages = vec![self.stage(description.vertex, vk::ShaderStageFlags::VERTEX)?];
        if let Some(fragment) = description.fragment {
            stages.push(self.stage(fragment, vk::ShaderStageFlags::FRAGMENT)?);
        }
        let stages: Vec<_> = stages.iter().map(Stage::info).collect();
        let (color, depth_format, samples) = match output {
            Output::Shadow => (None, DEPTH, vk::SampleCountFlags::TYPE_1),
            Output::Scene(format, samples) => (Some(format), DEPTH, samples),
            Output::Flat(format) => {
                (Some(format), vk::Format::UNDEFINED, vk::SampleCountFlags::TYPE_1)
            }
        };

        let (attributes, stride) = pack(description.attributes);
        let buffer =
            vk::VertexInputBindingDescription { binding: 0, stride, input_rate: description.rate };
        let buffer = (stride > 0).then_some(buffer);
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(buffer.as_slice())
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let raster = vk::PipelineRasterizationStateCreateInfo::default()
            .cull_mode(if description.culls == Culls::Backs {
                vk::CullModeFlags::BACK
            } else {
                vk::CullModeFlags::NONE
            })
            .depth_bias_enable(color.is_none())
            .depth_bias_slope_factor(-1.5)
            .line_width(1.0);
        let multisample =
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(samples);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(depth_format == DEPTH)
            .depth_write_enable(description.depth == Depth::Write)
            .depth_compare_op(vk::CompareOp::GREATER_OR_EQUAL);
        let blend = color.map(|_| {
            vk::PipelineColorBlendAttachmentState::default()
                .color_write_mask(vk::ColorComponentFlags::RGBA)
                .blend_enable(description.blends)
                .src_color_blend_factor(vk::BlendFactor::ONE)
                .dst_color_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
                .dst_alpha_blend_factor(vk::BlendFactor::ONE)
        });
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(blend.as_slice());
        let mut dynamic = vec![vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR];
        dynamic.extend((description.culls == Culls::ByDraw).then_some(vk::DynamicState::CULL_MODE));
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
        let mut formats = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(color.as_slice())
            .depth_attachment_format(depth_format);

        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&multisample)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(*self.pipeline)
            .push_next(&mut formats);
        // SAFETY: The shaders use this layout's bindings and the description's attributes.
        unsafe {
            let made = self.gpu.device.create_graphics_pipelines(Default::default(), &[info], None);
            let raw = self.gpu.own(made.map_err(|(_, error)| error)?[0]);
            Ok(Pipeline { raw, point: vk::PipelineBindPoint::GRAPHICS })
        }
    }

    fn stage(&self, shader: Shader, stage: vk::ShaderStageFlags) -> Result<Stage> {
        let name =
            CString::new(shader.name).map_err(|error| RenderError::Driver(error.to_string()))?;
        let code = if self.is_simple { shader.simple_code } else { shader.code };
        let words: Vec<_> =
            code.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        let info = vk::ShaderModuleCreateInfo::default().code(&words);
        // SAFETY: naga validated the shader.
        let module = unsafe { self.gpu.own(self.gpu.device.create_shader_module(&info, None)?) };
        Ok(Stage(module, name, stage))
    }
}

/// Lays attributes end to end, and gives their whole size.
fn pack(formats: &[vk::Format]) -> (Vec<vk::VertexInputAttributeDescription>, u32) {
    let (mut attributes, mut offset) = (Vec::new(), 0);
    for (location, &format) in (0..).zip(formats) {
        attributes.push(vk::VertexInputAttributeDescription {
            location,
            binding: 0,
            format,
            offset,
        });
        offset += match format {
            vk::Format::R32G32B32_SFLOAT => 12,
            vk::Format::R32G32_SFLOAT => 8,
            _ => 4,
        };
    }
    (attributes, offset)
}
