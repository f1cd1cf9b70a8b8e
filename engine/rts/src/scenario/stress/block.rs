//! Draws up units of any size and range for a battle.

use phalanx_core::Content;
use phalanx_core::prelude::*;

use super::roster::played_by;
use crate::model::firing_distance;
use crate::scenario::file::Placement;

/// The distance between neighbours, in radii.
const SPACING: f32 = 2.6;

/// What decides where a unit stands.
#[derive(Clone, Copy)]
pub(super) struct Figure<'a> {
    pub(super) template: &'a Template,
    pub(super) pitch: f32,
    /// A distance that it can fire from, or 0.
    pub(super) range: f32,
}

impl<'a> Figure<'a> {
    pub(super) fn of(template: &'a Template, content: &Content) -> Self {
        let body = played_by(template, content);
        let pitch = SPACING * body.radius().max(content.scale().cell / 4.0);
        Self { template, pitch, range: firing_distance(body, body).unwrap_or(0.0) }
    }
}

/// Lines of units, one behind the other, with those of the shortest range in front.
pub(super) struct Block<'a> {
    /// Each with its count and its depth.
    lines: Vec<(Figure<'a>, u32, f32)>,
    width: f32,
}

impl<'a> Block<'a> {
    pub(super) fn new(units: impl Iterator<Item = (Figure<'a>, u32)>, width: f32) -> Self {
        let depth = |it: Figure<'_>, count: u32| {
            count.div_ceil(((width / it.pitch) as u32).max(1)) as f32 * it.pitch
        };
        let mut lines: Vec<_> =
            units.filter(|it| it.1 > 0).map(|(it, count)| (it, count, depth(it, count))).collect();
        lines.sort_by(|a, b| a.0.range.total_cmp(&b.0.range));
        Self { lines, width }
    }

    pub(super) fn depth(&self) -> f32 {
        self.lines.iter().map(|line| line.2).sum()
    }

    /// Its lines, with the middle of the first one's edge at `front`. It faces along +x or -x.
    pub(super) fn placements(&self, front: Vec2, forward: Vec2) -> impl Iterator<Item = Placement> {
        self.lines.iter().scan(
            0.0,
            move |behind, &(Figure { template, pitch, .. }, count, depth)| {
                *behind += depth;
                Some(Placement {
                    template: template.name().to_owned(),
                    at: (front - forward * (*behind - depth / 2.0)).into(),
                    facing: if forward == Vec2::X { 0.0 } else { 180.0 },
                    count,
                    area: (depth, self.width.min(count as f32 * pitch)),
                    ..Placement::default()
                })
            },
        )
    }
}

/// Plots of one size, row by row, on a map that is about square.
pub(super) struct Plots {
    columns: u32,
    plot: Vec2,
    margin: f32,
    pub(super) map: Vec2,
}

impl Plots {
    pub(super) fn new(count: u32, plot: Vec2, margin: f32) -> Self {
        let columns = ((count as f32 * plot.y / plot.x).sqrt().ceil() as u32).max(1);
        let map = Vec2::new(columns as f32, count.div_ceil(columns) as f32) * plot + 2.0 * margin;
        Self { columns, plot, margin, map }
    }

    pub(super) fn column(&self, plot: u32) -> u32 {
        plot % self.columns
    }

    pub(super) fn middle(&self, plot: u32) -> Vec2 {
        (Vec2::new(self.column(plot) as f32, (plot / self.columns) as f32) + 0.5) * self.plot
            + self.margin
    }
}
