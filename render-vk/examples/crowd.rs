//! Times the renderer on crowds of several sizes, seen from near and from far.
//!
//! `cargo run --release -p phalanx-render-vk --example crowd -- [FRAMES [QUALITY]]`
//!
//! Prints the device's name and a table of medians, with the GPU's time in each pass that
//! draws. `PHALANX_GPU` picks the device.

use std::error::Error;
use std::time::Duration;

use glam::{Vec2, Vec3};
use phalanx_render_vk::frame::{Blend, Camera, Color, Frame, Instance, Light, Particle, Sprite};
use phalanx_render_vk::model::Models;
use phalanx_render_vk::{Options, Renderer, Stats};

const SIZE: [u32; 2] = [1920, 1080];
const PASSES: [&str; 4] = ["shadows", "scene", "bloom", "tone map and overlay"];
const SPACING: f32 = 24.0;

fn main() -> Result<(), Box<dyn Error>> {
    let frames: usize = std::env::args().nth(1).map_or(Ok(41), |text| text.parse())?;
    let mut options = Options::default();
    options.quality = std::env::args().nth(2).map(|text| text.parse()).transpose()?;
    let mut renderer = Renderer::new(&options)?;
    let mut models = Models::new();
    let (device, quality) = (renderer.device_name(), renderer.quality());
    println!("{device}, {} by {} at {quality} quality\n", SIZE[0], SIZE[1]);
    let columns = ["Units", "Distance", "Models", "Icons", "Draw calls", "CPU ms", "GPU ms"];
    println!("| {} | {} |", columns.join(" | "), PASSES.join(" | "));
    println!("|{}", "--:|".repeat(columns.len() + PASSES.len()));
    for units in [1_000, 10_000, 100_000] {
        let mut frame = crowd(units, &mut models)?;
        for distance in [400.0, 2500.0, 15_000.0] {
            frame.camera = Camera::orbit(Vec3::ZERO, distance, 1.2, 0.9);
            let mut all = Vec::new();
            for _ in 0..frames.max(1) {
                renderer.capture(&frame, &models, SIZE)?;
                all.push(renderer.stats().clone());
            }
            let (cpu, gpu) = (median(&all, |it| it.cpu_time), median(&all, |it| it.gpu_time));
            let Stats { near_models, far_models, icons, draw_calls, .. } = *renderer.stats();
            let seen = near_models + far_models;
            print!(
                "| {units} | {distance} | {seen} | {icons} | {draw_calls} | {cpu:.2} | {gpu:.2} |"
            );
            for pass in PASSES {
                let time = |stats: &Stats| {
                    stats.passes.iter().filter(|it| it.0 == pass).map(|it| it.1).sum()
                };
                print!(" {:.2} |", median(&all, time));
            }
            println!();
        }
    }
    Ok(())
}

/// A square of walking soldiers and tanks, with 60 fires near its middle.
fn crowd(units: u32, models: &mut Models) -> Result<Frame, Box<dyn Error>> {
    let (mut frame, side) = (Frame::default(), units.isqrt());
    for n in 0..units {
        let name = ["MeridianRifleman", "CinderRocketeer", "MeridianTank", "CinderLauncher"]
            [n as usize % 4];
        let model = models.named(name)?.ok_or("no such model")?;
        let at = (Vec2::new((n % side) as f32, (n / side) as f32) - 0.5 * side as f32) * SPACING;
        let team = Color::hex(if at.x < 0.0 { 0x2f6fe0 } else { 0xd8362a });
        let clip = models[model].clip("Walk").unwrap_or_default();
        let progress = (0.618 * n as f32).fract();
        frame.instances.push(Instance {
            clip,
            progress,
            ..Instance::new(model, at.extend(0.0), team)
        });
    }
    for n in (0..60_u8).map(f32::from) {
        let position = (Vec2::from_angle(2.4 * n) * 30.0 * n.sqrt()).extend(15.0);
        frame.lights.push(Light {
            position,
            radius: 60.0,
            color: Vec3::new(4.0, 2.0, 0.6),
            casts_shadows: true,
        });
        frame.particles.extend((0..40).map(|seed| Particle {
            position: (position + Vec3::Z * f32::from(seed)).into(),
            size: 10.0 + 0.5 * f32::from(seed),
            color: Color::hex(0x504c48).with_alpha(60),
            brightness: 1.0,
            angle: f32::from(seed),
            sprite: Sprite::SMOKE,
            blend: Blend::ALPHA,
            level: 0,
            seed,
        }));
    }
    Ok(frame)
}

fn median(all: &[Stats], time: impl Fn(&Stats) -> Duration) -> f64 {
    let mut times: Vec<_> = all.iter().map(time).collect();
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}
