//! The colours of the built-in models.

use crate::color::Color;
use crate::model::mesh::Finish;

#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub color: Color,
    pub finish: Finish,
}

impl Paint {
    pub(super) const fn new(rgb: u32, gloss: u8) -> Self {
        Self { color: Color::hex(rgb), finish: Finish { gloss, glow: 0, role: 0, padding: 0 } }
    }

    const fn glowing(mut self, glow: u8) -> Self {
        self.finish.glow = glow;
        self
    }

    const fn role(mut self, role: u8) -> Self {
        self.finish.role = role;
        self
    }
}

pub(super) const TEAM: Paint = Paint::new(0xf4f4f4, 110).role(Finish::TEAM);
pub(super) const DARK_TEAM: Paint = Paint::new(0xa8a8a8, 50).role(Finish::TEAM);
/// The mesh builder makes it a right tread on the mirrored side.
pub(super) const TREAD: Paint = Paint::new(0x55524e, 40).role(Finish::LEFT_TREAD);
pub(super) const RUBBER: Paint = Paint::new(0x2b2b2d, 20);
pub(super) const GUNMETAL: Paint = Paint::new(0x3e4248, 150);
pub(super) const STEEL: Paint = Paint::new(0x9aa0a6, 170);
pub(super) const WHITE: Paint = Paint::new(0xdedcd4, 90);
pub(super) const GLASS: Paint = Paint::new(0x23485e, 255);
pub(super) const CONCRETE: Paint = Paint::new(0xaaa69a, 10);
pub(super) const ASPHALT: Paint = Paint::new(0x5a5a5c, 10);
pub(super) const HAZARD: Paint = Paint::new(0xe2ac28, 90);
pub(super) const RUST: Paint = Paint::new(0x70442a, 10);
pub(super) const SOOT: Paint = Paint::new(0x383431, 20);
pub(super) const WOOD: Paint = Paint::new(0xa67c48, 10);
pub(super) const CANVAS: Paint = Paint::new(0x9c9068, 0);
pub(super) const SKIN: Paint = Paint::new(0xd6a27c, 30);
pub(super) const LAMP: Paint = Paint::new(0xffe6b0, 0).glowing(40);
pub(super) const PLASMA: Paint = Paint::new(0x60d8ff, 0).glowing(70);
pub(super) const EMBER: Paint = Paint::new(0xff6a1c, 0).glowing(80);
pub(super) const FLASH: Paint = Paint::new(0xffc060, 0).glowing(255);

/// The paints that tell one side's equipment from another's.
#[derive(Clone, Copy)]
pub(super) struct ColorScheme {
    pub body: Paint,
    pub trim: Paint,
}

impl ColorScheme {
    pub(super) const SLATE: Self = Self::new(0xa9b1b6, 0x626d78);
    pub(super) const ASH: Self = Self::new(0x6e6660, 0x433e3c);
    pub(super) const SAND: Self = Self::new(0xc2ad82, 0x80704f);
    pub(super) const OLIVE: Self = Self::new(0x7c8460, 0x4a513a);

    const fn new(body: u32, trim: u32) -> Self {
        Self { body: Paint::new(body, 90), trim: Paint::new(trim, 70) }
    }
}
