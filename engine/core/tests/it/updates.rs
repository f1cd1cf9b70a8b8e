//! Sleeping, waking, stages and kernels.

use phalanx_core::prelude::*;
use phalanx_core::status;

use crate::support::*;

/// Notes its stage whenever it is woken, and goes on when disabled or dead.
struct Watcher<const EARLY: bool>;

impl<const EARLY: bool> Module for Watcher<EARLY> {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.wake_on::<Position>();
    }
}

impl<const EARLY: bool> Update for Watcher<EARLY> {
    const STAGE: Stage = if EARLY { Stage::Ai } else { Stage::Weapons };
    const STARTS_ASLEEP: bool = true;

    fn update(&self, _: &mut (), _: (), cx: &mut Context) -> Sleep {
        note(cx, if EARLY { "early" } else { "late" });
        Sleep::Forever
    }
}

/// Sleeps for as long as it is told.
struct Alarm;

impl Update for Alarm {
    const WHILE_DEAD: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(&self, _: &mut (), _: (), cx: &mut Context) -> Sleep {
        note(cx, "ring");
        Sleep::Forever
    }
}

impl On<Ping> for Alarm {
    fn on(&self, _: &mut (), _: (), delay: &Ping, cx: &mut Context) {
        cx.sleep(Sleep::For(Ticks(delay.0)));
    }
}

stateless! { Alarm => (); }

fn beat(_: &mut Position, cx: &mut Context) -> Sleep {
    note(cx, "beat");
    Sleep::For(Ticks(3))
}

fn clock() -> (Game, ObjectId) {
    let mut registry = registry();
    registry.class(class!(Alarm, hears Ping)).template("Clock", |setup| {
        setup.attach("beat", Acts(beat));
        setup.attach("alarm", Alarm);
    });
    let ini = "Object Clock\n Behavior = Epitaph Tag\n Words = dead\n End\nEnd";
    let mut game = Game::new(&registry, ini);
    let clock = game.spawn("Clock", 0.0, game.red);
    (game, clock)
}

#[test]
fn a_module_updates_only_when_its_sleep_is_over() {
    let (mut game, clock) = clock();
    assert_eq!(game.run(5), ["0 beat", "0 ring", "3 beat"]);
    game.sim.send([clock], Ping(2)).unwrap();
    assert_eq!(game.run(5), ["6 beat", "7 ring", "9 beat"]);
    let updates: Vec<_> = game.sim.profile().modules.iter().map(|each| each.updates).collect();
    assert_eq!(updates, [0, 4, 2]);
}

#[test]
fn being_disabled_delays_an_update_and_dying_ends_it() {
    let (mut game, clock) = clock();
    game.sim.get_mut::<Flags<Status>>(clock).unwrap().insert(status::DISABLED);
    assert_eq!(game.run(4), ["0 ring"]);
    game.sim.get_mut::<Flags<Status>>(clock).unwrap().remove(status::DISABLED);
    assert_eq!(game.run(1), ["4 beat"]);
    game.sim.send([clock], Hit::kill()).unwrap();
    game.sim.send([clock], Ping(3)).unwrap();
    assert_eq!(game.run(9), ["5 dead", "8 ring"]);
}

#[test]
fn a_signal_reaches_later_stages_at_once_and_earlier_ones_next_tick() {
    fn signal(_: &mut Position, cx: &mut Context) -> Sleep {
        cx.signal::<Position>();
        Sleep::Until(Tick(cx.tick().0 + 3))
    }
    let mut registry = registry();
    registry.class(class!(Watcher<true>)).class(class!(Watcher<false>));
    registry.template("Post", |setup| {
        setup.attach("late", Watcher::<false>);
        setup.attach("signal", Acts(signal));
        setup.attach("early", Watcher::<true>);
    });
    let mut game = Game::new(&registry, "");
    game.spawn("Post", 0.0, game.red);
    assert_eq!(game.run(5), ["0 late", "1 early", "3 late", "4 early"]);
}

#[test]
fn a_sleeper_still_wakes_after_its_row_has_moved_to_another_chunk() {
    let (mut game, first) = clock();
    let others = game.sim.spawn_all([Spawn::new(game.id("Clock"), Vec3::ZERO); 256]).unwrap();
    game.run(1);
    game.sim.send([others[255]], Ping(4)).unwrap();
    game.sim.remove(first).unwrap();
    let mut notes = game.run(6);
    notes.retain(|note| note.ends_with("ring"));
    assert_eq!(notes, ["5 ring"]);
}

#[test]
fn a_crowd_staggers_its_first_turn_and_a_few_do_not() {
    fn tell(_: &mut Position, cx: &mut Context) -> Sleep {
        let delay = cx.stagger(Ticks(30));
        note(cx, delay.0);
        Sleep::Forever
    }
    let counts = |crowd: usize| {
        let mut game =
            Game::new(registry().template("Bell", |it| it.attach("tell", Acts(tell))), "");
        game.sim.spawn_all(vec![Spawn::new(game.id("Bell"), Vec3::ZERO); crowd]).unwrap();
        let notes = game.run(1);
        (0..30)
            .map(|delay| notes.iter().filter(|&it| *it == format!("0 {delay}")).count())
            .collect()
    };
    let [few, many]: [Vec<_>; 2] = [15, 3000].map(counts);
    assert_eq!((few[0], many.iter().sum()), (15, 3000));
    assert!(many.iter().all(|count| (60..140).contains(count)), "{many:?}");
}
