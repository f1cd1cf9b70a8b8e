//! Eight 32-bit lanes, so that a kernel is written once for every CPU.
//!
//! SSE2 and NEON are the base, and AVX2 is chosen at run time. Each operation gives the same bits
//! as the scalar version that the tests compare with.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod base;
#[cfg(test)]
mod scalar;

pub(crate) const LANES: usize = 8;

/// Lanes hold floats or integers, as each operation says. A mask has all or no bits of a lane.
pub(crate) trait Vector: Copy {
    fn load(lanes: [u32; LANES]) -> Self;
    fn store(self) -> [u32; LANES];
    /// A bit for each lane of a mask.
    fn bits(self) -> u32;

    fn add_floats(self, other: Self) -> Self;
    fn sub_floats(self, other: Self) -> Self;
    fn mul_floats(self, other: Self) -> Self;
    fn div_floats(self, other: Self) -> Self;
    fn sqrt_floats(self) -> Self;
    /// Compares floats with `<`. A lane is false where either is NaN.
    fn lt_floats(self, other: Self) -> Self;
    /// Compares floats with `<=`. A lane is false where either is NaN.
    fn le_floats(self, other: Self) -> Self;
    /// Floats to integers, towards zero. Only lanes that fit are the same everywhere.
    fn truncate(self) -> Self;

    fn add_ints(self, other: Self) -> Self;
    fn eq_ints(self, other: Self) -> Self;
    /// Compares signed integers with `<`.
    fn lt_ints(self, other: Self) -> Self;
    /// Takes the smaller of two unsigned integers.
    fn min_ints(self, other: Self) -> Self;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// Keeps the bits that `other` lacks.
    fn without(self, other: Self) -> Self;

    #[inline(always)]
    fn int(value: u32) -> Self {
        Self::load([value; LANES])
    }

    #[inline(always)]
    fn float(value: f32) -> Self {
        Self::int(value.to_bits())
    }

    /// The lanes that each byte names.
    #[inline(always)]
    fn pick(self, lanes: u64) -> Self {
        let values = self.store();
        Self::load(lanes.to_le_bytes().map(|lane| values[usize::from(lane) % LANES]))
    }

    /// Takes `chosen` where this mask is set.
    #[inline(always)]
    fn select(self, chosen: Self, other: Self) -> Self {
        self.and(chosen).or(other.without(self))
    }
}

static SET_LANES: [(u64, u8); 1 << LANES] = {
    let mut table = [(0, 0); _];
    let mut mask = 1;
    while mask < table.len() {
        let (rest, count) = table[mask & (mask - 1)];
        table[mask] = (rest << 8 | mask.trailing_zeros() as u64, count + 1);
        mask += 1;
    }
    table
};

/// The numbers of a mask's lanes as bytes, and how many there are.
#[inline(always)]
pub(crate) fn set_lanes(mask: impl Vector) -> (u64, usize) {
    let (lanes, count) = SET_LANES[mask.bits() as usize % SET_LANES.len()];
    (lanes, count.into())
}

/// Work to do with whichever vectors are best. Everything that `run` calls must be inlined into
/// it, or it is compiled for the base CPU.
pub(crate) trait Kernel {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

#[inline(always)]
pub(crate) fn run<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    let kernel = match avx2::try_run(kernel) {
        Ok(output) => return output,
        Err(kernel) => kernel,
    };
    run_base(kernel)
}

#[inline(never)]
fn run_base<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<base::Base>()
}

/// Runs a kernel on scalars, on the base vectors and on the best, and checks that they agree.
#[cfg(test)]
pub(crate) fn run_everywhere<K: Kernel<Output: PartialEq + std::fmt::Debug>>(
    kernel: impl Fn() -> K,
) -> K::Output {
    let expected = kernel().run::<scalar::Scalar>();
    assert_eq!(run_base(kernel()), expected);
    assert_eq!(run(kernel()), expected);
    expected
}
