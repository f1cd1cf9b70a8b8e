//! Every model's textures, as the layers of one image, so that any mesh can be in any draw.

use std::sync::Arc;

use ash::vk;

use crate::model::ModelData;
use crate::model::mesh::Texture;
use crate::vulkan::Result;
use crate::vulkan::gpu::{Commands, Image, ImageKind};

const SIDE: u32 = Texture::SIDE as u32;

pub(super) struct Textures {
    pub image: Image,
    capacity: u32,
    sent: usize,
    /// Each layer's art, and its number there.
    layers: Vec<(Arc<ModelData>, usize)>,
}

impl Textures {
    pub(super) fn new(commands: &mut Commands) -> Result<Self> {
        Ok(Self { image: image(commands, 1)?, capacity: 1, sent: 0, layers: Vec::new() })
    }

    /// Gives the first one's layer.
    pub(super) fn append(&mut self, art: &Arc<ModelData>) -> u32 {
        let first = self.layers.len() as u32;
        self.layers.extend((0..art.mesh.textures.len()).map(|number| (art.clone(), number)));
        first
    }

    /// Uploads new textures. Any past the device's limit are left out, and drawn plain.
    pub(super) fn send(&mut self, commands: &mut Commands) -> Result<()> {
        let limit = commands.gpu().limits.max_image_array_layers;
        let wanted = (self.layers.len() as u32).next_power_of_two().min(limit);
        if wanted > self.capacity {
            let larger = image(commands, wanted)?;
            commands.retire(std::mem::replace(&mut self.image, larger));
            (self.capacity, self.sent) = (wanted, 0);
        }
        for (layer, (art, number)) in (0..self.capacity).zip(&self.layers).skip(self.sent) {
            paint_levels(commands, &self.image, layer, &art.mesh.textures[*number].0)?;
        }
        self.sent = self.layers.len();
        Ok(())
    }
}

fn image(commands: &mut Commands, layers: u32) -> Result<Image> {
    let kind = ImageKind::Textures { levels: SIDE.ilog2() + 1, layers };
    let image = Image::new(commands.gpu(), kind, vk::Format::R8G8B8A8_SRGB, [SIDE; 2])?;
    commands.ready(&image);
    Ok(image)
}

/// Fills every level of a layer of a square image, each with the means of the one before.
pub(super) fn paint_levels(
    commands: &mut Commands,
    image: &Image,
    layer: u32,
    texels: &[[u8; 4]],
) -> Result<()> {
    let mut texels = texels.to_vec();
    for level in 0..=image.size[0].ilog2() {
        let side = image.size[0] >> level;
        commands.paint(image, [level, layer], [[0; 2], [side; 2]], &texels)?;
        let (side, half) = (side as usize, side as usize / 2);
        let mean = |index: usize| {
            let first = 2 * (index / half * side + index % half);
            let four = [0, 1, side, side + 1].map(|step| texels[first + step]);
            [0, 1, 2, 3].map(|part| {
                ((four.iter().map(|texel| u16::from(texel[part])).sum::<u16>() + 2) / 4) as u8
            })
        };
        texels = (0..half * half).map(mean).collect();
    }
    Ok(())
}
