//! Phalanx as the simulation inside a Bevy app.
//!
//! Bevy owns the loop. Its fixed timestep steps the simulation, and each frame mirrors a snapshot
//! into entities, to which a game would add meshes and sounds.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use phalanx::content::Layer;
use phalanx::math::Vec3;
use phalanx::rts::scenario::{self, Staging};
use phalanx::snapshot::Snapshot;
use phalanx::snapshot::column::Id;
use phalanx::{Observer, Simulation};

const FRAME: Duration = Duration::from_micros(16_667);

struct Battle {
    sim: Simulation,
    observer: Observer,
    snapshot: Snapshot,
}

/// The object that an entity stands for.
#[derive(Component)]
struct Mirrors(Id);

/// Where it is. With a window, this would be a `Transform`.
#[derive(Component)]
struct Place(Vec3);

fn stage() -> Result<Simulation> {
    let content = phalanx::rts::registry().load(&[Layer::builtin()]);
    let battle = scenario::battle(200).into();
    let staging = Staging::new(&battle, &content)?;
    let mut sim = Simulation::new(content, staging.settings())?;
    staging.apply(&mut sim)?;
    Ok(sim)
}

fn step(mut battle: NonSendMut<Battle>) -> Result {
    let Battle { sim, observer, snapshot } = &mut *battle;
    sim.step()?;
    observer.capture(sim, snapshot);
    Ok(())
}

fn mirror(
    battle: NonSend<Battle>,
    mut mirrors: Query<(Entity, &Mirrors, &mut Place)>,
    mut commands: Commands,
) {
    let objects = battle.snapshot.objects();
    let mut unmirrored: BTreeMap<_, _> = objects.map(|it| (it.id(), it.position())).collect();
    for (entity, Mirrors(id), mut place) in &mut mirrors {
        match unmirrored.remove(id) {
            Some(position) => place.0 = position,
            None => commands.entity(entity).despawn(),
        }
    }
    commands.spawn_batch(unmirrored.into_iter().map(|(id, at)| (Mirrors(id), Place(at))));
}

/// Runs ten seconds of frames, as fast as it can.
fn play() -> Result<App> {
    let mut sim = stage()?;
    let observer = Observer::new(&mut sim);
    let mut app = App::new();
    app.add_plugins(TimePlugin)
        .insert_resource(Time::<Fixed>::from_hz(30.0))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .insert_non_send(Battle { sim, observer, snapshot: Snapshot::default() })
        .add_systems(FixedUpdate, step)
        .add_systems(Update, mirror);
    (0..=600).for_each(|_| app.update());
    Ok(app)
}

fn main() -> Result {
    let mut app = play()?;
    let entities = app.world_mut().query::<&Mirrors>().iter(app.world()).count();
    let sim = &app.world().non_send::<Battle>().sim;
    println!("tick {}: {} kills, {entities} entities", sim.tick().0, sim.kills());
    Ok(())
}

#[test]
fn bevy_mirrors_the_battle_that_runs_without_it() {
    let (mut app, mut alone) = (play().unwrap(), stage().unwrap());
    (0..300).try_for_each(|_| alone.step()).unwrap();
    let mut mirrors = app.world_mut().query::<(&Mirrors, &Place)>();
    let Battle { sim, snapshot, .. } = app.world().non_send();

    assert!(sim.kills() > 0);
    assert_eq!(sim.hash(), alone.hash());
    let mirrored: BTreeMap<_, _> = mirrors.iter(app.world()).map(|(id, at)| (id.0, at.0)).collect();
    assert_eq!(mirrored, snapshot.objects().map(|it| (it.id(), it.position())).collect());
}
