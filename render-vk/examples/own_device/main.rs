//! Draws a tank on a game's own Vulkan device, into the game's own image.
//!
//! Prints `the middle of the picture is red`.

#![allow(unsafe_code)]

mod game;

use std::error::Error;

use glam::Vec3;
use phalanx_render_vk::ash::vk;
use phalanx_render_vk::frame::{Camera, Color, Frame, Instance};
use phalanx_render_vk::model::Models;
use phalanx_render_vk::{Options, Recorder};

const SIDE: u32 = 128;

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::default();
    let game = game::Game::new(vk::Format::R8G8B8A8_SRGB, [SIDE; 2], options.validation)?;
    // SAFETY: The game's device has `Recorder::features`, and is dropped after the recorder.
    let mut recorder =
        unsafe { Recorder::new(&game.instance, game.physical, &game.device, &options) }?;

    let mut models = Models::new();
    let tank = models.named("CinderTank")?.ok_or("no such model")?;
    let mut frame = Frame::default();
    frame.camera = Camera::orbit(Vec3::Z * 9.0, 60.0, 1.0, 0.9);
    frame.instances.push(Instance::new(tank, Vec3::new(-2.0, 0.0, 0.0), Color::rgb(255, 0, 0)));

    // SAFETY: The game submits the buffer and waits for it, so no frame is ever left in flight.
    let pixels = game
        .draw(|commands, target| unsafe { recorder.record(commands, &frame, &models, target) })?;
    let middle = &pixels[(4 * (SIDE * SIDE + SIDE) / 2) as usize..];
    let is_red = middle[0] / 2 > middle[1].max(middle[2]);
    println!("the middle of the picture is {}", if is_red { "red" } else { "not red" });
    Ok(())
}
