//! How a match has ended, and what each player did in it.

use egui::{Grid, Ui};

use super::team_name;
use crate::page::grouped;
use crate::view::app::World;

const HEADINGS: [&str; 8] = [
    "",
    "Units made",
    "lost",
    "destroyed",
    "Buildings made",
    "lost",
    "destroyed",
    "Money gathered",
];

/// Tells whether the user has closed it.
pub(super) fn show(ui: &mut Ui, verdict: &str, world: &World) -> bool {
    ui.heading(verdict);
    Grid::new("scores").spacing([16.0, 4.0]).striped(true).show(ui, |ui| {
        HEADINGS.into_iter().for_each(|it| _ = ui.weak(it));
        ui.end_row();
        for player in &world.link.report.players {
            let name = team_name(world.snapshot(), player.team);
            ui.label(if player.is_defeated { name.strikethrough() } else { name });
            for tally in [player.score.units, player.score.buildings] {
                [tally.built, tally.lost, tally.destroyed]
                    .into_iter()
                    .for_each(|it| _ = ui.label(grouped(it)));
            }
            ui.label(grouped(player.score.money_gathered));
            ui.end_row();
        }
    });
    ui.button("Close").clicked()
}
