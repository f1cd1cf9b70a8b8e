//! Reads materials, and the textures that they use.

use glam::{Affine2, Vec2, Vec3};
use gltf::json::{Value, deserialize};
use gltf::material::AlphaMode;
use gltf::texture::{MagFilter, MinFilter, WrappingMode};

use super::{Result, Source, pictures};
use crate::model::material::{Alpha, Filtering, Map, Material, Sampler, Texture, Wrap};
use crate::model::mesh::Finish;

/// As many as two textures of the largest size have.
const MAX_TEXELS: usize = 2 * Texture::MAX_SIDE * Texture::MAX_SIDE;
const MAX_TEXTURES: usize = 256;

/// Where a material has each of [`Material::maps`], and whether that holds colours.
const MAPS: [(&str, bool); 5] = [
    ("/pbrMetallicRoughness/baseColorTexture", true),
    ("/emissiveTexture", true),
    ("/pbrMetallicRoughness/metallicRoughnessTexture", false),
    ("/normalTexture", false),
    ("/occlusionTexture", false),
];

const ROLES: [(&str, u8); 3] =
    [("team", Finish::TEAM), ("treadl", Finish::LEFT_TREAD), ("treadr", Finish::RIGHT_TREAD)];

pub(super) struct MaterialReader<'a> {
    pub textures: Vec<Texture>,
    /// For each texture, the file's index of its image and whether it holds colours.
    images: Vec<(usize, bool)>,
    source: &'a Source,
}

impl<'a> MaterialReader<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        Self { textures: Vec::new(), images: Vec::new(), source }
    }

    /// A material, and the numbers of the one or two sets of texture coordinates that it reads.
    pub(super) fn read(&mut self, material: &gltf::Material) -> Result<(Material, Vec<u32>)> {
        let source = self.source;
        let json = material.index().map_or(&Value::Null, |index| &source.materials[index]);
        let (mut maps, mut uv_sets) = ([None; 5], Vec::new());
        for (map, (place, is_srgb)) in maps.iter_mut().zip(MAPS) {
            if let Some(info) = json.pointer(place).filter(|info| info.is_object()) {
                *map = self.map(info, is_srgb, &mut uv_sets)?;
            }
        }
        let (surface, extensions) = (material.pbr_metallic_roughness(), &json["extensions"]);
        let strength = extensions["KHR_materials_emissive_strength"]["emissiveStrength"].as_f64();
        let name = material.name().unwrap_or("").to_ascii_lowercase();
        let material = Material {
            color: surface.base_color_factor().into(),
            emission: Vec3::from(material.emissive_factor()) * strength.unwrap_or(1.0) as f32,
            metallic: surface.metallic_factor(),
            roughness: surface.roughness_factor(),
            normal_scale: json["normalTexture"]["scale"].as_f64().unwrap_or(1.0) as f32,
            occlusion_strength: json["occlusionTexture"]["strength"].as_f64().unwrap_or(1.0) as f32,
            alpha: match material.alpha_mode() {
                AlphaMode::Opaque => Alpha::Opaque,
                AlphaMode::Mask => Alpha::Mask(material.alpha_cutoff().unwrap_or(0.5)),
                AlphaMode::Blend => Alpha::Blend,
            },
            is_two_sided: material.double_sided(),
            is_unlit: extensions.get("KHR_materials_unlit").is_some(),
            role: ROLES.iter().find(|role| name.starts_with(role.0)).map_or(0, |role| role.1),
            maps,
        };
        Ok((material, uv_sets))
    }

    fn map(&mut self, info: &Value, is_srgb: bool, uv_sets: &mut Vec<u32>) -> Result<Option<Map>> {
        let document = &self.source.document;
        let texture = info["index"].as_u64().and_then(|it| document.textures().nth(it as usize));
        let texture = texture.ok_or("a material names a texture that is missing")?;
        let image = document.as_json().textures[texture.index()].source.value();
        let Some(image) = document.images().nth(image) else {
            self.source.warn(format!("texture {} has no PNG or JPEG image", texture.index()));
            return Ok(None);
        };
        let moved = &info["extensions"]["KHR_texture_transform"];
        let uv_set = moved["texCoord"].as_u64().or(info["texCoord"].as_u64()).unwrap_or(0) as u32;
        if !uv_sets.contains(&uv_set) {
            if uv_sets.len() == 2 {
                self.source.warn("textures on a material's third set of coordinates are ignored");
                return Ok(None);
            }
            uv_sets.push(uv_set);
        }
        let pair = |key| deserialize::from_value::<[f32; 2]>(moved[key].clone()).map(Vec2::from);
        // The angle is anticlockwise in a picture whose v points down.
        let angle = -moved["rotation"].as_f64().unwrap_or(0.0) as f32;
        let (scale, offset) = (pair("scale").unwrap_or(Vec2::ONE), pair("offset"));
        Ok(Some(Map {
            texture: self.texture(&image, is_srgb)?,
            sampler: sampler(&texture.sampler()),
            uses_second_uv: uv_sets[0] != uv_set,
            transform: Affine2::from_scale_angle_translation(
                scale,
                angle,
                offset.unwrap_or_default(),
            ),
        }))
    }

    fn texture(&mut self, image: &gltf::Image, is_srgb: bool) -> Result<usize> {
        let key = (image.index(), is_srgb);
        if let Some(known) = self.images.iter().position(|&other| other == key) {
            return Ok(known);
        }
        if self.images.len() == MAX_TEXTURES {
            return Err(format!("the model has more than {MAX_TEXTURES} textures"));
        }
        let texture = pictures::read(self.source, image, is_srgb);
        self.textures.push(texture.map_err(|why| format!("image {}: {why}", image.index()))?);
        self.images.push(key);
        if self.textures.iter().map(|texture| texture.texels.len()).sum::<usize>() > MAX_TEXELS {
            return Err(format!("the model's textures have more than {MAX_TEXELS} pixels"));
        }
        Ok(self.images.len() - 1)
    }
}

fn sampler(sampler: &gltf::texture::Sampler) -> Sampler {
    use Filtering::{Linear, Nearest};
    let (minify, mipmaps) = match sampler.min_filter() {
        Some(MinFilter::Nearest) => (Nearest, None),
        Some(MinFilter::Linear) => (Linear, None),
        Some(MinFilter::NearestMipmapNearest) => (Nearest, Some(Nearest)),
        Some(MinFilter::LinearMipmapNearest) => (Linear, Some(Nearest)),
        Some(MinFilter::NearestMipmapLinear) => (Nearest, Some(Linear)),
        Some(MinFilter::LinearMipmapLinear) | None => (Linear, Some(Linear)),
    };
    let wrap = [sampler.wrap_s(), sampler.wrap_t()].map(|mode| match mode {
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
        WrappingMode::ClampToEdge => Wrap::Clamp,
    });
    let magnify = if sampler.mag_filter() == Some(MagFilter::Nearest) { Nearest } else { Linear };
    Sampler { magnify, minify, mipmaps, wrap }
}
