//! The selected object's modules, their live state and their wake ticks.

use egui::{CollapsingHeader, Ui};
use phalanx_core::Tick;
use phalanx_ecs::state::Value;

use crate::page::{counted, grouped};
use crate::view::app::World;
use crate::view::report::ModuleState;

/// What fits in this many letters is shown on one line.
const LINE: usize = 40;
const MOST_ITEMS: usize = 64;

pub(super) fn show(ui: &mut Ui, world: &World) {
    let Some(first) = world.selection.first().and_then(|id| world.snapshot().find(id)) else {
        ui.weak("Click an object, or drag a box");
        return;
    };
    if let count @ 2.. = world.selection.ids().len() {
        ui.label(format!("{}, the first of which is", counted(count, "object")));
    }
    let Some(inspected) = &world.link.report.inspected else {
        ui.strong(&first.template().name);
        return;
    };
    ui.strong(&inspected.title);
    for module in &inspected.modules {
        let title = format!("{}  {}", module.class, status(module, world.snapshot().tick));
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
    ui.collapsing("Shared parts", |ui| {
        inspected.parts.iter().for_each(|(name, it)| tree(ui, name, it))
    });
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

fn tree(ui: &mut Ui, name: &str, value: &Value) {
    let line = value.to_string();
    match value {
        Value::Record(fields) if line.len() > LINE => {
            ui.collapsing(name, |ui| fields.iter().for_each(|(name, it)| tree(ui, name, it)));
        }
        Value::List(items) if line.len() > LINE => {
            CollapsingHeader::new(format!("{name} ({})", items.len())).id_salt(name).show(
                ui,
                |ui| {
                    for (index, item) in items.iter().enumerate().take(MOST_ITEMS) {
                        tree(ui, &index.to_string(), item);
                    }
                },
            );
        }
        _ => drop(ui.add(egui::Label::new(format!("{name}: {line}")).wrap())),
    }
}
