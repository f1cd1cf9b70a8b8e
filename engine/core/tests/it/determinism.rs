//! A world that uses everything at once has one result, however it is run.

use std::sync::Arc;

use phalanx_core::event::{Died, Refused, Removed, Upgraded};
use phalanx_core::prelude::*;
use phalanx_core::{ChangeTeam, Deposit, Grant, Random, Resource, damage, status};
use phalanx_ecs::state::{Hasher, Sink};
use phalanx_jobs::{Executor, Pool, Rayon};

use crate::support::*;

const INI: &str = "
Declare
  Resource = GOLD
End
Upgrade Steel
End
Upgrade Drone
  Type = OBJECT
End
Object Imp
  Body = Flesh Body
  End
  Behavior = Mischief Mind
  End
  Behavior = Perk Steel
    TriggeredBy = Steel Drone
  End
  Behavior = Epitaph Heads
    Words = heads
    Weight = 1
  End
  Behavior = Epitaph Tails
    Words = tails
    Weight = 1
  End
End
Object Mote
  Body = Flesh Body
  End
  Behavior = Drift Wind
  End
End
Object Any
  BuildVariations = Imp Mote
End";

/// Does something at random, and keeps a digest of all that reaches it, in order.
#[derive(Params)]
struct Mischief;

#[derive(State, Clone)]
struct Leap(Vec2);

impl Order for Leap {}

impl Module for Mischief {
    type State = u64;
    type Own<'a> = (&'a mut Position, &'a mut Flags<Status>);
}

fn digest(memory: &mut u64, news: impl Into<u64>) {
    *memory = Random::keyed(&[*memory, news.into()]).bits();
}

impl Update for Mischief {
    const WHILE_DEAD: bool = true;

    fn update(&self, memory: &mut u64, (at, flags): Self::Own<'_>, cx: &mut Context) -> Sleep {
        let (world, content, mut random) = (cx.world(), cx.content(), cx.random());
        let other = world.nearest_enemy(cx.team(), at.xy(), 30.0).map_or(cx.id(), |it| it.id());
        digest(memory, world.near(at.xy(), 12.0).count(|_| true) as u64);
        digest(memory, world.get::<Health>(other).map_or(0, |it| it.current.to_bits()));
        cx.finish_order();
        match random.below(14) {
            _ if flags.has(status::DEAD) => cx.remove(),
            0 | 1 => cx.send(other, cx.hit(7.0, damage::UNRESISTABLE)),
            2 => cx.send_after(random.ticks(Ticks(0), Ticks(4)), other, Ping(40)),
            3 => _ = cx.spawn(content.find("Any").unwrap(), at.0).with(Ping(1)),
            4 => cx.defer(ChangeTeam { object: other, team: cx.team() }),
            5 => cx.send(other, Grant(content.find("Drone").unwrap())),
            6 => flags.set(status::NO_COLLISIONS, random.below(2) == 0),
            7 => {
                let resource: Id<Resource> = content.find("GOLD").unwrap();
                cx.defer_after(Ticks(2), Deposit { team: cx.team(), resource, amount: 1 });
            }
            _ => at.0 += (random.direction() * 6.0).extend(0.0),
        }
        // All wake together, so that whole chunks sleep in between.
        Sleep::Until(Tick((cx.tick().0 / 3 + 1) * 3))
    }
}

impl On<Ping> for Mischief {
    fn on(&self, memory: &mut u64, (at, _): Self::Own<'_>, ping: &Ping, cx: &mut Context) {
        digest(memory, ping.0);
        let next = cx.world().nearest_enemy(cx.team(), at.xy(), 30.0);
        if let Some((next, left)) = next.zip(ping.0.checked_sub(1)) {
            cx.send(next.id(), Ping(left));
        }
    }
}

impl On<Spawned> for Mischief {
    fn on(&self, memory: &mut u64, _: Self::Own<'_>, child: &Spawned, _: &mut Context) {
        digest(memory, child.id.to_bits());
    }
}

impl Collide for Mischief {
    fn collide(&self, memory: &mut u64, _: Self::Own<'_>, contact: &Contact, cx: &mut Context) {
        digest(memory, contact.other.to_bits() ^ cx.random().bits());
    }
}

impl Damage for Mischief {
    fn damaged(&self, memory: &mut u64, _: Self::Own<'_>, wound: &Wound, cx: &mut Context) {
        digest(memory, wound.hit.source.map_or(0, ObjectId::to_bits));
        if cx.random().below(50) == 0 {
            cx.sleep(Sleep::NONE);
        }
    }
}

impl Obey<Leap> for Mischief {
    fn obey(&self, _: &mut u64, (at, _): Self::Own<'_>, leap: &Leap, _: &mut Context) -> Reply {
        at.0 += leap.0.extend(0.0);
        Reply::Begun
    }
}

#[derive(Params)]
struct Drift;

stateless! { Drift => &'a mut Position; }

impl UpdateChunk for Drift {
    fn update_chunk(&self, _: &mut [()], positions: &mut [Position], cx: &mut ChunkContext) {
        for (row, at) in positions.iter_mut().enumerate() {
            at.0.y += cx.row(row).random().between(-20.0, 20.0);
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Manner {
    reversed: bool,
    unrecorded: bool,
    inquisitive: bool,
}

/// For each tick, the world's hash and a hash of its events.
fn play(settings: Settings, manner: Manner) -> (Vec<u64>, Vec<u64>) {
    let mut classes = [
        class!(Mischief, hears Ping, Spawned; obeys Leap),
        class!(Drift),
        class!(Flesh),
        class!(Epitaph),
        class!(Perk),
    ];
    if manner.reversed {
        classes.reverse();
    }
    let mut registry = Registry::new();
    classes.into_iter().fold(&mut registry, Registry::class).event::<Note>();
    let mut game = Game::with(&registry, INI, settings.map_size(Vec2::splat(400.0)));
    let (any, steel, teams) = (game.id("Any"), game.id("Steel"), [game.red, game.blue]);
    let (sim, mut random) = (&mut game.sim, Random::keyed(&[7]));
    sim.record_all(!manner.unrecorded);
    let spawns = (0..4200).map(|number| {
        let at = Vec3::new(random.between(-20.0, 420.0), random.between(-20.0, 420.0), 0.0);
        Spawn::new(any, at).team(teams[number % 2])
    });
    sim.spawn_all(spawns).unwrap();

    let mut tick = |tick: u32| {
        let ids: Vec<_> = sim.objects().collect();
        for queued in [false, true, true] {
            let group: Vec<_> = (0..40).map(|_| *random.pick(&ids).unwrap()).collect();
            let command = Command::new(group, Leap(random.direction() * 9.0));
            sim.order(command.by(teams[0]).queued(queued)).unwrap();
        }
        if manner.inquisitive {
            sim.view().near(Vec2::ZERO, 90.0).count(|_| true);
            sim.inspect(ids[0]).unwrap();
        }
        match tick {
            5 => sim.grant(teams[1], steel).unwrap(),
            _ if tick % 4 == 2 => sim.send(ids[..9].to_vec(), Ping(3)).unwrap(),
            _ => {}
        }
        sim.step().unwrap();
        let mut events = Hasher::new(sim.content().symbols());
        for record in sim.events() {
            (record.tick, record.object, record.template, record.position).write(&mut events);
            events.text(&format!("{} {}", record.name(), record.value()));
        }
        (sim.hash(), events.finish())
    };
    let hashes = (0..24).map(&mut tick).unzip();
    let counts = [sim.count::<Died>(), sim.count::<Removed>(), sim.count::<Upgraded>()];
    assert!(counts.iter().all(|&count| count > 100) && sim.count::<Refused>() > 100, "{counts:?}");
    hashes
}

fn on(executor: impl Executor + 'static) -> Settings {
    Settings::default().executor(Arc::new(executor))
}

#[test]
fn threads_executors_and_chaos_change_nothing() {
    let expected = play(Settings::default(), Manner::default());
    let pool = |threads| on(Pool::new(threads).unwrap());
    for (name, settings) in [
        ("1 thread", pool(1)),
        ("2 threads", pool(2)),
        ("3 threads", pool(3)),
        ("16 threads", pool(16)),
        ("rayon", on(Rayon::global())),
        ("serial chaos", Settings::default().chaos(Some(1))),
        ("threaded chaos", pool(3).chaos(Some(2))),
    ] {
        assert_eq!(play(settings, Manner::default()), expected, "{name}");
    }
}

#[test]
fn looking_and_the_order_of_registration_change_nothing_but_the_seed_does() {
    let plain = Manner::default();
    let expected = play(Settings::default(), plain);
    let curious = Manner { inquisitive: true, reversed: true, ..plain };
    assert_eq!(play(Settings::default().profile(true), curious), expected);
    assert_eq!(play(Settings::default(), Manner { unrecorded: true, ..plain }).0, expected.0);
    assert_ne!(play(Settings::default().seed(2), plain).1, expected.1);
}
