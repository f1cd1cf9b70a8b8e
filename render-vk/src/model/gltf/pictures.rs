//! Decodes a model's PNG and JPEG textures.

use std::io::Cursor;

use image::imageops::FilterType;
use image::{ImageReader, Limits};

use super::{Result, Source};
use crate::model::mesh::Texture;

const MAX_SIDE: u32 = 8192;

pub(super) fn read(source: &Source, image: &gltf::Image) -> Result<Texture> {
    let bytes = match image.source() {
        gltf::image::Source::View { view, .. } => source.view(&view)?.to_vec(),
        gltf::image::Source::Uri { uri, .. } => source.fetch(uri)?,
    };
    decode(&bytes).map_err(|error| error.to_string())
}

fn decode(bytes: &[u8]) -> image::ImageResult<Texture> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);
    let side = Texture::SIDE as u32;
    let square =
        image::imageops::resize(&reader.decode()?.into_rgba8(), side, side, FilterType::Triangle);
    Ok(Texture(square.pixels().map(|pixel| pixel.0).collect()))
}
