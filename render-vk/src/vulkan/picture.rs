//! A frame that was drawn into memory.

use std::path::Path;
use std::{fmt, fs, io};

use crate::frame::Color;

/// The keyword and the text with which a PNG file names the program that made it.
const MAKER: [&str; 2] = ["Software", "Phalanx"];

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
        fs::write(path, self.to_png()?)
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> io::Result<Vec<u8>> {
        let rgb: Vec<u8> = self.pixels.iter().flat_map(|pixel| &pixel.0[..3]).copied().collect();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        encoder.add_text_chunk(MAKER[0].to_owned(), MAKER[1].to_owned())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        writer.finish()?;
        Ok(file)
    }

    /// Whether [`save_png`](Self::save_png) wrote a file that starts with these bytes. It takes 64 to tell.
    pub fn is_own_file(start: &[u8]) -> bool {
        let chunk = format!("tEXt{}\0{}", MAKER[0], MAKER[1]);
        start.windows(chunk.len()).any(|bytes| bytes == chunk.as_bytes())
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Picture").field("size", &self.size).finish_non_exhaustive()
    }
}
