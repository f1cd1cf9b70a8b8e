//! Pause, step, speed and seeking, whose eyes to see with, and each player's means.

use egui::{Color32, ComboBox, RichText, Slider, Ui};

use super::{team_name, teams};
use crate::page::grouped;
use crate::view::app::World;

const MOST_PLAYERS_SHOWN: usize = 8;

/// `has_means` is whether any player has ever had resources or power.
pub(super) fn show(ui: &mut Ui, world: &mut World, has_means: &mut bool) {
    let (snapshot, link) = (world.link.snapshot().clone(), &mut world.link);
    ui.horizontal(|ui| {
        let label = if link.is_paused() { "Play" } else { "Pause" };
        if ui.add_sized([48.0, 18.0], egui::Button::new(label)).clicked() {
            link.pause(!link.is_paused());
        }
        if ui.button("Step").clicked() {
            link.step();
        }
        let slower = ui.button("−").clicked();
        ui.add_sized([38.0, 18.0], egui::Label::new(format!("{}×", link.speed())));
        if let steps @ (-1 | 1) = isize::from(ui.button("+").clicked()) - isize::from(slower) {
            link.shift_speed(steps);
        }
        ui.separator();
        ui.monospace(format!("tick {:<7}", grouped(snapshot.tick)));
        if !link.has_peers {
            let name =
                |seat: Option<u8>| seat.map_or("everyone".into(), |it| team_name(&snapshot, it));
            ui.separator();
            ui.weak("See as");
            ComboBox::from_id_salt("seat").selected_text(name(link.seat())).show_ui(ui, |ui| {
                for seat in teams(&snapshot).map(|team| (team != 0).then_some(team)) {
                    if ui.selectable_label(seat == link.seat(), name(seat)).clicked() {
                        link.sit(seat);
                    }
                }
            });
        }
    });

    if let Some([first, last]) = link.report.span {
        // A live match has run on since the report.
        let (mut tick, last) = (link.tick(), last.max(snapshot.tick));
        ui.spacing_mut().slider_width = 400.0;
        let slider = ui.add(
            Slider::new(&mut tick, first..=last)
                .clamping(egui::SliderClamping::Edits)
                .smart_aim(false)
                .show_value(false),
        );
        if slider.changed() {
            link.seek(tick);
        }
    }

    let players =
        link.report.players.iter().filter(|it| link.seat().is_none_or(|seat| seat == it.team));
    // A player keeps its row while it has nothing, or the buttons below would move.
    *has_means |= players.clone().any(|it| !it.wealth.is_empty() || it.power != [0, 0]);
    for player in players.filter(|_| *has_means).take(MOST_PLAYERS_SHOWN) {
        ui.horizontal(|ui| {
            let [supply, demand] = player.power;
            let power = RichText::new(format!("power {demand} of {supply}"));
            ui.label(team_name(&snapshot, player.team));
            ui.label(&player.wealth);
            if player.power != [0, 0] {
                ui.label(if demand > supply { power.color(Color32::LIGHT_RED) } else { power });
            }
        });
    }
}

/// What comes and goes. It belongs at the end of its panel, where it moves nothing.
pub(super) fn show_news(ui: &mut Ui, World { link, .. }: &World) {
    if let Some(tick) = link.report.winding_to.filter(|&tick| tick != link.snapshot().tick) {
        ui.weak(format!("Winding to tick {}", grouped(tick)));
    }
    if let Some(verdict) = &link.report.verdict {
        ui.strong(verdict);
    }
    if let Some(notice) = link.notice() {
        ui.colored_label(Color32::KHAKI, notice);
    }
}
