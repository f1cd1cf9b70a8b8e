//! The buttons of a builder or a factory, and its queue.

use egui::{ProgressBar, Ui};

use crate::view::app::World;
use crate::view::orders::Order;

/// The points that the panels on both sides take, and those that a button needs.
const SIDES: f32 = 620.0;
const BUTTON: f32 = 130.0;
const MOST_BUTTONS: usize = 30;

pub(super) fn show(ui: &mut Ui, world: &mut World) {
    let Some(maker) = &world.link.report.inspected else { return };
    let mut order = None;
    if let Some(((name, done), waiting)) = maker.queue.split_first() {
        ui.horizontal(|ui| {
            ui.add(ProgressBar::new(*done).desired_width(220.0).text(name));
            if !waiting.is_empty() {
                ui.label(format!("and {} more", waiting.len()));
            }
            order = ui.button("Cancel").clicked().then_some(Order::Cancel);
        });
    }
    let in_a_row = (((world.size.x - SIDES) / BUTTON) as usize).clamp(2, 6);
    for row in maker.buttons.chunks(in_a_row).take(MOST_BUTTONS / in_a_row) {
        ui.horizontal(|ui| {
            for button in row {
                let face = egui::Button::new(format!("{}\n{}", button.name, button.price));
                let face = face
                    .min_size(egui::vec2(104.0, 40.0))
                    .selected(world.placing.as_ref() == Some(&button.name));
                let response = ui.add_enabled(button.refusal.is_none(), face);
                if response.on_disabled_hover_text(button.refusal.unwrap_or_default()).clicked() {
                    order.clone_from(&button.order);
                    world.placing = order.is_none().then(|| button.name.clone());
                }
            }
        });
    }
    if let Some(order) = order {
        world.order(order, false);
    }
}
