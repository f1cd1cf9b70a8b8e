//! A frame that was drawn into memory.

use std::path::Path;
use std::{fmt, fs, io};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use crate::frame::Color;

/// Opaque sRGB pixels.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub(super) size: [u32; 2],
    pub(super) pixels: Vec<Color>,
}

impl Picture {
    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Its rows, from the top.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// The pixel at a place from the top left corner, or the nearest one at the edge.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        let [width, height] = self.size;
        self.pixels[(y.min(height - 1) * width + x.min(width - 1)) as usize]
    }

    /// Writes it as a PNG file.
    pub fn save_png(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let rgb: Vec<u8> = self.pixels.iter().flat_map(|pixel| &pixel.0[..3]).copied().collect();
        let mut file = Vec::new();
        PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::Adaptive)
            .write_image(&rgb, self.size[0], self.size[1], ExtendedColorType::Rgb8)
            .map_err(io::Error::other)?;
        fs::write(path, file)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Picture").field("size", &self.size).finish_non_exhaustive()
    }
}
