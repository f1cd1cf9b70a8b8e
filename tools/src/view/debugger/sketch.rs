//! An overlay as plain data, which the drawing thread paints over each frame.

use std::f32::consts::TAU;

use egui::{Color32, ColorImage};
use glam::{Vec2, Vec3};

/// The most squares along one side of a raster.
const MOST_SQUARES: f32 = 384.0;
const CIRCLE_POINTS: u16 = 48;

#[derive(Default)]
pub(in crate::view) struct Sketch {
    pub(in crate::view) rasters: Vec<Raster>,
    pub(in crate::view) strokes: Vec<(Course, Color32)>,
    pub(in crate::view) labels: Vec<(Vec3, String, Color32)>,
    /// What the colours mean.
    pub(in crate::view) legend: Vec<String>,
}

/// The points that a stroke goes through.
pub(in crate::view) enum Course {
    /// It follows the ground between them.
    OnGround(Vec<Vec2>),
    Straight(Vec<Vec3>),
}

impl Course {
    pub(super) fn circle(center: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
        let angle = |point| TAU * f32::from(point) / f32::from(CIRCLE_POINTS);
        (0..=CIRCLE_POINTS).map(move |point| center + radius * Vec2::from_angle(angle(point)))
    }
}

/// Coloured squares on the ground.
pub(in crate::view) struct Raster {
    pub(in crate::view) squares: Squares,
    /// Its first row has the lowest y.
    pub(in crate::view) image: ColorImage,
}

/// The part of a grid that is in the picture.
#[derive(Clone, Copy)]
pub(in crate::view) struct Squares {
    pub(in crate::view) low: Vec2,
    pub(super) size: Vec2,
    pub(super) counts: [usize; 2],
    /// How many of the grid's cells along each side one square stands for. It shows the first.
    pub(super) stride: f32,
}

impl Squares {
    /// Covers an area with the cells of a grid, or with every few of them if they are too many.
    pub(super) fn over([low, high]: [Vec2; 2], origin: Vec2, cell: Vec2) -> Self {
        let stride = (((high - low) / cell).max_element() / MOST_SQUARES).ceil().max(1.0);
        let size = cell * stride;
        let low = origin + ((low - origin) / size).floor().max(Vec2::ZERO) * size;
        let counts = ((high - low) / size).ceil().to_array();
        let counts = counts.map(|count| (count as usize).clamp(1, MOST_SQUARES as usize + 1));
        Self { low, size, counts, stride }
    }

    pub(in crate::view) fn extent(self) -> Vec2 {
        self.size * Vec2::from(self.counts.map(|count| count as f32))
    }

    /// The middle of the cell that each square shows, row by row.
    pub(super) fn places(self) -> impl Iterator<Item = Vec2> {
        let place =
            move |x, y| self.low + (Vec2::new(x as f32, y as f32) + 0.5 / self.stride) * self.size;
        (0..self.counts[1]).flat_map(move |y| (0..self.counts[0]).map(move |x| place(x, y)))
    }

    pub(super) fn paint(self, colors: impl Iterator<Item = Color32>) -> Raster {
        Raster { squares: self, image: ColorImage::new(self.counts, colors.collect()) }
    }

    /// What a legend adds if cells are left out.
    pub(super) fn caveat(self) -> String {
        match self.stride > 1.0 {
            true => format!(". From this far, one cell in {} is shown", self.stride * self.stride),
            false => String::new(),
        }
    }
}

/// From blue at 0, by green and yellow, to red at 1.
pub(super) fn ramp(share: f32) -> Color32 {
    let share = share.clamp(0.0, 1.0);
    tint(0.64 * (1.0 - share), 0.35 + 0.25 * share)
}

/// A strong colour, by its hue and opacity from 0 to 1.
pub(super) fn tint(hue: f32, opacity: f32) -> Color32 {
    Color32::from(egui::ecolor::HsvaGamma { h: hue, s: 0.9, v: 1.0, a: 1.0 })
        .gamma_multiply(opacity)
}
