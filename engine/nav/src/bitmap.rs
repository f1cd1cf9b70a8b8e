//! Rows of bits that can be tested a run at a time.

/// The most bits that one load is sure to hold, wherever they start.
const WINDOW: usize = 56;

#[derive(Clone)]
pub(crate) struct Bitmap {
    bytes: Vec<u8>,
    /// The bytes of a row.
    stride: usize,
}

impl Bitmap {
    /// All zero. The width is a multiple of 32.
    pub(crate) fn new(width: i32, height: i32) -> Self {
        let stride = width as usize / 8;
        Self { bytes: vec![0; stride * height as usize + size_of::<u64>()], stride }
    }

    #[inline]
    pub(crate) fn get(&self, x: i32, y: i32) -> bool {
        self.bytes[y as usize * self.stride + (x as usize >> 3)] >> (x & 7) & 1 == 1
    }

    /// The 32 bits from `x` on.
    #[inline]
    pub(crate) fn word(&self, x: i32, y: i32) -> u32 {
        self.window(x as usize, y as usize) as u32
    }

    /// `x` is a multiple of 32.
    pub(crate) fn set_word(&mut self, x: i32, y: i32, word: u32) {
        let start = y as usize * self.stride + (x as usize >> 3);
        self.bytes[start..start + 4].copy_from_slice(&word.to_le_bytes());
    }

    /// The place of some zero that the line between two centres touches. The line is no steeper
    /// than a diagonal, so it is tested a row at a time.
    #[inline]
    pub(crate) fn zero_on_line(&self, from: [i32; 2], to: [i32; 2]) -> Option<[i32; 2]> {
        let ([x, mut y], [last_x, last_y]) = if from[0] <= to[0] { (from, to) } else { (to, from) };
        let (run, rise, step) = ((last_x - x) as u32, last_y.abs_diff(y), (last_y - y).signum());
        let mut first = x;
        if let Some(whole) = run.checked_div(rise) {
            // The line leaves row `n` at `x + ((2 n + 1) run + rise) / (2 rise)`.
            let part = 2 * (run % rise);
            let (mut last, mut rest) = (x + whole.div_ceil(2) as i32, (run + rise) % (2 * rise));
            while y != last_y {
                if let Some(x) = self.zero_in_run(first, last, y) {
                    return Some([x, y]);
                }
                // Through a corner, it touches all four cells.
                first = last - i32::from(rest == 0);
                let carries = u32::from(rest + part >= 2 * rise);
                rest = rest + part - carries * 2 * rise;
                last += (whole + carries) as i32;
                y += step;
            }
        }
        self.zero_in_run(first, last_x, y).map(|x| [x, y])
    }

    #[inline(always)]
    fn zero_in_run(&self, first: i32, last: i32, y: i32) -> Option<i32> {
        let (mut x, last) = (first as usize, last as usize);
        loop {
            let ones = (self.window(x, y as usize).trailing_ones() as usize).min(WINDOW);
            x += ones;
            if x > last {
                return None;
            } else if ones < WINDOW {
                return Some(x as i32);
            }
        }
    }

    #[inline(always)]
    fn window(&self, x: usize, y: usize) -> u64 {
        let bytes = self.bytes.get(y * self.stride + (x >> 3)..).and_then(<[u8]>::first_chunk);
        bytes.map_or(0, |&bytes| u64::from_le_bytes(bytes) >> (x & 7))
    }

    pub(crate) fn memory(&self) -> usize {
        self.bytes.len()
    }
}

/// The first and the last bit of each run of ones.
#[inline]
pub(crate) fn runs(mut bits: u32) -> impl Iterator<Item = (i32, i32)> {
    std::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros())?;
        let length = (bits >> first).trailing_ones();
        bits &= bits.wrapping_add(1 << first);
        Some((first as i32, (first + length - 1) as i32))
    })
}

/// The number of each bit that is one.
#[inline]
pub(crate) fn ones(mut bits: u32) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(first as i32)
    })
}

impl Bitmap {
    pub(crate) fn heap_bytes(&self) -> usize {
        self.bytes.len()
    }
}
