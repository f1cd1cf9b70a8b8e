//! One lane at a time: what every other version must equal.

use super::{LANES, Vector};

#[derive(Clone, Copy)]
pub(super) struct Scalar([u32; LANES]);

fn mask(set: bool) -> u32 {
    if set { u32::MAX } else { 0 }
}

macro_rules! operations {
    ($($name:ident = |$a:ident, $b:ident: $from:path| $body:expr;)*) => {$(
        fn $name(self, other: Self) -> Self {
            Self(std::array::from_fn(|lane| {
                let ($a, $b) = ($from(self.0[lane]), $from(other.0[lane]));
                $body
            }))
        }
    )*};
}

impl Vector for Scalar {
    fn load(lanes: [u32; LANES]) -> Self {
        Self(lanes)
    }

    fn store(self) -> [u32; LANES] {
        self.0
    }

    fn bits(self) -> u32 {
        self.0.iter().rev().fold(0, |bits, lane| bits << 1 | lane >> 31)
    }

    fn truncate(self) -> Self {
        Self(self.0.map(|lane| (f32::from_bits(lane) as i32).cast_unsigned()))
    }

    fn sqrt_floats(self) -> Self {
        Self(self.0.map(|lane| f32::from_bits(lane).sqrt().to_bits()))
    }

    operations! {
        add_floats = |a, b: f32::from_bits| (a + b).to_bits();
        sub_floats = |a, b: f32::from_bits| (a - b).to_bits();
        mul_floats = |a, b: f32::from_bits| (a * b).to_bits();
        div_floats = |a, b: f32::from_bits| (a / b).to_bits();
        lt_floats = |a, b: f32::from_bits| mask(a < b);
        le_floats = |a, b: f32::from_bits| mask(a <= b);
        add_ints = |a, b: u32::from| a.wrapping_add(b);
        eq_ints = |a, b: u32::from| mask(a == b);
        lt_ints = |a, b: u32::cast_signed| mask(a < b);
        min_ints = |a, b: u32::from| a.min(b);
        and = |a, b: u32::from| a & b;
        or = |a, b: u32::from| a | b;
        without = |a, b: u32::from| a & !b;
    }
}
