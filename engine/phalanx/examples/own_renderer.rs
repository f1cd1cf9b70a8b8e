//! A game's own renderer, on its own thread. It reads snapshots, and draws them as text.

use std::error::Error;
use std::thread;
use std::time::Duration;

use phalanx::Observer;
use phalanx::prelude::*;
use phalanx::rts::scenario::{self, Staging};
use phalanx::snapshot::{self, Receiver, Snapshot};

const WIDTH: usize = 72;
const HEIGHT: usize = 24;

fn draw(snapshot: &Snapshot, map: Vec2) -> String {
    let mut canvas = [[' '; WIDTH]; HEIGHT];
    for object in snapshot.objects().filter(|object| object.template().is("SELECTABLE")) {
        let at = object.position().truncate() / map * Vec2::new(WIDTH as f32, HEIGHT as f32);
        let cell = &mut canvas[(at.y as usize).min(HEIGHT - 1)][(at.x as usize).min(WIDTH - 1)];
        *cell = if object.team().0 == 1 { 'o' } else { 'x' };
    }
    canvas.map(String::from_iter).join("\n")
}

/// Draws at its own pace until the simulation ends, and returns the last picture.
fn render(mut receiver: Receiver, map: Vec2) -> String {
    let mut picture = String::new();
    loop {
        let is_last = !receiver.is_connected();
        if let Some(delivery) = receiver.receive() {
            picture = draw(&delivery.snapshot, map);
        }
        if is_last {
            return picture;
        }
        thread::sleep(Duration::from_millis(16));
    }
}

fn play() -> Result<String, Box<dyn Error>> {
    let content = phalanx::rts::registry().load(&[Layer::builtin()]);
    let battle = scenario::battle(200).into();
    let staging = Staging::new(&battle, &content)?;
    let mut sim = Simulation::new(content, staging.settings())?;
    staging.apply(&mut sim)?;

    let (mut observer, map) = (Observer::new(&mut sim), sim.map_size());
    let (mut sender, receiver) = snapshot::channel(30);
    let renderer = thread::spawn(move || render(receiver, map));
    for _ in 0..60 {
        sim.step()?;
        // This never waits, however slow the renderer is.
        sender.send(|snapshot| observer.capture(&sim, snapshot));
    }
    drop(sender);
    Ok(renderer.join().map_err(|_| "the renderer panicked")?)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", play()?);
    Ok(())
}

#[test]
fn both_sides_are_drawn() {
    let picture = play().unwrap();
    assert!(picture.contains('o') && picture.contains('x'), "{picture}");
}
