//! Where a trip ends if there is no way to its goal, and what stands in the way.

use phalanx_core::prelude::*;
use phalanx_nav::{Region, Searcher};

use super::layer::Layer;
use crate::map::{Area, Map};
use crate::model::Spot;

/// The work of looking up a cell's region, and of finding the nearest cell of one.
const CELL_WORK: usize = 8;
const NEAREST_WORK: usize = 2_000;

/// A unit and a goal that is not in its region.
pub(super) struct CutOff<'a> {
    pub(super) map: &'a Map,
    pub(super) layer: &'a Layer,
    pub(super) region: Region,
    pub(super) from: Spot,
    pub(super) to: Spot,
}

impl CutOff<'_> {
    /// The nearest place to the goal, unless that is round on another side of what shuts it in.
    pub(super) fn end(&self, work: &mut usize) -> Spot {
        let Some([ahead, beyond]) = self.last_exit(&[self.from.cell(), self.to.cell()], work)
        else {
            return self.from;
        };
        let mut under = Area::new(beyond.cell(), beyond.cell() + self.layer.width).cells();
        if under.any(|cell| self.map.is_blocked((cell.as_vec2() + 0.5) * self.layer.side)) {
            return ahead;
        }
        *work += NEAREST_WORK;
        let nearest = self.layer.nearest_in(self.region, self.to).unwrap_or(ahead);
        let [own, other] = [ahead, nearest].map(|end| (end.cell() - self.to.cell()).as_vec2());
        let is_other_side = own.dot(other) <= 0.5 * own.length() * other.length();
        if is_other_side && own.length() <= 1.5 * other.length() { ahead } else { nearest }
    }

    /// The first closed cell on the way that `breached` has to the goal. That is the layer in
    /// which the enemies' obstacles are gone.
    pub(super) fn blocked_at(
        &self,
        breached: &Layer,
        searcher: &mut Searcher,
        work: &mut usize,
    ) -> Option<Spot> {
        let to = breached.nearest_open(self.to, |_| true)?;
        let way = searcher.find(&breached.grid, self.from.cell(), to.cell()).unwrap_or_default();
        let exit = self.last_exit(way, work);
        *work += searcher.work();
        exit.map(|[_, beyond]| beyond)
    }

    /// The last cell of a way that is in the unit's region, and the cell after it.
    fn last_exit(&self, way: &[IVec2], work: &mut usize) -> Option<[Spot; 2]> {
        let mut beyond = None;
        for cell in way.array_windows().rev().flat_map(|&[a, b]| line(b, a)) {
            *work += CELL_WORK;
            if self.layer.region(cell) == Some(self.region) {
                return Some([cell, beyond?]);
            }
            beyond = Some(cell);
        }
        None
    }
}

/// The cells under a line, with both ends. Each shares a side with the one before it.
fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = Spot> {
    let offset = to - from;
    let (step, span) = (offset.signum(), offset.abs());
    let next = move |&done: &IVec2| {
        let leaves_across_x = (2 * done.x + 1) * span.y < (2 * done.y + 1) * span.x;
        (done != span).then(|| done + if leaves_across_x { IVec2::X } else { IVec2::Y })
    };
    let steps = std::iter::successors(Some(IVec2::ZERO), next);
    steps.map(move |done| Spot::new(from + done * step))
}
