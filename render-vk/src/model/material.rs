//! How the surfaces of a model from a file are painted.

use glam::{Affine2, Vec3, Vec4};

/// glTF's metallic-roughness material. Colours are linear.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "vulkan"), allow(dead_code))]
pub(crate) struct Material {
    pub color: Vec4,
    pub emission: Vec3,
    pub metallic: f32,
    pub roughness: f32,
    pub normal_scale: f32,
    pub occlusion_strength: f32,
    pub alpha: Alpha,
    pub is_two_sided: bool,
    pub is_unlit: bool,
    /// As in [`Finish::role`](super::mesh::Finish::role).
    pub role: u8,
    /// The base colour, emission, roughness and metal, normals, and occlusion.
    pub maps: [Option<Map>; 5],
}

/// What a material's opacity means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Alpha {
    Opaque,
    /// The surface has a hole wherever its opacity is under this.
    Mask(f32),
    Blend,
}

/// A texture, and how it lies on a surface.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "vulkan"), allow(dead_code))]
pub(crate) struct Map {
    /// An index into [`Mesh::textures`](super::mesh::Mesh::textures).
    pub texture: usize,
    pub sampler: Sampler,
    pub uses_second_uv: bool,
    pub transform: Affine2,
}

/// How a texture is read between its texels and past its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sampler {
    pub magnify: Filtering,
    pub minify: Filtering,
    /// With none, only the full size is read.
    pub mipmaps: Option<Filtering>,
    pub wrap: [Wrap; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Filtering {
    Nearest,
    #[default]
    Linear,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

/// A picture at its own size.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "vulkan"), allow(dead_code))]
pub(crate) struct Texture {
    pub size: [u32; 2],
    /// Whether it holds colours, and not plain numbers such as normals.
    pub is_srgb: bool,
    pub texels: Vec<[u8; 4]>,
}

impl Texture {
    pub(crate) const MAX_SIDE: usize = 8192;
}
