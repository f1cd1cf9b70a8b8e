//! Decodes a model's PNG and JPEG textures.

use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Result, Source};
use crate::model::material::Texture;

const MAX_SIDE: usize = Texture::MAX_SIDE;

pub(super) fn read(source: &Source, image: &gltf::Image, is_srgb: bool) -> Result<Texture> {
    match image.source() {
        gltf::image::Source::View { view, .. } => decode(source.view(&view)?, is_srgb),
        gltf::image::Source::Uri { uri, .. } => decode(&source.fetch(uri)?, is_srgb),
    }
}

/// A decoded picture, with one to four bytes for each pixel.
struct Decoded {
    size: [usize; 2],
    samples: Vec<u8>,
}

fn decode(bytes: &[u8], is_srgb: bool) -> Result<Texture> {
    let Decoded { size: [width, height], samples } = match bytes {
        [0x89, b'P', b'N', b'G', ..] => decode_png(bytes)?,
        [0xff, 0xd8, ..] => decode_jpeg(bytes)?,
        _ => return Err("a picture is neither PNG nor JPEG".into()),
    };
    let channels = samples.len().checked_div(width * height).unwrap_or(0).max(1);
    let pixels = samples.chunks_exact(channels).filter_map(|pixel| match *pixel {
        [grey] => Some([grey, grey, grey, u8::MAX]),
        [grey, alpha] => Some([grey, grey, grey, alpha]),
        [red, green, blue] => Some([red, green, blue, u8::MAX]),
        [red, green, blue, alpha] => Some([red, green, blue, alpha]),
        _ => None,
    });
    let mut texels = Vec::with_capacity(width * height);
    texels.extend(pixels);
    if texels.is_empty() || texels.len() != width * height {
        return Err("a picture has no pixels, or not as many as it says".into());
    }
    Ok(Texture { size: [width as u32, height as u32], is_srgb, texels })
}

fn decode_png(bytes: &[u8]) -> Result<Decoded> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(|error| error.to_string())?;
    let fits = reader.info().width.max(reader.info().height) as usize <= MAX_SIDE;
    let length = reader.output_buffer_size().filter(|_| fits);
    let length = length.ok_or_else(|| format!("a picture has a side of over {MAX_SIDE} pixels"))?;
    let mut samples = vec![0; length];
    let frame = reader.next_frame(&mut samples).map_err(|error| error.to_string())?;
    samples.truncate(frame.buffer_size());
    Ok(Decoded { size: [frame.width as usize, frame.height as usize], samples })
}

fn decode_jpeg(bytes: &[u8]) -> Result<Decoded> {
    let options = DecoderOptions::default().set_strict_mode(false);
    let options = options.set_max_width(MAX_SIDE).set_max_height(MAX_SIDE);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    let samples = decoder.decode().map_err(|error| error.to_string())?;
    Ok(Decoded { size: decoder.dimensions().unwrap_or_default().into(), samples })
}

#[cfg(test)]
mod tests {
    use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

    use super::*;

    fn encoded(picture: &DynamicImage, format: ImageFormat) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, format).unwrap();
        file.into_inner()
    }

    #[test]
    fn each_format_keeps_its_colours() {
        let halves = |x, _| Rgba(if x < 16 { [200, 40, 10, 255] } else { [0, 90, 250, 128] });
        let full = DynamicImage::from(RgbaImage::from_fn(32, 8, halves));
        let cases: [(DynamicImage, _); 7] = [
            (full.clone(), ImageFormat::Png),
            (full.to_rgb8().into(), ImageFormat::Png),
            (full.to_rgba16().into(), ImageFormat::Png),
            (full.to_luma8().into(), ImageFormat::Png),
            (full.to_luma_alpha8().into(), ImageFormat::Png),
            (full.to_rgb8().into(), ImageFormat::Jpeg),
            (full.to_luma8().into(), ImageFormat::Jpeg),
        ];
        for (picture, format) in cases {
            let Texture { texels: pixels, size, .. } =
                decode(&encoded(&picture, format), true).unwrap();
            assert_eq!(size, [32, 8]);
            for (found, x) in [(pixels[0], 0), (pixels[pixels.len() - 1], 31)] {
                let expected = picture.to_rgba8().get_pixel(x, 0).0;
                let is_close = found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 4);
                assert!(is_close, "{format:?} {:?}: {found:?}", picture.color());
            }
        }
    }

    #[test]
    fn oversized_and_broken_pictures_are_refused() {
        for format in [ImageFormat::Png, ImageFormat::Jpeg] {
            let file = encoded(&DynamicImage::new_luma8(MAX_SIDE as u32 + 1, 1), format);
            assert!(decode(&file, true).is_err());
            assert!(decode(&file[..20], true).is_err());
        }
        assert!(decode(b"GIF89a", true).is_err());
    }
}
