//! How full the cells are, for a developer to look at.

use super::{Grid, MOVING, RESTING};
use crate::base::math::Vec2;

impl Grid {
    /// How many entries, other than large objects, are in the cell that holds a place.
    pub(crate) fn occupancy(&self, at: Vec2) -> usize {
        let filled = self.layers[MOVING..=RESTING].iter().filter(|it| !it.bands.is_empty());
        let counts = filled.map(|layer| {
            let (cells, key) = (layer.cells, layer.cells.key(at));
            let (band, index) = (usize::from(cells.band_of(key)), cells.index_of(key) as usize);
            // A block also holds spare lanes, and entries of the cells beside this one.
            let blocks = layer.bands[band].blocks(index..index + 1, None).iter();
            let places = blocks.flat_map(|block| block.x.iter().zip(&block.y));
            let places = places.map(|(&x, &y)| Vec2::new(f32::from_bits(x), f32::from_bits(y)));
            places.filter(|&place| !place.is_nan() && cells.key(place) == key).count()
        });
        counts.sum()
    }
}
