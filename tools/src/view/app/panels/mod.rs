//! The panels over the picture.

mod commands;
mod inspector;
mod overlays;
mod scores;
mod spawner;
mod timing;
mod transport;

use egui::{Align2, CollapsingHeader, Color32, Context, RichText, ScrollArea, Ui};
use phalanx_render_vk::Stats;
use phalanx_render_vk::stage::team_color;
use phalanx_snapshot::Snapshot;
use phalanx_snapshot::column::Team;

use self::inspector::Inspector;
use self::spawner::Spawner;
use self::timing::Timing;
use super::World;
use crate::view::buttons::Buttons;

const MARGIN: f32 = 8.0;
const WIDTH: f32 = 310.0;
const KEYS: [(&str, &str); 13] = [
    ("Click, drag", "Select; Shift adds"),
    ("Right click", "Order; Shift queues"),
    ("Ctrl, Alt + right click", "Attack-move, guard"),
    ("Letters, F5 to F12", "The buttons that show them"),
    ("1 to 9", "Group; Ctrl sets it"),
    ("WASD, middle drag", "Pan"),
    ("Q, E, right drag", "Rotate"),
    ("Wheel, Home", "Zoom, first view"),
    ("Space, full stop", "Pause, step"),
    ("Comma, Backspace", "Back a tick, 5 seconds"),
    ("+, -", "Speed"),
    ("H, F1", "Health bars, panels"),
    ("Ctrl + Q", "Quit"),
];

#[derive(Default)]
pub(super) struct Panels {
    timing: Timing,
    spawner: Spawner,
    inspector: Inspector,
    has_means: bool,
    /// The verdict whose scores the user has closed.
    closed: Option<String>,
}

pub(super) fn set_style(context: &Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.visuals.window_fill = Color32::from_rgba_unmultiplied(18, 21, 26, 232);
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(200);
        style.visuals.popup_shadow = egui::Shadow::NONE;
        style.interaction.selectable_labels = false;
    });
}

impl Panels {
    pub(super) fn note_frame(&mut self, seconds: f32, stats: &Stats) {
        self.timing.note_frame(seconds, stats);
    }

    pub(super) fn show(&mut self, context: &Context, world: &mut World) {
        floating("transport", Align2::LEFT_TOP, context, |ui| {
            transport::show(ui, world, &mut self.has_means);
            if world.link.is_live() {
                commands::of_player(ui, world);
            }
            overlays::show_legend(ui, world);
            transport::show_news(ui, world);
        });
        floating("tools", Align2::RIGHT_TOP, context, |ui| self.tools(ui, world));
        let Buttons { making, orders, .. } = &world.link.report.buttons;
        if world.commands() && !(making.is_empty() && orders.is_empty()) {
            floating("commands", Align2::CENTER_BOTTOM, context, |ui| {
                commands::of_selection(ui, world)
            });
        }
        if let Some(verdict) =
            world.link.report.verdict.as_ref().filter(|&it| Some(it) != self.closed.as_ref())
        {
            floating("scores", Align2::CENTER_CENTER, context, |ui| {
                self.closed = scores::show(ui, verdict, world).then(|| verdict.clone());
            });
        }
        if let Some(problem) = world.link.problem.clone() {
            floating("problem", Align2::CENTER_CENTER, context, |ui| {
                ui.add(
                    egui::Label::new(RichText::new(problem).monospace().color(Color32::LIGHT_RED))
                        .extend(),
                );
                if ui.button("Close").clicked() {
                    world.link.problem = None;
                }
            });
        }
    }

    fn tools(&mut self, ui: &mut Ui, world: &mut World) {
        let height = (world.size.y - 4.0 * MARGIN).max(MARGIN);
        ui.set_width(WIDTH);
        ui.set_max_height(height);
        ScrollArea::vertical().max_height(height).show(ui, |ui| {
            ui.set_width(WIDTH);
            let section = |title| CollapsingHeader::new(RichText::new(title).strong());
            section("Time")
                .default_open(true)
                .show_unindented(ui, |ui| self.timing.show(ui, world));
            if world.link.is_live() && !world.link.has_peers {
                section("Spawn").show_unindented(ui, |ui| self.spawner.show(ui, world));
            }
            if world.link.content.is_some() {
                section("Overlays")
                    .default_open(true)
                    .show_unindented(ui, |ui| overlays::show(ui, world));
            }
            section("Controls").show_unindented(ui, |ui| {
                egui::Grid::new("keys").show(ui, |ui| {
                    for (keys, effect) in KEYS {
                        ui.weak(keys);
                        ui.label(effect);
                        ui.end_row();
                    }
                });
            });
            // It comes last, since its length changes.
            section("Selection")
                .default_open(true)
                .show_unindented(ui, |ui| self.inspector.show(ui, world));
        });
    }
}

/// A panel that keeps to an edge or a corner.
pub(super) fn floating(id: &str, place: Align2, context: &Context, contents: impl FnOnce(&mut Ui)) {
    egui::Area::new(egui::Id::new(id))
        .anchor(place, place.to_sign() * -MARGIN)
        .fade_in(false)
        .show(context, |ui| {
            egui::Frame::popup(ui.style()).show(ui, contents);
        });
}

/// A team's name, in a light shade of its colour.
fn team_name(snapshot: &Snapshot, team: u8) -> RichText {
    let name = snapshot.teams.get(usize::from(team)).map_or("", |team| &team.name);
    let [red, green, blue, _] = team_color(snapshot, Team(team)).0;
    let color = Color32::from_rgb(red, green, blue).lerp_to_gamma(Color32::WHITE, 0.3);
    RichText::new(if team == 0 { "neutral" } else { name }).color(color)
}

/// The numbers of the neutral team and the players.
fn teams(snapshot: &Snapshot) -> impl Iterator<Item = u8> + use<> {
    (0..=u8::MAX).take(snapshot.teams.len())
}
