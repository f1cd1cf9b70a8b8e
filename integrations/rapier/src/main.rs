//! Drops crates and balls on a floor, with rapier as a world module.
//!
//! Each tick goes through a [`Twin`], which is the check that `phalanx run --verify` makes: it is
//! run again from a save, on other threads and with shuffled rows. The program prints:
//!
//! ```text
//! 12 bodies fell, and 120 ticks were verified
//! ```

mod physics;
mod rigid_body;
mod stored;

use std::error::Error;
use std::sync::Arc;

use phalanx::jobs::Pool;
use phalanx::prelude::*;
use phalanx::save::Twin;

const THINGS: &str = r#"[
    (name: "Crate", geometry: BOX, geometry_major_radius: 5, geometry_minor_radius: 4, geometry_height: 6,
     components: [RigidBody()]),
    (name: "Ball", geometry: SPHERE, geometry_major_radius: 4, components: [RigidBody(bounce: 0.4)]),
]"#;

const TICKS: u32 = 120;

fn main() -> Result<(), Box<dyn Error>> {
    let mut registry = Registry::new();
    rigid_body::register(&mut registry);
    let content = registry.load(&[Layer::memory("yard", [("things.desc.ron", THINGS)])]);
    let settings = Settings::default().executor(Arc::new(Pool::new(2)?));
    let mut sim = Simulation::new(Arc::clone(&content), settings)?;
    let mut twin = Twin::new(&sim, Arc::new(Pool::new(3)?))?;

    twin.step(&mut sim)?;
    assert!(sim.modules().get::<physics::Physics>().is_none(), "no body, so no module");

    let mut bodies = Vec::new();
    for (level, name) in (1..=13_u8).map(f32::from).zip(["Crate", "Ball"].into_iter().cycle()) {
        let at = Vec3::new(100.0 + level % 3.0, 100.0 + level % 2.0, 12.0 * level);
        bodies.push(sim.spawn(Spawn::new(content.find(name).ok_or("no such template")?, at))?);
    }
    while sim.tick().0 < TICKS {
        if sim.tick().0 == 40 {
            sim.remove(bodies.remove(0))?;
        }
        twin.step(&mut sim)?;
    }

    let heights = bodies.iter().filter_map(|&id| Some(sim.get::<Position>(id)?.0.z));
    let fallen = heights.filter(|height| (-1.0..40.0).contains(height)).count();
    assert_eq!(fallen, bodies.len(), "some hang in the air, or went through the floor");
    println!("{fallen} bodies fell, and {TICKS} ticks were verified");
    Ok(())
}

#[test]
fn the_bodies_fall_and_every_tick_is_verified() -> Result<(), Box<dyn Error>> {
    main()
}
