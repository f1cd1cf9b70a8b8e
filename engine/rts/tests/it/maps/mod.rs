//! Maps of Generals, archives, and generated maps.

mod archives;
mod bridges;
mod damage;
mod generated;
mod objects;
mod reading;
mod retail;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use phalanx_content::Diagnostics;
use phalanx_core::{Content, Ground, Terrain};
use phalanx_rts::generals::MapFile;
use phalanx_rts::scenario::{Labels, Scenario, ScenarioFile, Staging};
use tempfile::TempDir;

use self::writer::{Property, TestMap, archive, refpack};
use crate::support::*;

fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, bytes).unwrap();
    path
}

fn stage(file: &ScenarioFile, content: &Arc<Content>) -> Result<Simulation, Diagnostics> {
    let staging = Staging::new(file, content)?;
    let mut sim = Simulation::new(content.clone(), staging.settings()).unwrap();
    staging.apply(&mut sim).unwrap();
    Ok(sim)
}

/// Stages a scenario on a map, with the common templates and some more.
fn try_on(map: &TestMap, ini: &str, fields: &str) -> Result<Simulation, Diagnostics> {
    let folder = TempDir::new().unwrap();
    write(folder.path(), "a.map", map.bytes());
    let scenario = write(folder.path(), "s.ron", format!(r#"(map: (file: "a.map"), {fields})"#));
    stage(&Scenario::open(scenario)?, &load(ini))
}

fn on(map: &TestMap, ini: &str, fields: &str) -> Simulation {
    try_on(map, ini, fields).unwrap_or_else(|problems| panic!("{problems}"))
}

const NOBODY: &str = "players: [], objects: []";

fn terrain(sim: &Simulation) -> &Map {
    sim.modules().get().unwrap()
}

fn ground(sim: &Simulation, x: f32, y: f32) -> Ground {
    terrain(sim).ground(Vec2::new(x, y))
}

fn labelled(sim: &Simulation, label: &str) -> ObjectId {
    Labels::objects(sim, label)[0]
}

fn place(sim: &Simulation, label: &str) -> Vec3 {
    sim.get::<Position>(labelled(sim, label)).unwrap().0
}

fn run(sim: &mut Simulation, ticks: u32) {
    (0..ticks).for_each(|_| sim.step().unwrap());
}

/// The standard kinds of ground, numbered from 0.
fn number(ground: Ground) -> usize {
    let kinds = [Ground::Clear, Ground::Cliff, Ground::Water, Ground::Rubble];
    kinds.iter().position(|&it| it == ground).unwrap()
}
