//! A module in Lua against the same in Rust. It does little, so this is the cost of a call.

use anyhow::{Context as _, Result, ensure};
use phalanx::prelude::*;
use phalanx::script::{self, ScriptError};

use crate::harness::{Bench, Rival, Row, Run, grouped, timed};

const OBJECTS: &str = r#"[
    (name: "Native", components: [Bounce]),
    (name: "Scripted", components: [ScriptObject(script: "bounce.lua")]),
]"#;

const SCRIPT: &str = "
function update(self)
  local at = position()
  self.speed = at.z <= 0 and 3 or self.speed - 0.25
  at.z = at.z + self.speed
  move(at)
end";

#[derive(Params)]
struct Bounce;

impl Module for Bounce {
    type State = f32;
    type Own<'a> = &'a mut Position;
}

impl Update for Bounce {
    fn update(&self, speed: &mut f32, Position(at): &mut Position, _: &mut Context) -> Sleep {
        *speed = if at.z <= 0.0 { 3.0 } else { *speed - 0.25 };
        at.z += *speed;
        Sleep::NONE
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    const TICKS: usize = 10;
    let objects = bench.size(10_000, 100);
    let mut registry = Registry::new();
    script::register(registry.class(class!(Bounce)));
    let files = [("balls.desc.ron", OBJECTS), ("bounce.lua", SCRIPT)];
    let content = registry.load(&[Layer::memory("bench", files)]);
    let bounce = |template| {
        let template = content.find(template).context("no template")?;
        let mut sim = Simulation::new(content.clone(), Settings::default().executor(bench.pool()))?;
        let place = |index| Vec3::new((index % 100) as f32, (index / 100) as f32, 0.0) * 20.0;
        let ids = sim.spawn_all((0..objects).map(|index| Spawn::new(template, place(index))))?;
        sim.step()?;
        let (stepped, time) = timed(|| (0..TICKS).try_for_each(|_| sim.step()));
        stepped?;
        ensure!(sim.count::<ScriptError>() == 0, "the script failed");
        let heights = ids.iter().filter_map(|&id| sim.get::<Position>(id));
        let digest = heights.map(|at| u64::from(at.0.z.to_bits())).sum();
        Ok(Run::new(time, digest).per(TICKS * objects))
    };
    let [lua, native] = bench.race([
        Rival::new("Lua", || bounce("Scripted")),
        Rival::new("native", || bounce("Native")),
    ])?;
    let name = format!("A tick of one of {} bouncing balls: Lua / native", grouped(objects));
    bench.report(Row::ratio(name, &lua, &native));
    Ok(())
}
