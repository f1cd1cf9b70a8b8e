//! A game's own main loop: spawn, order, step at a fixed rate, and read what happened.

use std::error::Error;
use std::sync::Arc;

use phalanx::event::Died;
use phalanx::jobs::Pool;
use phalanx::prelude::*;
use phalanx::rts::AttackMove;

/// Plays until one side is gone, and tells how many died and how many of red are left.
fn play() -> Result<(usize, usize), Box<dyn Error>> {
    let content = phalanx::rts::registry().load(&[Layer::builtin()]);
    let settings = Settings::default().map_size(Vec2::splat(1000.0));
    let mut sim = Simulation::new(content.clone(), settings.executor(Arc::new(Pool::new(2)?)))?;
    sim.record::<Died>(true);

    let (blue, red) = (sim.add_team("blue", 1)?, sim.add_team("red", 2)?);
    let middle = Vec2::splat(500.0);
    for (team, name, x) in [(blue, "MeridianTank", 350.0), (red, "CinderRaider", 650.0)] {
        let template = content.find(name).ok_or("no such template")?;
        let place = |n| Vec3::new(x, 440.0 + 30.0 * n as f32, 0.0);
        let squad = sim.spawn_all((0..5).map(|n| Spawn::new(template, place(n)).team(team)))?;
        sim.order(Command::new(squad, AttackMove { to: middle }).by(team))?;
    }

    let (mut deaths, mut raiders) = (0, 5);
    while raiders > 0 && sim.tick().0 < 3000 {
        // A real game steps once for each thirtieth of a second that has passed, and then draws.
        sim.step()?;
        for record in sim.events().filter(|record| record.get::<Died>().is_some()) {
            println!("tick {}: a {} died", record.tick.0, content.name(record.template));
            deaths += 1;
        }
        raiders = sim.view().near(middle, 500.0).allies_of(red).living().count(|_| true);
    }
    Ok((deaths, raiders))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (deaths, raiders) = play()?;
    println!("{deaths} died, and {raiders} raiders are left");
    Ok(())
}

#[test]
fn tanks_beat_raiders() {
    assert_eq!(play().unwrap(), (5, 0));
}
