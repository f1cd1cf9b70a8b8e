//! The overlay of what a game's modules draw.

use egui::Color32;
use glam::Vec3;
use phalanx_core::Simulation;
use phalanx_core::debug::{DebugFigure, DebugShape};

use super::scope::Scope;
use super::sketch::{Course, Sketch};
use crate::page::{counted, grouped};
use crate::view::orders::shown_id;

/// Beyond so many, the oldest shapes go before their time.
const MOST_KEPT: usize = 1 << 17;
/// Of more than these, only those nearest to the middle of the picture are drawn.
const MOST_STROKES: usize = 2000;
const MOST_LABELS: usize = 100;

#[derive(Default)]
pub(super) struct Shapes(Vec<DebugShape>);

impl Shapes {
    pub(super) fn switch(&mut self, is_on: bool, simulation: &mut Simulation) {
        simulation.set_debug_drawing(is_on);
        if !is_on {
            *self = Self::default();
        }
    }

    pub(super) fn collect(&mut self, simulation: &mut Simulation) {
        self.0.append(&mut simulation.take_debug_shapes());
        self.0.retain(|shape| simulation.tick() <= shape.until);
        self.0.drain(..self.0.len().saturating_sub(MOST_KEPT));
    }

    pub(super) fn draw(&self, scope: &Scope<'_>, sketch: &mut Sketch) {
        // With a selection, what other objects draw would be in the way.
        let followed = &scope.query.followed;
        let is_wanted = |id| followed.is_empty() || followed.binary_search(&shown_id(id)).is_ok();
        let placed =
            self.0.iter().filter(|it| it.object.is_none_or(is_wanted)).filter_map(|shape| {
                let at = anchor(&shape.figure)?.truncate();
                let is_seen =
                    shape.object.map_or_else(|| scope.sees_place(at), |id| scope.sees(id));
                is_seen.then(|| (at.distance_squared(scope.query.middle), shape))
            });
        let mut placed: Vec<_> = placed.collect();
        placed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut strokes, mut labels) = (0..MOST_STROKES, 0..MOST_LABELS);
        for (_, shape) in &placed {
            let color = Color32::from_rgb(shape.color[0], shape.color[1], shape.color[2]);
            match &shape.figure {
                DebugFigure::Label(at, text) if labels.next().is_some() => {
                    sketch.labels.push((*at, text.clone(), color));
                }
                &DebugFigure::Line(from, to) if strokes.next().is_some() => {
                    sketch.strokes.push((Course::Straight(vec![from, to]), color));
                }
                &DebugFigure::Circle(center, radius) if strokes.next().is_some() => {
                    let points =
                        Course::circle(center.truncate(), radius).map(|it| it.extend(center.z));
                    sketch.strokes.push((Course::Straight(points.collect()), color));
                }
                _ => {}
            }
        }
        let drawn = MOST_STROKES - strokes.len() + MOST_LABELS - labels.len();
        sketch.legend.push(match placed.len() {
            0 => "Debug drawing: nothing is drawn now".to_owned(),
            all if all > drawn => {
                format!("Debug drawing: the nearest {} of {} shapes", grouped(drawn), grouped(all))
            }
            all => format!("Debug drawing: {}", counted(all, "shape")),
        });
    }
}

fn anchor(figure: &DebugFigure) -> Option<Vec3> {
    match *figure {
        DebugFigure::Line(at, _) | DebugFigure::Circle(at, _) | DebugFigure::Label(at, _) => {
            Some(at)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use phalanx_core::prelude::*;

    use crate::view::debugger::{Debugger, Overlay, Query, Viewer};

    #[test]
    fn shapes_show_for_their_time_and_the_nearest_come_first() {
        let mut simulation =
            Simulation::new(Registry::new().load(&[]), Settings::default()).unwrap();
        let (mut debugger, overlays) = (Debugger::default(), [Overlay::Debug].into());
        debugger.ask(Query { overlays, ..Query::default() }, Viewer::default(), &mut simulation);
        simulation.debug_draw(|pen| {
            (0..150u8).rev().for_each(|x| _ = pen.label(Vec3::X * f32::from(x), x));
            pen.lasting(Ticks(2)).line(Vec3::ZERO, Vec3::Y).circle(Vec3::ZERO, 3.0);
        });
        for (strokes, last_label, legend) in
            [(2, Some("99"), "102 of 152"), (2, None, "2 shapes"), (0, None, "nothing")]
        {
            simulation.step().unwrap();
            debugger.collect(&mut simulation);
            let sketch = debugger.lines(&mut simulation);
            assert_eq!(
                (sketch.strokes.len(), sketch.labels.last().map(|it| &*it.1)),
                (strokes, last_label)
            );
            assert!(sketch.legend[0].contains(legend), "{:?}", sketch.legend);
        }
    }
}
