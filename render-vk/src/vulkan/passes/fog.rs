//! The GPU's copy of the fog of war.

use std::sync::Arc;

use ash::vk;

use crate::frame::{Frame, Shroud, Sight};
use crate::vulkan::Result;
use crate::vulkan::gpu::{Commands, Image, ImageKind};

pub(super) struct Fog {
    /// The share of the light at each corner: the mean of the squares around it, which hides them.
    pub image: Image,
    /// The width and length of the land that the image covers.
    pub extent: [f32; 2],
    source: Option<Arc<Shroud>>,
}

impl Fog {
    pub(super) fn new(commands: &mut Commands, frame: &Frame) -> Result<Self> {
        let light = |sight: &Sight| match sight {
            Sight::Unexplored => 10_u8,
            Sight::Explored => 80,
            Sight::Visible => 255,
        };
        let (texels, rows, side) = match &frame.shroud {
            Some(it) => (it.rows().flatten().map(light).collect(), it.rows().len(), it.side()),
            None => (vec![light(&Sight::Visible)], 1, 1.0),
        };
        let columns = texels.len() / rows;
        let corner = |index: usize| {
            let beside = |line: usize, count: usize| [line.saturating_sub(1), line.min(count - 1)];
            let [left, right] = beside(index % (columns + 1), columns);
            let around = beside(index / (columns + 1), rows)
                .map(|row| [left, right].map(|column| u16::from(texels[row * columns + column])));
            (around.as_flattened().iter().sum::<u16>() / 4) as u8
        };
        let corners: Vec<_> = (0..(columns + 1) * (rows + 1)).map(corner).collect();
        let size = [columns, rows].map(|count| count as u32 + 1);
        let image = Image::new(commands.gpu(), ImageKind::Texture, vk::Format::R8_UNORM, size)?;
        commands.paint(&image, [[0; 2], size], &corners)?;
        Ok(Self {
            image,
            extent: [columns, rows].map(|count| count as f32 * side),
            source: frame.shroud.clone(),
        })
    }

    pub(super) fn is_of(&self, frame: &Frame) -> bool {
        self.source.as_ref().map(Arc::as_ptr) == frame.shroud.as_ref().map(Arc::as_ptr)
    }
}
