//! Draws every built-in model into a picture, and says what that cost.
//!
//! `cargo run -p phalanx-render-vk --example gallery -- gallery.png`

use std::error::Error;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use phalanx_render_vk::frame::{Camera, Color, Cover, Frame, Ground, Instance};
use phalanx_render_vk::model::Models;
use phalanx_render_vk::{Options, Renderer};

const ROW_LENGTH: f32 = 400.0;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("give the name of a PNG file to write")?;
    let mut models = Models::new();
    let mut ids = Vec::new();
    for name in Models::built_in() {
        ids.extend(models.named(name)?);
    }
    ids.sort_by(|&a, &b| models[a].radius().total_cmp(&models[b].radius()));

    let mut frame = Frame::default();
    frame.camera = Camera::orbit(Vec3::new(200.0, 105.0, 0.0), 400.0, 1.57, 0.75);
    frame.ground =
        Some(Arc::new(Ground::from_fn(Vec2::splat(-600.0), Vec2::splat(1000.0), 5.0, land)));
    let mut at = Vec2::ZERO;
    for (id, team) in ids.into_iter().zip([0x2f6fe0, 0xd8362a].into_iter().cycle()) {
        let room = 0.9 * models[id].radius() + 3.0;
        if at.x + 2.0 * room > ROW_LENGTH {
            at = Vec2::new(0.0, at.y + 2.0 * room);
        }
        let instance = Instance::new(id, Vec3::new(at.x + room, at.y, 0.0), Color::hex(team));
        frame.instances.push(instance.facing(Vec2::from_angle(-0.9)));
        at.x += 2.0 * room;
    }

    let mut renderer = Renderer::new(&Options::default())?;
    renderer.capture(&frame, &models, [1280, 640])?.save_png(path)?;
    println!("{}: {:#?}", renderer.device_name(), renderer.stats());
    Ok(())
}

/// A lake on the left, and crags on the right.
fn land(at: Vec2) -> (f32, Cover) {
    let cover = match () {
        () if at.distance(Vec2::new(-140.0, 200.0)) < 150.0 => Cover::Water,
        () if at.distance(Vec2::new(540.0, 260.0)) < 120.0 => Cover::Cliff,
        () => Cover::Open,
    };
    (0.0, cover)
}
