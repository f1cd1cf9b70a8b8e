//! Reads a heightmap's image.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use phalanx_content::limits;
use png::{Decoder, Transformations};

/// The brightness of each pixel of an image that is stretched over the map.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Elevation {
    columns: usize,
    /// Row by row, from the top.
    pixels: Vec<u16>,
}

impl Elevation {
    /// Reads a PNG file of any kind. Colours are averaged, and transparency is ignored.
    pub(super) fn open(path: &Path) -> Result<Self, Box<dyn std::error::Error>> {
        let mut decoder = Decoder::new(BufReader::new(File::open(path)?));
        decoder.set_transformations(Transformations::EXPAND);
        let (columns, rows) = decoder.read_header_info()?.size();
        if columns.max(rows) > limits::HEIGHTMAP_SIDE {
            let most = limits::HEIGHTMAP_SIDE;
            return Err(format!("it is {columns} by {rows}, and the limit is {most} a side").into());
        }
        let mut reader = decoder.read_info()?;
        let mut bytes = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
        let frame = reader.next_frame(&mut bytes)?;
        if (frame.width, frame.height) != (columns, rows) {
            return Err("its first frame does not fill it".into());
        }

        let (channels, depth) = (frame.color_type.samples(), frame.bit_depth as usize / 8);
        let colours = if channels < 3 { 1 } else { 3 };
        // A single byte is repeated, so that white is the same at both depths.
        let sample = |bytes: &[u8]| usize::from(u16::from_be_bytes([bytes[0], bytes[depth - 1]]));
        let brightness = |pixel: &[u8]| {
            (pixel.chunks_exact(depth).take(colours).map(sample).sum::<usize>() / colours) as u16
        };
        let pixels = bytes.chunks_exact(channels * depth).map(brightness).collect();
        Ok(Self { columns: columns as usize, pixels })
    }

    /// From 0 for black to 1 for white, between the nearest pixels. `(0, 0)` is the pixel at the
    /// bottom left, and `(1, 1)` the one at the top right.
    pub(crate) fn at(&self, (x, y): (f32, f32)) -> f32 {
        let between = |share: f32, count: usize| {
            let place = share.clamp(0.0, 1.0) * (count - 1) as f32;
            (place as usize, (place as usize + 1).min(count - 1), place.fract())
        };
        let (left, right, across) = between(x, self.columns);
        let (upper, lower, down) = between(1.0 - y, self.pixels.len() / self.columns);
        let blend = |from: f32, to: f32, share: f32| from + (to - from) * share;
        let along = |row: usize| {
            let row = &self.pixels[row * self.columns..];
            blend(row[left].into(), row[right].into(), across)
        };
        blend(along(upper), along(lower), down) / f32::from(u16::MAX)
    }
}

impl std::fmt::Debug for Elevation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Elevation").field("columns", &self.columns).finish_non_exhaustive()
    }
}
