//! A module in Lua against a bare call of the same function, and against the same in Rust. It does
//! little, so this is the cost of a call. All run on one thread.

use std::sync::{Arc, Mutex};

use anyhow::{Context as _, Result, ensure};
use phalanx::prelude::*;
use phalanx::script::{self, ScriptError};

use crate::harness::{Bench, Rival, Row, Run, grouped, timed};

const TICKS: usize = 10;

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
    let objects = bench.size(10_000, 100);
    let mut registry = Registry::new();
    script::register(registry.class(class!(Bounce)));
    let files = [("balls.desc.ron", OBJECTS), ("bounce.lua", SCRIPT)];
    let content = registry.load(&[Layer::memory("bench", files)]);
    let bounce = |template| {
        let template = content.find(template).context("no template")?;
        let mut sim = Simulation::new(content.clone(), Settings::default())?;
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
    let [lua, bare, native] = bench.race([
        Rival::new("Lua", || bounce("Scripted")),
        Rival::new("mlua", || bare_calls(objects)),
        Rival::new("native", || bounce("Native")),
    ])?;
    for (other, target) in [(&bare, Some(3.0)), (&native, None)] {
        let name =
            format!("A tick of one of {} bouncing balls: Lua / {}", grouped(objects), other.name);
        bench.report(target.into_iter().fold(Row::ratio(name, &lua, other), Row::at_most));
    }
    Ok(())
}

/// The script under mlua alone, with no limits, and with each ball's table kept in Lua.
fn bare_calls(objects: usize) -> Result<Run> {
    let (lua, current) = (mlua::Lua::new(), Arc::new(Mutex::new(Vec3::ZERO)));
    let (read, written) = (Arc::clone(&current), Arc::clone(&current));
    let position = lua.create_function(move |lua, ()| {
        lua.create_table_from(["x", "y", "z"].into_iter().zip(read.lock().unwrap().to_array()))
    })?;
    let put = lua.create_function(move |_, at: mlua::Table| {
        *written.lock().unwrap() = Vec3::new(at.raw_get("x")?, at.raw_get("y")?, at.raw_get("z")?);
        Ok(())
    })?;
    lua.globals().set("position", position)?;
    lua.globals().set("move", put)?;
    lua.load(SCRIPT).exec()?;
    let update: mlua::Function = lua.globals().get("update")?;
    let balls = (0..objects).map(|_| Ok((lua.create_table()?, Vec3::ZERO)));
    let mut balls = balls.collect::<Result<Vec<_>>>()?;
    let mut tick = || {
        balls.iter_mut().try_for_each(|(own, at)| {
            *current.lock().unwrap() = *at;
            update.call(&*own).map(|()| *at = *current.lock().unwrap())
        })
    };
    tick()?;
    let (called, time) = timed(|| (0..TICKS).try_for_each(|_| tick()));
    called?;
    Ok(Run::new(time, balls.iter().map(|(_, at)| u64::from(at.z.to_bits())).sum())
        .per(TICKS * objects))
}
