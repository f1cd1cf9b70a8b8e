//! Pulls a path taut, so that it turns at the corners of obstacles and not at portals.

use glam::IVec2;

use super::LINE_WORK;
use crate::cells::{TILE, rectangle};
use crate::cost::{Cost, distance};
use crate::grid::Grid;

/// How many times over one turn may be replaced by two.
const DEPTH: u32 = 3;
/// How many cells from where a line meets an obstacle the corners of that are looked for.
const REACH: i32 = 40;

/// Leaves the result in `path`, and nothing of use in `rough`.
pub(super) fn pull(grid: &Grid, rough: &mut Vec<IVec2>, path: &mut Vec<IVec2>, work: &mut usize) {
    let mut puller = Puller { grid, work };
    puller.skip_what_is_seen_past(rough);
    puller.tighten(rough, path);
}

struct Puller<'a> {
    grid: &'a Grid,
    work: &'a mut usize,
}

impl Puller<'_> {
    #[inline]
    fn closed_on_line(&mut self, from: IVec2, to: IVec2) -> Option<IVec2> {
        *self.work += LINE_WORK + (to - from).abs().min_element() as usize;
        self.grid.cells.closed_on_line(from, to)
    }

    /// From each cell that it keeps, goes on to a far one that is in sight.
    fn skip_what_is_seen_past(&mut self, path: &mut Vec<IVec2>) {
        let (mut kept, mut seen, last) = (0, 0, path.len() - 1);
        while seen < last {
            let (mut stride, mut hidden) = (4, last + 1);
            seen += 1;
            while seen + 1 < hidden {
                let tried =
                    if hidden > last { last.min(seen + stride) } else { seen.midpoint(hidden) };
                match self.closed_on_line(path[kept], path[tried]) {
                    None => (seen, stride) = (tried, 2 * stride),
                    Some(_) => hidden = tried,
                }
            }
            kept += 1;
            path[kept] = path[seen];
        }
        path.truncate(kept + 1);
    }

    /// Replaces each turn that is not at a corner by the corners within it.
    fn tighten(&mut self, slack: &[IVec2], path: &mut Vec<IVec2>) {
        path.push(slack[0]);
        for &[turn, next] in slack[1..].array_windows() {
            let (count, before) = (path.len(), path[path.len() - 1]);
            let (corner, most) =
                ([before, turn, next], distance(before, turn) + distance(turn, next));
            let is_improved = !self.is_taut(corner)
                && self.wrap(corner, [before, next], DEPTH, path).is_some_and(|cost| cost <= most);
            if !is_improved {
                path.truncate(count);
                path.push(turn);
            }
        }
        path.extend(slack.last());
    }

    /// Whether a path turns round a closed cell that is diagonally off the turn.
    fn is_taut(&self, [before, turn, next]: [IVec2; 3]) -> bool {
        let (back, on) = (before - turn, next - turn);
        let side = back.perp_dot(on).signum();
        let is_within = |off: IVec2| back.perp_dot(off) * side > 0 && off.perp_dot(on) * side > 0;
        let diagonals = [[1, 1], [1, -1], [-1, 1], [-1, -1]].map(IVec2::from);
        diagonals.into_iter().any(|off| is_within(off) && !self.grid.is_open(turn + off))
    }

    /// Adds the corners of a way between two cells that goes round what is closed within a
    /// triangle, and gives its cost. If it finds none, what it has added is of no use.
    fn wrap(
        &mut self,
        triangle: [IVec2; 3],
        [from, to]: [IVec2; 2],
        depth: u32,
        path: &mut Vec<IVec2>,
    ) -> Option<Cost> {
        let Some(closed) = self.closed_on_line(from, to) else { return Some(distance(from, to)) };
        let depth = depth.checked_sub(1)?;
        let corner = self.outermost_corner(triangle, [from, to], closed)?;
        let first = self.wrap(triangle, [from, corner], depth, path)?;
        path.push(corner);
        Some(first + self.wrap(triangle, [corner, to], depth, path)?)
    }

    /// Of the corners near a closed cell and within a triangle, the farthest out from a line.
    fn outermost_corner(
        &mut self,
        [before, turn, next]: [IVec2; 3],
        [from, to]: [IVec2; 2],
        closed: IVec2,
    ) -> Option<IVec2> {
        let side = (next - before).perp_dot(turn - before).signum();
        let outwards = |a: IVec2, b: IVec2, cell: IVec2| (b - a).perp_dot(cell - a) * side;
        // A side may pass between a corner's centre and its obstacle.
        let is_inside =
            |a: IVec2, b: IVec2, cell| 2 * outwards(a, b, cell) < (b - a).abs().element_sum();
        let low = before.min(turn).min(next).max(closed - REACH);
        let high = before.max(turn).max(next).min(closed + REACH);
        let (mut most, mut outermost) = (0, None);
        for origin in rectangle(low / TILE, high / TILE).map(|tile| tile * TILE) {
            let corners = self.grid.tile_graph(origin).corners();
            *self.work += corners.len();
            for cell in corners.iter().map(|corner| origin + corner.cell()) {
                let out = outwards(from, to, cell);
                if out > most && is_inside(before, turn, cell) && is_inside(turn, next, cell) {
                    (most, outermost) = (out, Some(cell));
                }
            }
        }
        outermost
    }
}
