//! Where objects are between two snapshots.

use glam::{Mat3, Quat, Vec2, Vec3};

use crate::column::{Heading, Id, Marks, Position, Rotation, Scale};
use crate::{Batch, Snapshot};

/// Objects in higher slots jump when their rows move. The limit keeps a made-up id from taking
/// gigabytes.
const MOST_SLOTS: usize = 1 << 26;

/// The three rows of a matrix that takes a model to the world. The last column is its position.
pub type Matrix = [[f32; 4]; 3];

/// Finds each object of a batch in an earlier snapshot, although rows move between the two.
///
/// ```
/// use phalanx_snapshot::column::{Id, Position};
/// use phalanx_snapshot::{Batch, Interpolator, Snapshot};
///
/// let at = |x| Position([x, 0.0, 0.0]);
/// let mut earlier = Snapshot::default();
/// earlier.batches.push(Batch::new(0, &[Id(1), Id(2)]).with(&[at(0.0), at(10.0)]));
/// let now = Batch::new(0, &[Id(2), Id(3)]).with(&[at(20.0), at(5.0)]);
///
/// let mut xs = Vec::new();
/// Interpolator::default().matrices(Some(&earlier), &now, 0.5, |_, it| xs.push(it[0][3]));
/// assert_eq!(xs, [15.0, 5.0]);
/// ```
#[derive(Default)]
pub struct Interpolator {
    /// The earlier row of each slot. Entries go stale, so the id that one leads to is checked.
    rows: Vec<u32>,
}

impl Interpolator {
    /// Gives `each` the rows of a batch in turn, with the earlier batch's row of the same object.
    /// One that was hidden, or not in that batch, has none.
    #[inline]
    pub fn pair(
        &mut self,
        earlier: &Batch,
        now: &Batch,
        mut each: impl FnMut(usize, Option<usize>),
    ) {
        let (ids, marks, mut is_indexed) = (earlier.ids(), earlier.marks(), false);
        for (row, id) in now.ids().iter().enumerate() {
            let mut found = row;
            if ids.get(row) != Some(id) {
                if !std::mem::replace(&mut is_indexed, true) {
                    self.index(ids);
                }
                found = self.rows.get(id.slot()).map_or(row, |&it| it as usize);
            }
            each(
                row,
                Some(found).filter(|&it| ids.get(it) == Some(id) && !marks[it].has(Marks::HIDDEN)),
            );
        }
    }

    /// Gives `each` the rows of a batch in turn, with their matrices at a share of the way from an
    /// earlier snapshot, from 0 to 1. That of a hidden object is all zeros, so it draws nothing.
    #[inline]
    pub fn matrices(
        &mut self,
        earlier: Option<&Snapshot>,
        now: &Batch,
        share: f32,
        mut each: impl FnMut(usize, Matrix),
    ) {
        let mut batches = earlier.into_iter().flat_map(|it| &it.batches);
        let earlier = batches.find(|it| it.template() == now.template()).unwrap_or(now);
        let ([from, to], marks) = ([earlier, now].map(Poses::of), now.marks());
        self.pair(earlier, now, |row, before| {
            let start = before.map_or((&to, row), |before| (&from, before));
            let is_hidden = marks[row].has(Marks::HIDDEN);
            each(row, if is_hidden { Matrix::default() } else { to.matrix(row, start, share) });
        });
    }

    #[inline(never)]
    fn index(&mut self, ids: &[Id]) {
        for (row, id) in (0..).zip(ids).filter(|(_, id)| id.slot() < MOST_SLOTS) {
            if id.slot() >= self.rows.len() {
                self.rows.resize(id.slot() + 1, 0);
            }
            self.rows[id.slot()] = row;
        }
    }
}

struct Poses<'a> {
    positions: &'a [Position],
    headings: &'a [Heading],
    tilts: Option<(&'a [Rotation], &'a [Scale])>,
}

impl<'a> Poses<'a> {
    fn of(batch: &'a Batch) -> Self {
        let tilts = batch.column().zip(batch.column());
        Self { positions: batch.positions(), headings: batch.headings(), tilts }
    }

    #[inline(always)]
    fn matrix(&self, row: usize, (start, before): (&Self, usize), share: f32) -> Matrix {
        let at = Vec3::from(start.positions[before].0).lerp(self.positions[row].0.into(), share);
        if let (Some((turned, sized)), Some((turns, sizes))) = (start.tilts, self.tilts) {
            let turn =
                Quat::from_array(turned[before].0).lerp(Quat::from_array(turns[row].0), share);
            let size = sized[before].0 + (sizes[row].0 - sized[before].0) * share;
            let axes = Mat3::from_quat(turn) * size;
            return std::array::from_fn(|axis| axes.row(axis).extend(at[axis]).into());
        }
        let (faced, mut faces) = (start.headings[before].0, Vec2::from(self.headings[row].0));
        if faces.to_array() != faced {
            faces = Vec2::from(faced).lerp(faces, share).normalize_or(faces);
        }
        [[faces.x, -faces.y, 0.0, at.x], [faces.y, faces.x, 0.0, at.y], [0.0, 0.0, 1.0, at.z]]
    }
}
