//! The pinned and the selected objects: their orders, modifiers, history and modules.
//!
//! Every row has one height and every list a fixed number of rows, so nothing moves under the pointer
//! while the match runs.

use egui::{CollapsingHeader, Color32, Label, RichText, ScrollArea, Ui, WidgetText};
use phalanx_core::Tick;
use phalanx_ecs::state::Value;
use phalanx_snapshot::column::Id;

use crate::page::{counted, grouped};
use crate::view::app::World;
use crate::view::debugger::{Inspected, Line, LineKind, MOST_INSPECTED, ModuleState};

const ROW: f32 = 15.0;
const MOST_ITEMS: usize = 64;

#[derive(Default)]
pub(super) struct Inspector {
    /// The object whose row the user has clicked.
    chosen: Option<Id>,
}

impl Inspector {
    pub(super) fn show(&mut self, ui: &mut Ui, world: &mut World) {
        let (count, all) = (world.selection.ids().len(), &world.link.report.inspected);
        if world.link.content.is_none() {
            let first = world.selection.first().and_then(|id| world.snapshot().find(id));
            ui.weak(format!("{} selected", counted(count, "object")));
            return first.into_iter().for_each(|it| _ = ui.strong(&it.template().name));
        }
        let chosen = all.iter().find(|it| Some(it.id) == self.chosen);
        let chosen =
            chosen.or_else(|| all.iter().find(|it| world.selection.has(it.id))).or(all.first());
        let title = match count {
            0 => "Click an object, or drag a box".to_owned(),
            _ if all.iter().filter(|it| world.selection.has(it.id)).count() < count
                && !all.is_empty() =>
            {
                format!("The first of {} selected", counted(count, "object"))
            }
            _ => format!("{} selected", counted(count, "object")),
        };
        let mut clicked = None;
        list(ui, ("objects", &title), (4, ui.spacing().interact_size.y), all, |ui, it| {
            let is_pinned = world.pinned.contains(&it.id);
            // The last place is for the selection.
            let has_room = is_pinned || world.pinned.len() + 1 < MOST_INSPECTED;
            let pin = ui.add_enabled(has_room, egui::Button::selectable(is_pinned, "Pin"));
            if pin.on_hover_text("Keeps it here when the selection changes").clicked() {
                world.pinned.retain(|&each| each != it.id);
                world.pinned.extend((!is_pinned).then_some(it.id));
            }
            if ui.selectable_label(chosen.is_some_and(|each| each.id == it.id), &it.title).clicked()
            {
                clicked = Some(it.id);
            }
            ui.add(Label::new(&it.summary).truncate());
        });
        // Its ids do not depend on the object, so what the user has opened stays open for the next.
        chosen.into_iter().for_each(|it| details(ui, it, world.snapshot().tick));
        self.chosen = clicked.or(self.chosen.filter(|&id| all.iter().any(|it| it.id == id)));
    }
}

fn details(ui: &mut Ui, inspected: &Inspected, now: u32) {
    texts(ui, "Queued orders", 2, &inspected.queue, |text| text.into());
    texts(ui, "Modifiers", 2, &inspected.modifiers, |text| text.into());
    texts(ui, "Events, messages and refusals", 7, &inspected.history, history_line);
    for module in &inspected.modules {
        let title = format!("{}  {}", module.class, status(module, now));
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        CollapsingHeader::new(title).id_salt((&module.tag, &module.class)).show(ui, |ui| {
            ui.weak(format!("tag {}", module.tag));
            match &module.state {
                Some(Value::Record(fields)) => {
                    fields.iter().for_each(|(name, it)| tree(ui, name, it))
                }
                Some(state) => tree(ui, "state", state),
                None => {}
            }
        });
    }
    if !inspected.parts.is_empty() {
        ui.collapsing("Shared parts", |ui| {
            inspected.parts.iter().for_each(|(name, it)| tree(ui, name, it))
        });
    }
}

fn texts<T>(ui: &mut Ui, name: &str, rows: usize, items: &[T], text: impl Fn(&T) -> WidgetText) {
    let title = format!("{name} ({})", items.len());
    list(ui, (name, &title), (rows, ROW), items, |ui, item| {
        _ = ui.add(Label::new(text(item)).truncate())
    });
}

/// A list that is always so many rows of some height, and scrolls if it has more.
fn list<T>(
    ui: &mut Ui,
    (id, title): (&str, &str),
    (rows, height): (usize, f32),
    items: &[T],
    mut add: impl FnMut(&mut Ui, &T),
) {
    ui.weak(title);
    let frame = egui::Frame::new().fill(Color32::from_black_alpha(140));
    frame.corner_radius(2).inner_margin(2).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let (area, whole) =
            (ScrollArea::vertical().id_salt(id).auto_shrink(false), rows as f32 * height);
        area.max_height(whole).min_scrolled_height(whole).show_rows(
            ui,
            height,
            items.len(),
            |ui, shown| {
                items[shown].iter().for_each(|item| row(ui, height, |ui| add(ui, item)));
            },
        );
    });
}

fn row(ui: &mut Ui, height: f32, add: impl FnOnce(&mut Ui)) {
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), height), layout, |ui| {
        ui.set_min_height(height);
        add(ui);
    });
}

fn history_line(Line { tick, kind, name, detail, times }: &Line) -> WidgetText {
    let color = match kind {
        LineKind::Event => Color32::from_gray(225),
        LineKind::Message => Color32::from_rgb(140, 185, 235),
        LineKind::Order => Color32::from_rgb(130, 225, 140),
        LineKind::Refusal => Color32::from_rgb(255, 150, 120),
    };
    let times = if *times > 1 { format!(" ×{}", grouped(*times)) } else { String::new() };
    RichText::new(format!("{}  {name}{times} {detail}", grouped(tick.0)))
        .size(11.0)
        .color(color)
        .into()
}

fn status(module: &ModuleState, now: u32) -> String {
    match module.wake {
        _ if !module.is_simulated => "(not simulated)".to_owned(),
        None => String::new(),
        Some(tick) if Tick(tick) == Tick::NEVER => "(asleep)".to_owned(),
        Some(tick) if tick <= now => "(awake)".to_owned(),
        Some(tick) => format!("(wakes at {})", grouped(tick)),
    }
}

/// A value takes one row, whatever its size, until the user opens it.
fn tree(ui: &mut Ui, name: &str, value: &Value) {
    let line = format!("{name}: {}", value.to_string().chars().take(400).collect::<String>());
    let header = CollapsingHeader::new(&line).id_salt(name);
    match value {
        Value::Record(fields) if !fields.is_empty() => {
            header.show(ui, |ui| fields.iter().for_each(|(name, it)| tree(ui, name, it)));
        }
        Value::List(items) if !items.is_empty() => {
            header.show(ui, |ui| {
                for (index, item) in items.iter().enumerate().take(MOST_ITEMS) {
                    tree(ui, &index.to_string(), item);
                }
            });
        }
        _ => row(ui, ui.spacing().interact_size.y, |ui| _ = ui.add(Label::new(line).truncate())),
    }
}
