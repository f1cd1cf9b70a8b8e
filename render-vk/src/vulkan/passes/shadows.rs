//! The shadow maps of the sun and of the lamps.

use std::sync::Arc;

use super::lights::MAX_LAMPS;
use crate::vulkan::Result;
use crate::vulkan::gpu::{Attachment, Commands, DEPTH, Gpu, Image, ImageKind};

/// The texels along a side of one face of a lamp's cube.
const FACE: u32 = 256;

pub(super) struct Shadows {
    pub sun: Image,
    /// A row of six faces for each lamp.
    pub lamps: Image,
}

impl Shadows {
    pub(super) fn new(gpu: &Arc<Gpu>, sun_size: u32) -> Result<Self> {
        let map = |size| Image::new(gpu, ImageKind::Canvas, DEPTH, size);
        Ok(Self { sun: map([sun_size; 2])?, lamps: map([6 * FACE, MAX_LAMPS as u32 * FACE])? })
    }

    pub(super) fn draw_sun(
        &self,
        commands: &mut Commands,
        draw: impl FnOnce(&mut Commands) -> Result<()>,
    ) -> Result<()> {
        commands.render(Attachment::Shadow(&self.sun), draw)
    }

    /// Calls `draw` with the numbers of each lamp and face.
    pub(super) fn draw_lamps(
        &self,
        commands: &mut Commands,
        lamps: u32,
        draw: impl Fn(&mut Commands, [u32; 2]) -> Result<()>,
    ) -> Result<()> {
        if lamps == 0 {
            commands.ready(&self.lamps);
            return Ok(());
        }
        commands.render(Attachment::Shadow(&self.lamps), |commands| {
            for (lamp, face) in (0..6 * lamps).map(|tile| (tile / 6, tile % 6)) {
                commands.viewport([face * FACE, lamp * FACE], [FACE; 2]);
                draw(commands.arguments([lamp, face, 0, 0]), [lamp, face])?;
            }
            Ok(())
        })
    }
}
