//! Colours as artists write them.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// Red, green and blue in sRGB, then opacity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// Opaque white, which changes nothing as a tint.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Opaque black, which changes nothing as a glow.
    pub const BLACK: Self = Self::rgb(0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// The same colour with another opacity.
    pub const fn with_alpha(mut self, alpha: u8) -> Self {
        self.0[3] = alpha;
        self
    }

    /// An opaque colour from amounts of light between 0 and 1.
    pub fn from_linear(light: Vec3) -> Self {
        let encode =
            |c: f32| if c < 0.003_130_8 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
        let [red, green, blue] = light.to_array().map(|c| (encode(c) * 255.0).round() as u8);
        Self::rgb(red, green, blue)
    }

    /// The amounts of red, green and blue light, from 0 to 1.
    pub fn to_linear(self) -> Vec3 {
        let decode = |c: f32| if c < 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
        let [red, green, blue, _] = self.0.map(|c| decode(f32::from(c) / 255.0));
        Vec3::new(red, green, blue)
    }
}
