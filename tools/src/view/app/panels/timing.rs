//! Graphs of tick and frame times, and the time of each module class.

use std::collections::VecDeque;

use egui::{Align2, Color32, FontId, Rect, Sense, Ui, pos2, vec2};
use phalanx_render_vk::Stats;

use crate::measure::milliseconds;
use crate::page::counted;
use crate::view::app::World;
use crate::view::app::link::HISTORY;

const TICK: Color32 = Color32::from_rgb(70, 130, 190);
const FRAME: Color32 = Color32::from_rgb(90, 160, 100);
const MOST_CLASSES: usize = 6;

#[derive(Default)]
pub(super) struct Timing {
    frame_times: VecDeque<f32>,
    draw_calls: u32,
    gpu_ms: f64,
}

impl Timing {
    pub(super) fn note_frame(&mut self, seconds: f32, stats: &Stats) {
        if self.frame_times.len() == HISTORY {
            self.frame_times.pop_front();
        }
        self.frame_times.push_back(seconds * 1000.0);
        (self.draw_calls, self.gpu_ms) = (stats.draw_calls, milliseconds(stats.gpu_time));
    }

    pub(super) fn show(&self, ui: &mut Ui, world: &World) {
        let link = &world.link;
        if link.content.is_some() {
            graph(ui, "tick", &link.tick_times, TICK);
        }
        graph(ui, "frame", &self.frame_times, FRAME);
        let objects: usize = world.snapshot().batches.iter().map(|batch| batch.len()).sum();
        let calls = counted(self.draw_calls, "draw call");
        let counts = format!("{}, {calls}, GPU {:.1} ms", counted(objects, "object"), self.gpu_ms);
        ui.add(egui::Label::new(counts).truncate());
        ui.weak(match link.dropped_cues {
            0 => "No cue came too late to show".to_owned(),
            cues => format!("{} came too late to show", counted(cues, "cue")),
        });
        let slowest = link.report.classes.first().map_or(1.0, |&(_, ms)| ms.max(1e-6));
        // The rows are there even while they are empty, so that what is below keeps its place.
        for row in (0..MOST_CLASSES).filter(|_| link.content.is_some()) {
            let (rect, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
            let Some((class, ms)) = link.report.classes.get(row) else { continue };
            let (painter, font) = (ui.painter_at(rect), FontId::proportional(11.0));
            let bar = Rect::from_min_size(rect.min, rect.size() * vec2(ms / slowest, 1.0));
            painter.rect_filled(bar, 2.0, TICK.gamma_multiply(0.55));
            painter.text(
                rect.left_center() + vec2(3.0, 0.0),
                Align2::LEFT_CENTER,
                class,
                font.clone(),
                Color32::WHITE,
            );
            painter.text(
                rect.right_center(),
                Align2::RIGHT_CENTER,
                format!("{ms:.3} ms "),
                font,
                Color32::WHITE,
            );
        }
    }
}

fn graph(ui: &mut Ui, name: &str, times: &VecDeque<f32>, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 46.0), Sense::hover());
    let painter = ui.painter_at(rect);
    let most = times.iter().copied().fold(0.0, f32::max);
    let mean = times.iter().sum::<f32>() / times.len().max(1) as f32;
    let width = rect.width() / HISTORY as f32;
    painter.rect_filled(rect, 2.0, Color32::from_black_alpha(140));
    for (age, time) in times.iter().rev().enumerate() {
        let right = rect.right() - age as f32 * width;
        let top = rect.bottom() - 0.7 * rect.height() * time / most.max(1e-6);
        painter.rect_filled(
            Rect::from_min_max(pos2(right - width, top), pos2(right, rect.bottom())),
            0.0,
            color,
        );
    }
    let text = format!("{name} {mean:.2} ms, at most {most:.2}");
    painter.text(
        rect.min + vec2(3.0, 1.0),
        Align2::LEFT_TOP,
        text,
        FontId::proportional(11.0),
        Color32::WHITE,
    );
}
