//! The switches of the overlays, and what their colours mean.

use clap::ValueEnum;
use egui::{Grid, Ui};

use crate::view::app::World;
use crate::view::debugger::Overlay;

const LEGEND_WIDTH: f32 = 460.0;

pub(super) fn show(ui: &mut Ui, world: &mut World) {
    Grid::new("overlays").show(ui, |ui| {
        for pair in Overlay::value_variants().chunks(2) {
            for &overlay in pair {
                let mut is_on = world.overlays.contains(&overlay);
                ui.checkbox(&mut is_on, overlay.title());
                _ = if is_on {
                    world.overlays.insert(overlay)
                } else {
                    world.overlays.remove(&overlay)
                };
            }
            ui.end_row();
        }
    });
}

pub(super) fn show_legend(ui: &mut Ui, world: &World) {
    ui.set_max_width(LEGEND_WIDTH);
    for line in world.paintings.iter().flat_map(|painting| painting.legend()) {
        ui.add(egui::Label::new(egui::RichText::new(line).size(11.5)).wrap());
    }
}
