//! The vector operations in SSE2 or NEON, on two halves of four lanes each.

use wide::bytemuck::cast;
use wide::{f32x8, i32x8, u32x8};

use super::{LANES, Vector};

#[derive(Clone, Copy)]
pub(super) struct Base(i32x8);

macro_rules! operations {
    ($($name:ident = |$a:ident, $b:ident: $lanes:ty| $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            let ($a, $b): ($lanes, $lanes) = (cast(self.0), cast(other.0));
            Self(cast($body))
        }
    )*};
}

impl Vector for Base {
    #[inline(always)]
    fn load(lanes: [u32; LANES]) -> Self {
        Self(cast(lanes))
    }

    #[inline(always)]
    fn store(self) -> [u32; LANES] {
        cast(self.0)
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        self.0.to_bitmask()
    }

    #[inline(always)]
    fn truncate(self) -> Self {
        Self(cast::<_, f32x8>(self.0).fast_trunc_int())
    }

    #[inline(always)]
    fn sqrt_floats(self) -> Self {
        Self(cast(cast::<_, f32x8>(self.0).sqrt()))
    }

    operations! {
        add_floats = |a, b: f32x8| a + b;
        sub_floats = |a, b: f32x8| a - b;
        mul_floats = |a, b: f32x8| a * b;
        div_floats = |a, b: f32x8| a / b;
        lt_floats = |a, b: f32x8| a.simd_lt(b);
        le_floats = |a, b: f32x8| a.simd_le(b);
        add_ints = |a, b: i32x8| a + b;
        eq_ints = |a, b: i32x8| a.simd_eq(b);
        lt_ints = |a, b: i32x8| a.simd_lt(b);
        min_ints = |a, b: u32x8| a.min(b);
        and = |a, b: i32x8| a & b;
        or = |a, b: i32x8| a | b;
        without = |a, b: i32x8| a & !b;
    }
}
