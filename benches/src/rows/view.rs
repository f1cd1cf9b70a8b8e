//! What showing a battle costs the simulation, and what it costs the render thread.

use std::hint::black_box;
use std::time::Duration;

use anyhow::Result;
use phalanx::Observer;
use phalanx::content::{Diagnostics, Layer};
use phalanx::math::Vec2;
use phalanx::snapshot::bytemuck::cast_slice;
use phalanx::snapshot::{self, Ground};
use phalanx_render_vk::frame::{Camera, Frame};
use phalanx_render_vk::stage::{Classes, Stage};

use crate::harness::{Bench, Rival, Row, Run, grouped, timed};
use crate::real::Battle;

const SCREEN: [u32; 2] = [1920, 1080];
const CUE_TICKS: usize = 16;
/// A display at 60 Hz and a simulation at 30.
const FRAMES_PER_TICK: usize = 2;

pub fn stalled(bench: &mut Bench) -> Result<()> {
    let battle = Battle::new(bench, bench.size(100_000, 200))?;
    // Rivals must agree on the hash.
    let [stalled, headless] = bench.race([
        Rival::new("stalled", || {
            let mut simulation = battle.stage(bench.pool())?;
            let mut observer = Observer::new(&mut simulation);
            let (mut sender, mut receiver) = snapshot::channel(CUE_TICKS);
            sender.send(|snapshot| observer.capture(&simulation, snapshot));
            let _held = receiver.receive();
            let (ticked, time) = timed(|| {
                (0..battle.length()).try_for_each(|_| {
                    simulation.step()?;
                    sender.send(|snapshot| observer.capture(&simulation, snapshot));
                    anyhow::Ok(())
                })
            });
            ticked.map(|()| Run::new(time, simulation.hash()).per(battle.length()))
        }),
        Rival::new("headless", || Ok(battle.fight(bench.pool())?.run())),
    ])?;
    let name = format!("Real battle of {}: renderer stalled / headless", grouped(battle.units));
    bench.report(Row::ratio(name, &stalled, &headless).at_most(1.15));
    Ok(())
}

pub fn frame(bench: &mut Bench) -> Result<()> {
    let battle = Battle::new(bench, bench.size(100_000, 200))?;
    let [tick, near, middle, far] = bench.race([
        Rival::new("tick", || Ok(battle.fight(bench.pool())?.run())),
        Rival::new("frame", || watch(bench, &battle, |_| 450.0)),
        Rival::new("frame", || watch(bench, &battle, |_| 2000.0)),
        Rival::new("frame", || watch(bench, &battle, |map| 2.0 * map.max_element())),
    ])?;
    for (zoom, frame) in [("close up", near), ("from afar", middle), ("all in view", far)] {
        let name = format!("Render thread at {}, {zoom}: frame / tick", grouped(battle.units));
        bench.report(Row::ratio(name, &frame, &tick).at_most(0.5));
    }
    Ok(())
}

/// The mean time of a frame: taking snapshots, running the drawables, and the one copy of the
/// frame's lists that the renderer makes. The rest of the renderer's work does not grow with them.
fn watch(bench: &Bench, battle: &Battle, distance: fn(Vec2) -> f32) -> Result<Run> {
    let mut simulation = battle.stage(bench.pool())?;
    let mut observer = Observer::new(&mut simulation);
    let (mut sender, mut receiver) = snapshot::channel(CUE_TICKS);
    let layers = [bench.options().generals.as_ref().map_or_else(Layer::builtin, Layer::folder)];
    let (registry, problems) = (phalanx::rts::registry(), &mut Diagnostics::default());
    let mut stage = Stage::new(Classes::standard(), registry.dialect(), &layers, problems);
    let (mut frame, mut upload, mut total) = (Frame::default(), Vec::<u8>::new(), Duration::ZERO);

    for _ in 0..battle.length() {
        simulation.step()?;
        let sent = sender.send(|snapshot| observer.capture(&simulation, snapshot));
        let [_, map] = sent.ground.as_deref().map(Ground::bounds).unwrap_or_default();
        frame.camera = Camera::orbit((map / 2.0).extend(0.0), distance(map), 1.4, 0.9);
        let ((), time) = timed(|| {
            if let Some(delivery) = receiver.receive() {
                stage.show(delivery.snapshot, delivery.cues);
            }
            for share in (1..=FRAMES_PER_TICK).map(|it| it as f32 / FRAMES_PER_TICK as f32) {
                stage.compose(&mut frame, SCREEN, share);
                upload.clear();
                upload.extend_from_slice(cast_slice(&frame.instances));
                upload.extend_from_slice(cast_slice(&frame.particles));
                black_box(&upload);
            }
        });
        total += time;
    }
    Ok(Run::new(total, simulation.hash()).per(FRAMES_PER_TICK * battle.length()))
}
