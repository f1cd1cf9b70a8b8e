//! Scans of one chunk of a wake column.

use phalanx_ecs::CHUNK_ROWS;

use crate::base::Tick;
use crate::base::vector::{Kernel, LANES, Vector, set_lanes};
use crate::object::Wake;

/// Row numbers within a chunk, with room to write a whole vector's worth past the last.
pub(crate) type RowList = [u8; CHUNK_ROWS + LANES];

#[inline(always)]
fn load<V: Vector>(wakes: &[Wake; LANES]) -> V {
    let mut ticks = [0; LANES];
    for lane in 0..LANES {
        ticks[lane] = wakes[lane].0.0;
    }
    V::load(ticks)
}

/// Lists the rows that are due at a tick, and gives their number.
pub(crate) struct ListDue<'a>(pub(crate) &'a [Wake], pub(crate) Tick, pub(crate) &'a mut RowList);

impl Kernel for ListDue<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(self) -> usize {
        const EACH_BYTE: u64 = u64::MAX / 0xff;
        let Self(wakes, now, list) = self;
        let (groups, rest) = wakes.as_chunks();
        let mut count = 0;
        for (group, wakes) in groups.iter().enumerate() {
            let wakes = load::<V>(wakes);
            let (lanes, found) = set_lanes(wakes.min_ints(V::int(now.0)).eq_ints(wakes));
            let rows = lanes + EACH_BYTE * (group * LANES) as u64;
            list[count..count + LANES].copy_from_slice(&rows.to_le_bytes());
            count += found;
        }
        for (row, wake) in (groups.len() * LANES..).zip(rest) {
            list[count] = row as u8;
            count += usize::from(wake.0 <= now);
        }
        count
    }
}

/// The first tick at which any row is due.
pub(crate) struct Earliest<'a>(pub(crate) &'a [Wake]);

impl Kernel for Earliest<'_> {
    type Output = Tick;

    #[inline(always)]
    fn run<V: Vector>(self) -> Tick {
        let (groups, rest) = self.0.as_chunks();
        let mut earliest = V::int(Tick::NEVER.0);
        for wakes in groups {
            earliest = earliest.min_ints(load(wakes));
        }
        let earliest = Tick(earliest.store().into_iter().fold(u32::MAX, u32::min));
        rest.iter().fold(earliest, |earliest, wake| earliest.min(wake.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;
    use crate::base::vector::run_everywhere;

    struct Due<'a>(&'a [Wake], Tick);

    impl Kernel for Due<'_> {
        type Output = Vec<u8>;

        #[inline(always)]
        fn run<V: Vector>(self) -> Vec<u8> {
            let mut list = [0; _];
            let count = ListDue(self.0, self.1, &mut list).run::<V>();
            list[..count].to_vec()
        }
    }

    #[test]
    fn every_width_finds_the_same_rows() {
        let mut random = Random::keyed(&[9]);
        let ticks = [0, 5, 6, 7, 1 << 31, u32::MAX].map(Tick);
        for rows in 0..=CHUNK_ROWS {
            let wakes: Vec<_> =
                (0..rows).map(|_| Wake(*random.pick(&ticks[rows % 4..]).unwrap())).collect();
            for now in ticks {
                let due: Vec<_> =
                    (0..rows).filter(|&row| wakes[row].0 <= now).map(|row| row as u8).collect();
                assert_eq!(run_everywhere(|| Due(&wakes, now)), due);
            }
            let earliest = wakes.iter().map(|wake| wake.0).min().unwrap_or(Tick::NEVER);
            assert_eq!(run_everywhere(|| Earliest(&wakes)), earliest);
        }
    }
}
