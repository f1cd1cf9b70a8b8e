//! Every graphics pipeline, and the layout of the records that it reads.

use ash::vk::{self, Format};

use crate::vulkan::Result;
use crate::vulkan::gpu::{
    Culls, Depth, HDR, Layouts, Output, Pipeline, PipelineDescription, Shader, shader,
};

const FLOAT: Format = Format::R32_SFLOAT;
const VEC2: Format = Format::R32G32_SFLOAT;
const VEC3: Format = Format::R32G32B32_SFLOAT;
const WORD: Format = Format::R32_UINT;
const BYTES: Format = Format::R8G8B8A8_UINT;
const SHARES: Format = Format::R8G8B8A8_UNORM;
const NORMAL: Format = Format::R8G8B8A8_SNORM;

macro_rules! quads {
    ($vertex:literal, $fragment:literal $(, $attribute:ident)*) => {
        PipelineDescription::quads(shader!($vertex), shader!($fragment), &[$($attribute),*])
    };
}

pub(super) struct Pipelines {
    pub model_in_sun: Pipeline,
    pub model_in_lamp: Pipeline,
    pub cutout_in_sun: Pipeline,
    pub cutout_in_lamp: Pipeline,
    pub ground_in_sun: Pipeline,
    pub ground: Pipeline,
    pub marks: Pipeline,
    pub contacts: Pipeline,
    pub solid_models: Pipeline,
    pub faded_models: Pipeline,
    pub opaque_parts: Pipeline,
    pub cutout_parts: Pipeline,
    pub translucent_parts: Pipeline,
    pub icons: Pipeline,
    pub particles: Pipeline,
    pub beams: Pipeline,
    pub bloom_down: Pipeline,
    pub bloom_up: Pipeline,
}

impl Pipelines {
    pub(super) fn new(layouts: &Layouts, samples: vk::SampleCountFlags) -> Result<Self> {
        let shadow = |description: PipelineDescription, vertex| {
            layouts.graphics(description.shadow(vertex), Output::Shadow)
        };
        let scene = |description| layouts.graphics(description, Output::Scene(HDR, samples));
        let flat = |description| layouts.graphics(description, Output::Flat(HDR));
        let ground = quads!("ground_vertex", "ground_fragment", VEC3).opaque();
        let model = PipelineDescription {
            rate: vk::VertexInputRate::VERTEX,
            culls: Culls::Backs,
            ..quads!(
                "model_vertex",
                "model_fragment",
                VEC3,
                NORMAL,
                SHARES,
                VEC2,
                BYTES,
                SHARES,
                BYTES,
                NORMAL,
                VEC2
            )
            .opaque()
        };
        let material = PipelineDescription {
            vertex: shader!("material_vertex"),
            fragment: Some(shader!("material_fragment")),
            culls: Culls::ByDraw,
            ..model
        };
        let cutout = PipelineDescription {
            fragment: Some(shader!("cutout_fragment")),
            blends: true,
            ..material
        };
        let cutout_shadow = |vertex| {
            let fragment = Some(shader!("cutout_shadow"));
            layouts
                .graphics(PipelineDescription { fragment, ..model.shadow(vertex) }, Output::Shadow)
        };
        Ok(Self {
            model_in_sun: shadow(model, shader!("model_in_sun"))?,
            model_in_lamp: shadow(model, shader!("model_in_lamp"))?,
            cutout_in_sun: cutout_shadow(shader!("cutout_in_sun"))?,
            cutout_in_lamp: cutout_shadow(shader!("cutout_in_lamp"))?,
            ground_in_sun: shadow(ground, shader!("ground_in_sun"))?,
            ground: scene(ground)?,
            marks: scene(quads!("mark_vertex", "mark_fragment", VEC2, VEC2, VEC2, SHARES, WORD))?,
            contacts: scene(quads!("contact_vertex", "contact_fragment"))?,
            solid_models: scene(model)?,
            faded_models: scene(PipelineDescription { blends: true, ..model })?,
            opaque_parts: scene(material)?,
            cutout_parts: scene(cutout)?,
            translucent_parts: scene(PipelineDescription { depth: Depth::Test, ..cutout })?,
            icons: scene(quads!("icon_vertex", "icon_fragment").opaque())?,
            particles: scene(quads!(
                "particle_vertex",
                "particle_fragment",
                VEC3,
                FLOAT,
                SHARES,
                FLOAT,
                FLOAT,
                BYTES
            ))?,
            beams: scene(quads!(
                "beam_vertex",
                "beam_fragment",
                VEC3,
                FLOAT,
                VEC3,
                FLOAT,
                SHARES,
                SHARES
            ))?,
            bloom_down: flat(screen(shader!("bloom_down")).opaque())?,
            bloom_up: flat(screen(shader!("bloom_up")))?,
        })
    }
}

/// The pipelines that draw into the target, and so depend on its format.
pub(super) struct OutputPipelines {
    pub format: Format,
    pub tone_map: Pipeline,
    /// Draws into an image of the [`mapped_format`].
    pub small_tone_map: Pipeline,
    pub stretch: Pipeline,
    pub bars: Pipeline,
    #[cfg(feature = "egui")]
    pub overlay: Pipeline,
}

impl OutputPipelines {
    pub(super) fn new(layouts: &Layouts, format: Format) -> Result<Self> {
        let flat = |description| layouts.graphics(description, Output::Flat(format));
        let tone_map = screen(shader!("tone_map")).opaque();
        Ok(Self {
            format,
            tone_map: flat(tone_map)?,
            small_tone_map: layouts.graphics(tone_map, Output::Flat(mapped_format(format)))?,
            stretch: flat(screen(shader!("stretch")).opaque())?,
            bars: flat(quads!("bar_vertex", "bar_fragment", VEC3, FLOAT, FLOAT, SHARES))?,
            #[cfg(feature = "egui")]
            overlay: flat(PipelineDescription {
                rate: vk::VertexInputRate::VERTEX,
                ..quads!("overlay_vertex", "overlay_fragment", VEC2, VEC2, SHARES)
            })?,
        })
    }

    /// 1 if the target takes linear colours, as the shaders' first argument.
    pub(super) fn is_linear(&self) -> u32 {
        takes_linear_colors(self.format).into()
    }
}

fn takes_linear_colors(format: Format) -> bool {
    let srgb = [Format::R8G8B8A8_SRGB, Format::B8G8R8A8_SRGB, Format::A8B8G8R8_SRGB_PACK32];
    let float = [HDR, Format::R32G32B32A32_SFLOAT, Format::B10G11R11_UFLOAT_PACK32];
    srgb.contains(&format) || float.contains(&format)
}

/// A format that any device can draw in and filter, and that takes colours as the target does.
pub(super) fn mapped_format(target: Format) -> Format {
    if takes_linear_colors(target) { Format::B8G8R8A8_SRGB } else { Format::B8G8R8A8_UNORM }
}

fn screen(fragment: Shader) -> PipelineDescription {
    PipelineDescription::quads(shader!("screen_vertex"), fragment, &[])
}
