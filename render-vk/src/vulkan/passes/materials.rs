//! The GPU's copy of the materials of models from files, and the draws that need them.
//!
//! Each texture is an image of its own size, so each material is a draw of its own. Only the models
//! that a frame has are drawn.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use ash::vk::{self, CullModeFlags as Cull};

use super::cull::List;
use super::records;
use crate::model::material::{Alpha, Sampler, Texture};
use crate::model::mesh::Mesh;
use crate::vulkan::Result;
use crate::vulkan::gpu::{Commands, Image, OwnedSampler, Pipeline, Span};

/// A blended surface hides what is behind it where its opacity is at least this.
const SOLID_OPACITY: f32 = 0.98;
/// A blended surface casts a shadow where its opacity is at least this.
const SHADOW_OPACITY: f32 = 0.5;

struct Part {
    record: records::Material,
    alpha: Alpha,
    is_two_sided: bool,
    /// An index into the images, and a sampler, for each of the material's maps.
    maps: [(usize, Sampler); 5],
}

pub(super) struct Materials {
    /// The first is white, for the maps that a material lacks.
    images: Vec<Image>,
    samplers: HashMap<Sampler, OwnedSampler>,
    parts: Vec<Part>,
}

/// The parts that a frame may draw, by their numbers. Some instance of each is solid, or is faded.
#[derive(Default)]
pub(super) struct PartsInUse {
    pub solid: Vec<usize>,
    pub faded: Vec<usize>,
}

impl Materials {
    pub(super) fn new(commands: &mut Commands) -> Result<Self> {
        let white = Texture { size: [1, 1], is_srgb: false, texels: vec![[u8::MAX; 4]] };
        Ok(Self {
            images: vec![upload(commands, &white)?],
            samplers: HashMap::new(),
            parts: vec![],
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// Uploads a mesh's textures, and gives the numbers of its parts.
    pub(super) fn add(&mut self, commands: &mut Commands, mesh: &Mesh) -> Result<Range<usize>> {
        let (first_image, first_part) = (self.images.len(), self.parts.len());
        for texture in &mesh.textures {
            self.images.push(upload(commands, texture)?);
        }
        for material in mesh.parts.iter().map(|part| &part.material) {
            let maps = material.maps.map(|map| {
                map.map_or(Default::default(), |map| (first_image + map.texture, map.sampler))
            });
            for (_, sampler) in maps {
                if let Entry::Vacant(slot) = self.samplers.entry(sampler) {
                    slot.insert(commands.gpu().sampler(sampler, false)?);
                }
            }
            let (alpha, is_two_sided) = (material.alpha, material.is_two_sided);
            self.parts.push(Part {
                record: records::material(material),
                alpha,
                is_two_sided,
                maps,
            });
        }
        Ok(first_part..self.parts.len())
    }

    /// Binds a part's material, and gives what `draw` needs to know of it.
    fn bind(&self, commands: &mut Commands, part: usize) -> Result<&Part> {
        let part = &self.parts[part];
        let record = commands.stage(std::slice::from_ref(&part.record))?;
        let maps =
            part.maps.map(|(image, sampler)| (&self.images[image], &self.samplers[&sampler]));
        commands.bind_material(record, maps)?;
        Ok(part)
    }
}

fn upload(commands: &mut Commands, texture: &Texture) -> Result<Image> {
    let format =
        if texture.is_srgb { vk::Format::R8G8B8A8_SRGB } else { vk::Format::R8G8B8A8_UNORM };
    commands.mipmapped(format, texture.size, &texture.texels)
}

/// Draws one frame's parts. The library's vertices and indices must be bound.
pub(super) struct PartDrawer<'a> {
    pub materials: &'a Materials,
    pub in_use: &'a PartsInUse,
    /// The indirect draws of a part's instances in a list.
    pub draws: &'a dyn Fn(usize, List) -> Span,
}

impl PartDrawer<'_> {
    /// Draws the shadows of the parts that have holes. The others are in their meshes' own draws.
    pub(super) fn shadows(
        &self,
        commands: &mut Commands,
        pipeline: &Pipeline,
        list: List,
        lamp_and_face: [u32; 2],
    ) -> Result<()> {
        let PartsInUse { solid, faded } = self.in_use;
        let only_faded = faded.iter().filter(|part| solid.binary_search(part).is_err());
        for &number in solid.iter().chain(only_faded) {
            let least = match self.materials.parts[number].alpha {
                Alpha::Opaque => continue,
                Alpha::Mask(cutoff) => cutoff,
                Alpha::Blend => SHADOW_OPACITY,
            };
            self.materials.bind(commands, number)?;
            commands.bind(pipeline).arguments(arguments(lamp_and_face, least..f32::MAX));
            commands.draw_all_indirect((self.draws)(number, list));
        }
        Ok(())
    }

    /// Draws what hides the things behind it, for the solid or the faded instances.
    pub(super) fn surfaces(
        &self,
        commands: &mut Commands,
        [opaque, cutout]: [&Pipeline; 2],
        list: List,
    ) -> Result<()> {
        for &number in self.parts(list) {
            let part = self.materials.bind(commands, number)?;
            let (pipeline, least) = match part.alpha {
                Alpha::Opaque if list == List::Solid => (opaque, f32::MIN),
                Alpha::Opaque => (cutout, f32::MIN),
                Alpha::Mask(cutoff) => (cutout, cutoff),
                Alpha::Blend => (cutout, SOLID_OPACITY),
            };
            commands.bind(pipeline).arguments(arguments([0; 2], least..f32::MAX));
            commands.cull(if part.is_two_sided { Cull::NONE } else { Cull::BACK });
            commands.draw_all_indirect((self.draws)(number, list));
        }
        Ok(())
    }

    /// Draws what can be seen through, after all that may be behind it.
    pub(super) fn translucent(&self, commands: &mut Commands, pipeline: &Pipeline) -> Result<()> {
        for list in [List::Solid, List::Faded] {
            let is_blended = |&&number: &&usize| self.materials.parts[number].alpha == Alpha::Blend;
            for &number in self.parts(list).iter().filter(is_blended) {
                let part = self.materials.bind(commands, number)?;
                commands.bind(pipeline).arguments(arguments([0; 2], 0.0..SOLID_OPACITY));
                // The far side of a closed shape shows its back, and so goes first.
                for &culled in &[Cull::FRONT, Cull::BACK][usize::from(!part.is_two_sided)..] {
                    commands.cull(culled).draw_all_indirect((self.draws)(number, list));
                }
            }
        }
        Ok(())
    }

    fn parts(&self, list: List) -> &[usize] {
        if list == List::Faded { &self.in_use.faded } else { &self.in_use.solid }
    }
}

/// The arguments of the cutout shaders, which draw a range of opacities.
fn arguments([lamp, face]: [u32; 2], opacities: Range<f32>) -> [u32; 4] {
    [lamp, face, opacities.start.to_bits(), opacities.end.to_bits()]
}
