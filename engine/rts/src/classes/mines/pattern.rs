//! Where the mines of a field go.

use std::f32::consts::{PI, TAU};

use phalanx_core::prelude::*;
use phalanx_core::units::Percent;
use phalanx_core::{Geometry, Random, Solid, math};

use crate::model::GameData;

#[derive(Params)]
pub(super) struct Pattern {
    /// With `SmartBorder`, how far from its centre the rows go. There is always one. Otherwise, how far
    /// beyond its outline the field ends. The default is in `GameData`.
    #[param(via = f32, range = 0.0..=1e9)]
    distance_around_object: Option<f32>,
    /// Whether it lays row after row of touching mines.
    smart_border: bool,
    /// Whether the middle is then left free.
    #[param(default = true)]
    smart_border_skip_interior: bool,
    /// Whether the rows are rings, even round a box.
    always_circular: bool,
    /// Without `SmartBorder`, it lays one row at the end of the field. With No, it strews all of that.
    #[param(default = true)]
    border_only: bool,
    /// How many it then strews on a unit of area. The default is in `GameData`.
    #[param(via = f32, range = 0.0..=1e3)]
    mines_per_square_foot: Option<f32>,
    /// By what share of its radius a mine in a row may be off, along each axis.
    #[param(via = Percent, range = 0.0..=100.0)]
    random_jitter: f32,
}

impl Pattern {
    pub(super) fn install(&mut self, setup: &Setup<'_>) {
        let game = setup.globals::<GameData>();
        self.distance_around_object
            .get_or_insert(game.0.standard_minefield_distance.clamp(0.0, 1e9));
        self.mines_per_square_foot.get_or_insert(game.0.standard_minefield_density.clamp(0.0, 1e3));
    }

    /// Up to `most` places for mines of a radius, in the frame of an object, from the inside out.
    pub(super) fn spots(
        &self,
        own: &Geometry,
        size: f32,
        most: usize,
        random: &mut Random,
    ) -> Vec<Vec2> {
        let (distance, is_box) = (
            self.distance_around_object.unwrap_or(0.0),
            own.solid == Solid::Box && !self.always_circular,
        );
        let outline = if is_box {
            Vec2::new(own.major_radius, own.minor_radius)
        } else {
            Vec2::splat(own.circle_radius())
        };
        if !self.smart_border && !self.border_only {
            let half = outline + distance;
            let area = half.x * half.y * if is_box { 4.0 } else { PI };
            let count =
                ((area * self.mines_per_square_foot.unwrap_or(0.0)).ceil() as usize).min(most);
            let draws =
                (0..100 * count).map(|_| Vec2::from([(); 2].map(|()| random.between(-1.0, 1.0))));
            let inside = draws.filter(|it| is_box || it.length() <= 1.0).map(|it| it * half);
            return inside.filter(|&it| !own.covers(it, 0.0)).take(count).collect();
        }
        let (middle, first) = match () {
            () if !self.smart_border => (None, outline + distance),
            () if self.smart_border_skip_interior => (None, outline + size),
            () => (Some(Vec2::ZERO), Vec2::splat(2.0 * size)),
        };
        let rows = std::iter::successors(Some(first), |&half| {
            Some(half + 2.0 * size)
                .filter(|next| self.smart_border && next.max_element() <= distance)
        });
        let all =
            middle.into_iter().chain(rows.flat_map(|half| row(half, size, is_box))).take(most);
        let jitter = self.random_jitter * size;
        all.map(|spot| spot + Vec2::from([(); 2].map(|()| random.between(-jitter, jitter))))
            .collect()
    }
}

/// Touching mines along a rectangle or a circle.
fn row(half: Vec2, size: f32, is_box: bool) -> impl Iterator<Item = Vec2> {
    let length = if is_box { 4.0 * half.element_sum() } else { TAU * half.x };
    let count = (length / (2.0 * size)).ceil();
    (0..count as u32).map(move |nth| {
        let share = nth as f32 / count;
        if !is_box {
            return math::direction(TAU * share) * half.x;
        }
        // The second half of the way mirrors the first.
        let (along, side) = ((share % 0.5) * length, if share < 0.5 { 1.0 } else { -1.0 });
        (half - Vec2::new(along.min(2.0 * half.x), (along - 2.0 * half.x).max(0.0))) * side
    })
}
