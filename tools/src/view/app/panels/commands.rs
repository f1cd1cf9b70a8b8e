//! The buttons of the selection, with its queue, and those of the player.

use egui::text::LayoutJob;
use egui::{Color32, FontId, ProgressBar, TextFormat, Ui};

use crate::view::app::World;
use crate::view::buttons::{Button, Press};
use crate::view::orders::Order;

/// The points that the panels on both sides take, and those that a button takes.
const SIDES: f32 = 680.0;
const WIDTH: f32 = 172.0;
/// The height of a line on a button.
const LINE: f32 = 15.0;
const MOST_ROWS: usize = 5;

pub(super) fn of_selection(ui: &mut Ui, world: &mut World) {
    let (buttons, mut pressed) = (&world.link.report.buttons, None);
    // An idle factory has the row too. Otherwise the buttons would move between two clicks.
    if buttons.making.iter().any(|it| matches!(it.press, Press::Give(_))) {
        ui.horizontal(|ui| {
            let (text, done) = match buttons.queue.as_ref().map(|it| &it.1[..]) {
                Some([(name, done)]) => (name.clone(), *done),
                Some([(name, done), more @ ..]) => {
                    (format!("{name} and {} more", more.len()), *done)
                }
                _ => ("Nothing is queued".to_owned(), 0.0),
            };
            ui.add(ProgressBar::new(done).desired_width(210.0).text(text));
            let is_clicked =
                ui.add_enabled(buttons.queue.is_some(), egui::Button::new("Cancel")).clicked();
            pressed = buttons.queue.as_ref().filter(|_| is_clicked).map(|it| Button {
                doer: Some(it.0),
                ..Button::new(String::new(), Press::Give(Order::Cancel))
            });
        });
    }
    let in_a_row = (((world.size.x - SIDES) / (WIDTH + 8.0)) as usize).clamp(2, 7);
    for group in [&buttons.making, &buttons.orders] {
        pressed = grid(ui, group, in_a_row, world).or(pressed);
    }
    pressed.inspect(|button| world.press(button));
}

pub(super) fn of_player(ui: &mut Ui, world: &mut World) {
    let buttons = &world.link.report.buttons;
    let mut pressed = grid(ui, &buttons.powers, 2, world);
    if !buttons.sciences.is_empty() {
        // Its own id keeps it open as the points change.
        let header = egui::CollapsingHeader::new(&buttons.career).id_salt("sciences");
        header.default_open(true).show_unindented(ui, |ui| {
            pressed = grid(ui, &buttons.sciences, 2, world).or(pressed.take());
        });
    }
    pressed.inspect(|button| world.press(button));
}

/// Gives the one that was pressed.
fn grid(ui: &mut Ui, buttons: &[Button], in_a_row: usize, world: &World) -> Option<Button> {
    let mut pressed = None;
    for row in buttons.chunks(in_a_row).take(MOST_ROWS.max(30 / in_a_row)) {
        ui.horizontal(|ui| {
            for button in row {
                let is_chosen = world.aiming.as_ref().is_some_and(|it| it.press == button.press);
                // Only the name decides the size, or a button would move as its neighbour's words change.
                let mut job = title(button, ui);
                job.wrap.max_width = WIDTH - 10.0;
                job.wrap.max_rows = ui.painter().layout_job(job.clone()).rows.len() + 1;
                let size = egui::vec2(WIDTH, 4.0 + LINE * job.wrap.max_rows as f32);
                add_terms(button, &mut job);
                let words = job.text.clone();
                let face = egui::Button::new(ui.painter().layout_job(job)).min_size(size);
                let response = ui.add_enabled(button.refusal.is_none(), face.selected(is_chosen));
                if response.on_disabled_hover_text(words).clicked() {
                    pressed = Some(button.clone());
                }
            }
        });
    }
    pressed
}

/// The name and the key.
fn title(button: &Button, ui: &Ui) -> LayoutJob {
    let mut job = LayoutJob::default();
    add(&mut job, &button.name, 12.5, Color32::from_gray(235));
    if let Some(key) = &button.key {
        let key = format!("  {}", ui.ctx().format_shortcut(key));
        add(&mut job, &key, 10.5, Color32::from_rgb(140, 185, 235));
    }
    job
}

/// A line with the price, and then why it is disabled.
fn add_terms(button: &Button, job: &mut LayoutJob) {
    if !button.note.is_empty() {
        add(job, &format!("\n{}", button.note), 11.5, Color32::from_gray(200));
    }
    if let Some(refusal) = &button.refusal {
        let text = format!("{}{refusal}", if button.note.is_empty() { "\n" } else { "  " });
        add(job, &text, 10.5, Color32::from_rgb(255, 205, 130));
    }
}

fn add(job: &mut LayoutJob, text: &str, size: f32, color: Color32) {
    job.append(text, 0.0, TextFormat::simple(FontId::proportional(size), color));
}
