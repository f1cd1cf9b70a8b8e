//! The vector operations in AVX2.

#![allow(unsafe_code, reason = "the CPU's features are only known at run time")]

use std::arch::x86_64::*;

use wide::bytemuck::cast;

use super::{Kernel, LANES, Vector};

/// Private to this file, so that only [`run`] can name it.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// Gives the kernel back if the CPU cannot run it.
#[inline(always)]
pub(super) fn try_run<K: Kernel>(kernel: K) -> Result<K::Output, K> {
    // SAFETY: the feature was just detected.
    if is_x86_feature_detected!("avx2") { Ok(unsafe { run(kernel) }) } else { Err(kernel) }
}

#[target_feature(enable = "avx2")]
fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

macro_rules! operations {
    ($($name:ident = |$a:ident, $b:ident| $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            let ($a, $b) = (cast(self.0), cast(other.0));
            // SAFETY: this type is only used under `run`, where the CPU has AVX2.
            Self(cast(unsafe { $body }))
        }
    )*};
}

impl Vector for Avx2 {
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
        // SAFETY: this type is only used under `run`, where the CPU has AVX2.
        unsafe { _mm256_movemask_ps(cast(self.0)) as u32 }
    }

    #[inline(always)]
    fn truncate(self) -> Self {
        // SAFETY: as above.
        Self(unsafe { _mm256_cvttps_epi32(cast(self.0)) })
    }

    #[inline(always)]
    fn pick(self, lanes: u64) -> Self {
        // SAFETY: as above.
        Self(unsafe { _mm256_permutevar8x32_epi32(self.0, _mm256_cvtepu8_epi32(cast([lanes, 0]))) })
    }

    #[inline(always)]
    fn sqrt_floats(self) -> Self {
        // SAFETY: as above.
        Self(cast(unsafe { _mm256_sqrt_ps(cast(self.0)) }))
    }

    operations! {
        add_floats = |a, b| _mm256_add_ps(a, b);
        sub_floats = |a, b| _mm256_sub_ps(a, b);
        mul_floats = |a, b| _mm256_mul_ps(a, b);
        div_floats = |a, b| _mm256_div_ps(a, b);
        lt_floats = |a, b| _mm256_cmp_ps::<_CMP_LT_OQ>(a, b);
        le_floats = |a, b| _mm256_cmp_ps::<_CMP_LE_OQ>(a, b);
        add_ints = |a, b| _mm256_add_epi32(a, b);
        eq_ints = |a, b| _mm256_cmpeq_epi32(a, b);
        lt_ints = |a, b| _mm256_cmpgt_epi32(b, a);
        min_ints = |a, b| _mm256_min_epu32(a, b);
        and = |a, b| _mm256_and_si256(a, b);
        or = |a, b| _mm256_or_si256(a, b);
        without = |a, b| _mm256_andnot_si256(b, a);
    }
}
