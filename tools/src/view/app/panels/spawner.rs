//! Adds objects of any template where the camera looks.

use egui::{ComboBox, ScrollArea, TextEdit, Ui};

use super::{team_name, teams};
use crate::page::grouped;
use crate::view::app::World;
use crate::view::driver::Request;
use crate::view::orders::SpawnRequest;

const COUNTS: [u32; 3] = [1, 100, 1000];

#[derive(Default)]
pub(super) struct Spawner {
    search: String,
    template: Option<String>,
    team: Option<u8>,
}

impl Spawner {
    pub(super) fn show(&mut self, ui: &mut Ui, world: &World) {
        let snapshot = world.snapshot();
        let team = self.team.get_or_insert(u8::from(snapshot.teams.len() > 1));
        ui.horizontal(|ui| {
            ui.add(TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(150.0));
            ComboBox::from_id_salt("owner").selected_text(team_name(snapshot, *team)).show_ui(
                ui,
                |ui| {
                    for each in teams(snapshot) {
                        ui.selectable_value(team, each, team_name(snapshot, each));
                    }
                },
            );
        });

        let search = self.search.to_lowercase();
        let names = snapshot.legend.templates.iter().map(|template| &template.name);
        let names: Vec<_> = names.filter(|name| name.to_lowercase().contains(&search)).collect();
        let list = ScrollArea::vertical()
            .id_salt("templates")
            .max_height(120.0)
            .min_scrolled_height(120.0)
            .auto_shrink(false);
        list.show_rows(ui, ui.spacing().interact_size.y, names.len(), |ui, rows| {
            for &name in &names[rows] {
                ui.selectable_value(&mut self.template, Some(name.clone()), name);
            }
        });

        ui.horizontal(|ui| {
            for count in COUNTS {
                let button = egui::Button::new(format!("Spawn {}", grouped(count)));
                let is_clicked = ui.add_enabled(self.template.is_some(), button).clicked();
                if let Some(template) = self.template.clone().filter(|_| is_clicked) {
                    let at = world.orbit.target;
                    world.link.send(Request::Spawn(SpawnRequest {
                        template,
                        team: *team,
                        count,
                        at,
                    }));
                }
            }
        });
    }
}
