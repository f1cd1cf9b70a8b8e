//! Spreads the objects of a placement evenly over its area.

use super::setup::Placement;

impl Placement {
    /// Where its objects stand: at the centres of `count` cells, as near to square as can be, that
    /// tile `area` row by row.
    pub fn positions(&self) -> impl Iterator<Item = (f32, f32)> + use<> {
        let Self { count, at: (x, y), area: (width, depth), .. } = *self;
        // The cast saturates, so no width gives one column, and no extent at all gives one row.
        let rows = (count as f32 * depth / width).sqrt().round() as u32;
        let rows = rows.min(count).max(1);
        let before = move |row: u32| (u64::from(count) * u64::from(row)).div_ceil(rows.into());
        let offset = |index: u32, of: u32| (index as f32 + 0.5) / of as f32 - 0.5;
        (0..rows).flat_map(move |row| {
            let columns = (before(row + 1) - before(row)) as u32;
            let y = y + depth * offset(row, rows);
            (0..columns).map(move |column| (x + width * offset(column, columns), y))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(count: u32, area: (f32, f32)) -> Vec<(f32, f32)> {
        Placement { count, at: (100.0, 100.0), area, ..Placement::default() }.positions().collect()
    }

    #[test]
    fn points_are_the_centres_of_equal_cells() {
        assert_eq!(points(1, (40.0, 40.0)), [(100.0, 100.0)]);
        assert_eq!(points(3, (40.0, 40.0)), [(90.0, 90.0), (110.0, 90.0), (100.0, 110.0)]);
    }

    #[test]
    fn a_flat_area_gives_a_line_or_a_point() {
        assert_eq!(points(2, (40.0, 0.0)), [(90.0, 100.0), (110.0, 100.0)]);
        assert_eq!(points(2, (0.0, 40.0)), [(100.0, 90.0), (100.0, 110.0)]);
        assert_eq!(points(2, (0.0, 0.0)), [(100.0, 100.0); 2]);
    }

    #[test]
    fn the_count_is_exact() {
        for count in 0..200 {
            assert_eq!(points(count, (70.0, 30.0)).len(), count as usize);
        }
    }
}
