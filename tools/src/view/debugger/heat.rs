//! The overlay of where on the map a tick's time goes.

use egui::Color32;
use glam::Vec2;
use phalanx_core::Simulation;

use super::scope::Scope;
use super::sketch::{Sketch, Squares, ramp};

/// The weight of each new tick in the running mean.
const WEIGHT: f32 = 0.1;
/// Red is this many times as long as blue.
const RANGE: f32 = 100.0;
/// A thread that the system interrupts makes one square very slow, which must not set the scale.
const RED_QUANTILE: f32 = 0.98;

#[derive(Default)]
pub(super) struct Heat {
    is_on: bool,
    side: f32,
    counts: [usize; 2],
    /// The microseconds of each square in a recent tick.
    means: Vec<f32>,
    ticks: u32,
}

impl Heat {
    pub(super) fn switch(&mut self, is_on: bool, simulation: &mut Simulation) {
        simulation.swap_time_map(is_on);
        if std::mem::replace(&mut self.is_on, is_on) != is_on {
            self.forget();
        }
    }

    pub(super) fn forget(&mut self) {
        *self = Self { is_on: self.is_on, ..Self::default() };
    }

    pub(super) fn collect(&mut self, simulation: &mut Simulation) {
        let Some(map) = simulation.swap_time_map(self.is_on) else { return };
        (self.side, self.counts, self.ticks) =
            (map.side(), map.counts(), self.ticks.saturating_add(1));
        self.means.resize(map.times().len(), 0.0);
        let weight = WEIGHT.max(1.0 / self.ticks as f32);
        for (mean, time) in self.means.iter_mut().zip(map.times()) {
            *mean += weight * (time.as_secs_f32() * 1e6 - *mean);
            // Otherwise a square that all have left would count for ever.
            *mean = if *mean < 1e-3 { 0.0 } else { *mean };
        }
    }

    pub(super) fn draw(&self, scope: &Scope<'_>, sketch: &mut Sketch) {
        let mut busy: Vec<_> = self.means.iter().copied().filter(|&mean| mean > 0.0).collect();
        busy.sort_unstable_by(f32::total_cmp);
        let Some(&red) = busy.get((busy.len() as f32 * RED_QUANTILE) as usize) else {
            return sketch
                .legend
                .push("Heat map: no module has run since it was switched on".to_owned());
        };
        let squares = Squares {
            low: Vec2::ZERO,
            size: Vec2::splat(self.side),
            counts: self.counts,
            stride: 1.0,
        };
        sketch.rasters.push(squares.paint(squares.places().zip(&self.means).map(|(at, &mean)| {
            match mean * RANGE >= red && scope.sees_place(at) {
                true => ramp(1.0 + (mean / red).log(RANGE)),
                false => Color32::TRANSPARENT,
            }
        })));
        sketch.legend.push(format!(
            "Heat map: blue is {:.2} µs a tick, green {:.1} and red {red:.0} or more. All squares take {:.2} ms",
            red / RANGE,
            red / RANGE.sqrt(),
            busy.iter().sum::<f32>() / 1000.0,
        ));
    }
}
