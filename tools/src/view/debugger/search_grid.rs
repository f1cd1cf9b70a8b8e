//! The overlay of the grid that searches for nearby objects go through.

use egui::Color32;
use glam::Vec2;

use super::scope::Scope;
use super::sketch::{Course, Sketch, Squares, ramp};

/// With more cells than this along a side, their borders would hide the picture.
const MOST_LINES: usize = 100;
/// A cell is red from so many objects on, which is twice what one vector instruction tests.
const CROWDED: usize = 16;

pub(super) fn draw(scope: &Scope<'_>, sketch: &mut Sketch) {
    let cell = scope.world.search_cell_size();
    if !cell.is_finite() {
        return;
    }
    let squares = Squares::over(scope.query.area, Vec2::ZERO, cell);
    let load = |at| if scope.sees_place(at) { scope.world.search_cell_load(at) } else { 0 };
    let loads: Vec<_> = squares.places().map(load).collect();
    sketch.rasters.push(squares.paint(loads.iter().map(|&load| match load {
        0 => Color32::TRANSPARENT,
        _ => ramp((load - 1) as f32 / (CROWDED - 1) as f32),
    })));
    if squares.counts.iter().all(|&count| count <= MOST_LINES) {
        for (axis, across) in [Vec2::X, Vec2::Y].into_iter().enumerate() {
            for line in 0..=squares.counts[axis] {
                let from = squares.low + across * squares.size * line as f32;
                let to = from + (Vec2::ONE - across) * squares.extent();
                sketch
                    .strokes
                    .push((Course::OnGround(vec![from, to]), Color32::from_black_alpha(60)));
            }
        }
    }
    sketch.legend.push(format!(
        "Search grid: cells of {:.0} by {:.0}, blue with 1 object and red from {CROWDED}. The fullest here has {}{}",
        cell.x,
        cell.y,
        loads.iter().max().unwrap_or(&0),
        squares.caveat(),
    ));
}
