//! Paints egui's triangles over the picture.

use std::collections::HashMap;

use ash::vk;
use epaint::textures::{TextureFilter, TextureWrapMode, TexturesDelta};
use epaint::{ClippedPrimitive, ImageData, ImageDelta, Primitive, TextureId};

use super::OutputPipelines;
use crate::vulkan::Result;
use crate::vulkan::gpu::{Commands, Filter, Image, ImageKind};

#[derive(Default)]
pub(crate) struct Overlay {
    primitives: Vec<ClippedPrimitive>,
    pixels_per_point: f32,
    textures: HashMap<TextureId, (Image, Filter)>,
    /// What the next frame does to the textures, in order. `None` frees one.
    changes: Vec<(TextureId, Option<ImageDelta>)>,
    /// The textures to free once the present primitives, which may use them, are replaced.
    expiring: Vec<TextureId>,
}

impl Overlay {
    pub(crate) fn set(
        &mut self,
        primitives: Vec<ClippedPrimitive>,
        mut delta: TexturesDelta,
        pixels_per_point: f32,
    ) {
        (self.primitives, self.pixels_per_point) = (primitives, pixels_per_point);
        let freed = self.expiring.drain(..).map(|id| (id, None));
        let set =
            delta.set.drain().flat_map(|(id, all)| all.into_iter().map(move |one| (id, Some(one))));
        for (id, change) in freed.chain(set) {
            // While a window is hidden no frame is drawn, and these must not pile up.
            if change.as_ref().is_none_or(ImageDelta::is_whole) {
                self.changes.retain(|earlier| earlier.0 != id);
            }
            self.changes.push((id, change));
        }
        self.expiring.extend(delta.free.drain());
    }

    pub(super) fn upload(&mut self, commands: &mut Commands) -> Result<()> {
        for (id, change) in std::mem::take(&mut self.changes) {
            if change.as_ref().is_none_or(ImageDelta::is_whole) {
                commands.retire(self.textures.remove(&id));
            }
            let Some(ImageDelta { image: ImageData::Color(picture), options, pos }) = change else {
                continue;
            };
            let [least, most] = commands.gpu().sides();
            if !picture.size.iter().all(|side| (least..=most).contains(side))
                || picture.pixels.len() != picture.width() * picture.height()
            {
                continue;
            }
            let [corner, size] =
                [pos.unwrap_or_default(), picture.size].map(|pair| pair.map(|n| n as u32));
            if pos.is_none() {
                let filter = match (options.magnification, options.wrap_mode) {
                    (TextureFilter::Nearest, _) => Filter::Nearest,
                    (_, TextureWrapMode::ClampToEdge) => Filter::Clamped,
                    _ => Filter::Tiled,
                };
                let image = Image::new(
                    commands.gpu(),
                    ImageKind::Texture,
                    vk::Format::R8G8B8A8_UNORM,
                    size,
                )?;
                self.textures.insert(id, (image, filter));
            }
            if let Some((image, _)) = self.textures.get(&id)
                && (0..2).all(|axis| corner[axis].saturating_add(size[axis]) <= image.size[axis])
            {
                commands.paint(image, [corner, size], &picture.pixels)?;
            }
        }
        Ok(())
    }

    pub(super) fn draw(
        &self,
        commands: &mut Commands,
        finishing: &OutputPipelines,
        size: [u32; 2],
    ) -> Result<()> {
        let scale = self.pixels_per_point;
        commands.bind(&finishing.overlay).arguments([finishing.is_linear(), scale.to_bits(), 0, 0]);
        for ClippedPrimitive { clip_rect, primitive } in &self.primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some((image, filter)) = self.textures.get(&mesh.texture_id) else { continue };
            let [min, max] = [clip_rect.min, clip_rect.max].map(|point| {
                [0, 1].map(|axis| ((point[axis] * scale).round() as u32).min(size[axis]))
            });
            if min[0] < max[0] && min[1] < max[1] && mesh.is_valid() {
                commands.bind_pictures([image; 2], *filter)?;
                let (vertices, indices) =
                    (commands.stage(&mesh.vertices)?, commands.stage(&mesh.indices)?);
                commands.scissor(min, [max[0] - min[0], max[1] - min[1]]);
                commands
                    .vertices(vertices)
                    .indices(indices)
                    .draw_indexed(mesh.indices.len() as u32, 1);
            }
        }
        Ok(())
    }
}
