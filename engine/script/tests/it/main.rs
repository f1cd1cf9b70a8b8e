//! Tests of the public API, in one program so that they link once.

mod descriptors;
mod hooks;
mod limits;
mod long_calls;
mod plain_lua;
mod sandbox;
mod saves;
mod spells;

use std::sync::Arc;

use phalanx_core::Content;
use phalanx_core::prelude::*;
use phalanx_script::{Printed, ScriptError};

const OBJECTS: &str = "
Object Thing
  Parameters = size 3
  Body = ActiveBody Body
    MaxHealth = 100
  End
  Behavior = ScriptObject Mind
    Script = Scripts/Mind.lua
    Parameters = size 1
    Parameters = motto \"one two\"
  End
End

ChildObject Drifter Thing
  Behavior = ScriptObject Legs
    Script = scripts/legs.lua
  End
End";

fn registry() -> Registry {
    let mut registry = phalanx_rts::registry();
    phalanx_script::register(&mut registry);
    registry
}

/// Content in which `Thing` and `Drifter` run a script.
fn load(script: &str) -> Arc<Content> {
    let legs = "function update() local at = position(); at.x = at.x + 1; move(at) end";
    let files =
        [("objects.ini", OBJECTS), ("scripts/mind.lua", script), ("scripts/legs.lua", legs)];
    registry().load(&[Layer::memory("pack", files)])
}

fn problems(content: &Content) -> Vec<String> {
    let all = content.diagnostics().iter();
    all.map(|each| format!("{}: {}", each.location().unwrap(), each.message())).collect()
}

fn world(script: &str, settings: Settings) -> Simulation {
    let content = load(script);
    assert_eq!(problems(&content), [""; 0]);
    let mut sim = Simulation::new(content, settings).unwrap();
    sim.record_all(true);
    sim
}

fn spawn(sim: &mut Simulation, template: &str, x: f32) -> ObjectId {
    sim.spawn(Spawn::new(sim.content().find(template).unwrap(), Vec3::X * x)).unwrap()
}

/// Runs some ticks, and gives what scripts have printed and how they have failed.
fn run(sim: &mut Simulation, ticks: u32) -> Vec<String> {
    let mut lines = Vec::new();
    for _ in 0..ticks {
        sim.step().unwrap();
        for record in sim.events() {
            lines.extend(record.get::<Printed>().map(|printed| printed.text.clone()));
            lines.extend(
                record.get::<ScriptError>().map(|error| format!("#{} {error}", record.object)),
            );
        }
    }
    lines
}

/// What one `Thing` prints in some ticks.
fn output(script: &str, ticks: u32) -> Vec<String> {
    let mut sim = world(script, Settings::default());
    spawn(&mut sim, "Thing", 0.0);
    run(&mut sim, ticks)
}

/// What some statements print, on line 2 of a hook.
fn evaluate(statements: &str) -> String {
    output(&format!("function create(self)\n{statements}\nend"), 1).join("\n")
}
