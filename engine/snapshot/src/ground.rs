//! The land, as a grid of samples.

use glam::{Vec2, Vec3};

/// What covers the ground at a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "recording", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Cover {
    /// Grass and earth, or bare rock where it is steep.
    #[default]
    Open,
    /// Rock, drawn as crags that rise above the given height.
    Cliff,
    /// Water, whose surface is just below the given height.
    Water,
    /// A kind of ground of the game's own, drawn as bare soil.
    Rough,
}

/// A flat, rectangular deck that carries objects above the land.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "recording", derive(serde::Serialize, serde::Deserialize))]
pub struct Bridge {
    /// The middle of each end, as x, y and z.
    pub ends: [[f32; 3]; 2],
    /// Its whole width.
    pub width: f32,
}

impl Bridge {
    /// The height of its plane at a point, whether or not it reaches so far.
    pub fn height(&self, at: Vec2) -> f32 {
        let [from, to] = self.ends.map(Vec3::from);
        let along = (to - from).truncate();
        from.z + (to.z - from.z) * (at - from.truncate()).dot(along) / along.length_squared()
    }

    fn is_over(&self, at: Vec2) -> bool {
        let [from, to] = self.ends.map(|end| Vec2::from_slice(&end));
        let (along, at) = (to - from, at - from);
        (0.0..=1.0).contains(&(at.dot(along) / along.length_squared()))
            && 2.0 * along.perp_dot(at).abs() <= self.width * along.length()
    }
}

/// A rectangle of land. Beyond its edges, the land goes on at the edges' height, a little darker.
///
/// # Example
///
/// ```
/// use glam::Vec2;
/// use phalanx_snapshot::{Cover, Ground};
///
/// let slope = Ground::from_fn(Vec2::ZERO, Vec2::splat(8.0), 4.0, |at| (at.x, Cover::Cliff));
/// assert_eq!(slope.height(Vec2::new(6.0, 0.0)), 6.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    min: Vec2,
    step: Vec2,
    counts: [usize; 2],
    samples: Vec<(f32, Cover)>,
    bridges: Vec<Bridge>,
}

impl Ground {
    /// The most samples along one side.
    pub const MAX_SAMPLES: usize = 1025;

    /// Asks `sample` for the height and cover about every `spacing` from `min` to `max`, or more
    /// sparsely where that would take more than [`MAX_SAMPLES`](Self::MAX_SAMPLES).
    pub fn from_fn(
        min: Vec2,
        max: Vec2,
        spacing: f32,
        mut sample: impl FnMut(Vec2) -> (f32, Cover),
    ) -> Self {
        let size = (max - min).max(Vec2::splat(1e-3));
        let cells = size
            .to_array()
            .map(|side| ((side / spacing).ceil() as usize).clamp(1, Self::MAX_SAMPLES - 1));
        let step = size / Vec2::from(cells.map(|count| count as f32));
        let points =
            (0..=cells[1]).flat_map(|y| (0..=cells[0]).map(move |x| Vec2::new(x as f32, y as f32)));
        let samples = points.map(|point| sample(min + point * step)).collect();
        Self { min, step, counts: cells.map(|count| count + 1), samples, bridges: Vec::new() }
    }

    /// Land from its [`bounds`](Self::bounds), [`counts`](Self::counts) and
    /// [`samples`](Self::samples), if those fit together.
    pub fn from_samples(
        [min, max]: [Vec2; 2],
        counts: [usize; 2],
        samples: Vec<(f32, Cover)>,
    ) -> Option<Self> {
        let step = (max - min) / Vec2::from(counts.map(|count| count as f32 - 1.0));
        let fits = counts.iter().all(|count| (2..=Self::MAX_SAMPLES).contains(count))
            && samples.len() == counts[0] * counts[1]
            && step.is_finite()
            && step.min_element() > 0.0;
        fits.then_some(Self { min, step, counts, samples, bridges: Vec::new() })
    }

    /// Open land at height 0.
    pub fn flat(min: Vec2, max: Vec2) -> Self {
        Self::from_fn(min, max, f32::INFINITY, |_| (0.0, Cover::Open))
    }

    /// The same land with these bridges over it.
    #[must_use]
    pub fn with_bridges(self, bridges: Vec<Bridge>) -> Self {
        Self { bridges, ..self }
    }

    /// The bridges. The samples are of what lies under them.
    pub fn bridges(&self) -> &[Bridge] {
        &self.bridges
    }

    /// The corners with the least and the greatest coordinates.
    pub fn bounds(&self) -> [Vec2; 2] {
        [self.min, self.min + self.step * self.cells()]
    }

    /// How many samples there are along x and along y.
    pub fn counts(&self) -> [usize; 2] {
        self.counts
    }

    /// The height and cover of each sample, in rows of equal y from the least corner.
    pub fn samples(&self) -> &[(f32, Cover)] {
        &self.samples
    }

    /// The height that objects stand at: that of a bridge, or else of the land.
    pub fn height(&self, at: Vec2) -> f32 {
        self.bridge_over(at).map_or_else(|| self.land_height(at), |bridge| bridge.height(at))
    }

    /// The height between the samples around a point, under any bridge.
    pub fn land_height(&self, at: Vec2) -> f32 {
        let at = self.grid_point(at);
        let cell = at.floor().min(self.cells() - 1.0);
        let share = at - cell;
        let row = |y: f32| {
            let [west, east] = [0.0, 1.0].map(|x| self.sample(cell + Vec2::new(x, y)).0);
            west + (east - west) * share.x
        };
        row(0.0) + (row(1.0) - row(0.0)) * share.y
    }

    /// The cover of the sample nearest to a point. A bridge counts as open.
    pub fn cover(&self, at: Vec2) -> Cover {
        self.bridge_over(at).map_or(self.sample(self.grid_point(at).round()).1, |_| Cover::Open)
    }

    /// A bridge that is over a point.
    pub fn bridge_over(&self, at: Vec2) -> Option<&Bridge> {
        self.bridges.iter().find(|bridge| bridge.is_over(at))
    }

    fn cells(&self) -> Vec2 {
        self.counts.map(|count| (count - 1) as f32).into()
    }

    fn grid_point(&self, at: Vec2) -> Vec2 {
        ((at - self.min) / self.step).max(Vec2::ZERO).min(self.cells())
    }

    fn sample(&self, point: Vec2) -> (f32, Cover) {
        self.samples[point.y as usize * self.counts[0] + point.x as usize]
    }
}
