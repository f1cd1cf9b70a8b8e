//! Spreads points evenly over a rectangle.

use phalanx_core::math::Vec2;

/// The centres of `count` cells, as near to square as can be, that tile the rectangle row by row.
pub(super) fn spread(count: u32, center: Vec2, size: Vec2) -> impl Iterator<Item = Vec2> {
    // The cast saturates, so no width gives one column, and no extent at all gives one row.
    let rows = (count as f32 * size.y / size.x).sqrt().round() as u32;
    let rows = rows.min(count).max(1);
    let offset = |index: u32, of: u32| (index as f32 + 0.5) / of as f32 - 0.5;
    (0..rows).flat_map(move |row| {
        let columns = share(count, row..row + 1, rows);
        let cell = move |column| Vec2::new(offset(column, columns), offset(row, rows));
        (0..columns).map(move |column| center + size * cell(column))
    })
}

/// How many of `total` fall to some of `whole` equal parts. The shares of all parts add up exactly.
pub(super) fn share(total: u32, parts: std::ops::Range<u32>, whole: u32) -> u32 {
    let before = |part: u32| (u64::from(total) * u64::from(part)).div_ceil(whole.into()) as u32;
    before(parts.end) - before(parts.start)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(count: u32, size: [f32; 2]) -> Vec<[f32; 2]> {
        spread(count, Vec2::splat(100.0), size.into()).map(Into::into).collect()
    }

    #[test]
    fn points_are_the_centres_of_equal_cells() {
        assert_eq!(points(1, [40.0, 40.0]), [[100.0, 100.0]]);
        assert_eq!(points(3, [40.0, 40.0]), [[90.0, 90.0], [110.0, 90.0], [100.0, 110.0]]);
    }

    #[test]
    fn a_flat_area_gives_a_line_or_a_point() {
        assert_eq!(points(2, [40.0, 0.0]), [[90.0, 100.0], [110.0, 100.0]]);
        assert_eq!(points(2, [0.0, 40.0]), [[100.0, 90.0], [100.0, 110.0]]);
        assert_eq!(points(2, [0.0, 0.0]), [[100.0, 100.0]; 2]);
    }

    #[test]
    fn the_count_is_exact() {
        for count in 0..200 {
            assert_eq!(points(count, [70.0, 30.0]).len(), count as usize);
        }
    }
}
