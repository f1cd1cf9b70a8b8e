//! Saves, checkpoints, recordings and orders as bytes, on a small hive that has some of everything.

mod damage;
mod evolving;
mod files;
mod interrupted;
mod recordings;
mod resuming;
mod twins;
mod wire;
mod world_modules;

use std::io::Cursor;
use std::sync::Arc;

use phalanx_core::Content;
use phalanx_core::prelude::*;
use phalanx_core::save::{Notes, Recorder, Recording, Save};

use crate::support::*;

const HIVE: &str = "
Upgrade Wings
End
Object Bee
  Body = Flesh Body
  End
  Behavior = Forager Mind
    Stride = 4
    Hum = Drone
  End
  Behavior = Perk Flight
    TriggeredBy = Wings
  End
End
Object Stone
End";

#[derive(Params)]
struct Forager {
    stride: f32,
    hum: Option<Id<Cue>>,
}

#[derive(State, Clone, Default)]
struct Errands {
    trips: u32,
    rival: Option<ObjectId>,
    dreams: Vec<TemplateId>,
}

#[derive(State, Clone)]
struct Fly {
    to: Vec2,
    dream: Option<TemplateId>,
}

impl Order for Fly {}

#[derive(State, Clone, Default)]
struct Season {
    days: u32,
}

impl WorldModule<Simulation> for Season {
    fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
        setup.function("season", Phase::PreAsync, |season, _| season.days += 1);
    }
}

impl Module for Forager {
    type State = Errands;
    type Own<'a> = &'a mut Position;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.request::<Season>();
    }
}

impl Update for Forager {
    fn update(&self, errands: &mut Errands, at: &mut Position, cx: &mut Context) -> Sleep {
        let mut random = cx.random();
        errands.trips = errands.trips.wrapping_add(1);
        errands.rival = cx.world().nearest_enemy(cx.team(), at.xy(), 60.0).map(|it| it.id());
        match (random.below(8), errands.rival) {
            (0 | 1, Some(rival)) => cx.send_after(Ticks(3), rival, blow(6.0)),
            (2, _) => _ = cx.spawn(cx.template().id(), at.0),
            (3, _) => cx.finish_order(),
            (4, _) => cx.play(self.hum),
            _ => at.0 += (random.direction() * self.stride).extend(0.0),
        }
        Sleep::For(random.ticks(Ticks(1), Ticks(6)))
    }
}

impl Obey<Fly> for Forager {
    fn obey(&self, errands: &mut Errands, at: &mut Position, fly: &Fly, _: &mut Context) -> Reply {
        at.0 = fly.to.extend(0.0);
        errands.dreams.extend(fly.dream);
        Reply::Begun
    }
}

fn hive_registry() -> Registry {
    let mut registry = registry();
    registry.class(class!(Forager, obeys Fly));
    registry
}

fn empty(content: &Arc<Content>) -> Simulation {
    Simulation::new(content.clone(), Settings::default()).unwrap()
}

/// A hive after ten ticks, with stings on their way and orders both queued and not yet due.
fn hive(bees: usize) -> Game {
    let mut game = Game::new(&hive_registry(), HIVE);
    game.spawn("Stone", 0.0, Team::NEUTRAL);
    let teams = [game.red, game.blue];
    let bees: Vec<_> = (0..bees).map(|n| game.spawn("Bee", n as f32 * 3.0, teams[n % 2])).collect();
    let dream = Some(game.id("Stone"));
    for (tick, queued) in [(2, false), (3, true), (3, true), (25, true)] {
        let fly = Fly { to: Vec2::splat(tick as f32 * 9.0), dream };
        game.sim.order(Command::new(bees.clone(), fly).queued(queued).at(Tick(tick))).unwrap();
    }
    game.sim.grant(game.red, game.id("Wings")).unwrap();
    game.run(10);
    game
}

/// The hash after each of some ticks.
fn hashes(sim: &mut Simulation, ticks: u32) -> Vec<u64> {
    let tick = |_| {
        sim.step().unwrap();
        sim.hash()
    };
    (0..ticks).map(tick).collect()
}

/// A save that has been through its bytes.
fn stored(sim: &Simulation) -> Save {
    Save::read(&sim.save().unwrap().to_bytes()[..]).unwrap()
}

/// Records 20 ticks, before each of which `play` may act.
fn record(sim: &mut Simulation, mut play: impl FnMut(&mut Simulation)) -> Vec<u8> {
    let recorder = Recorder::new(Vec::new(), sim, Notes::new()).unwrap();
    let mut recorder = recorder.checkpoint_every(Ticks(8));
    for _ in 0..20 {
        play(sim);
        recorder.step(sim).unwrap();
    }
    recorder.finish(sim).unwrap()
}

/// Gives an order on every third tick.
fn command(sim: &mut Simulation) {
    if sim.tick().0.is_multiple_of(3) {
        let fly = Fly { to: Vec2::splat(sim.tick().0 as f32), dream: sim.content().find("Bee") };
        sim.order(Command::new(sim.objects().step_by(4), fly)).unwrap();
    }
}

fn opened(bytes: &[u8]) -> Recording {
    Recording::read(Cursor::new(bytes.to_vec())).unwrap()
}
