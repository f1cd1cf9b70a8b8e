//! Events between objects.

use phalanx_core::event::Dropped;
use phalanx_core::prelude::*;
use phalanx_core::{Broadcast, Heard, Subscription};

use crate::support::*;

/// Whoever hears it rings this often in answer.
#[derive(State, Clone, Copy)]
struct Ring(u32);

impl Broadcast for Ring {}

#[derive(State, Clone, Copy)]
struct Listen(Subscription, bool);

struct Ear;

stateless!(Ear => (););

impl On<Listen> for Ear {
    fn on(&self, _: &mut (), _: (), &Listen(to, is_wanted): &Listen, cx: &mut Context) {
        if is_wanted { cx.subscribe(to) } else { cx.unsubscribe(to) }
    }
}

impl On<Heard<Ring>> for Ear {
    fn on(&self, _: &mut (), _: (), heard: &Heard<Ring>, cx: &mut Context) {
        let Ring(answers) = heard.event;
        (0..answers).for_each(|_| cx.announce(heard.event));
        if answers == 0 {
            note(cx, format!("{} heard {}", cx.id().index(), heard.sender.index()));
        }
    }
}

fn game() -> (Game, [ObjectId; 4]) {
    game_with(Settings::default())
}

fn game_with(settings: Settings) -> (Game, [ObjectId; 4]) {
    let mut registry = registry();
    registry.class(class!(Ear, hears Listen, Heard<Ring>));
    registry.template("Bell", |setup| {
        setup.attach("ear", Ear);
        setup.attach("ringer", Hears::<Ping>(|&Ping(answers), cx| cx.announce(Ring(answers))));
    });
    let mut game = Game::with(&registry, "", settings);
    let bells = [(); 4].map(|()| game.spawn("Bell", 0.0, game.red));
    (game, bells)
}

#[test]
fn subscribers_hear_all_or_one_sender_once_and_in_order() {
    let (mut game, [a, b, all, one]) = game();
    game.sim.send([all], Listen(Subscription::to::<Ring>(), true)).unwrap();
    game.sim.send([all, one], Listen(Subscription::to_sender::<Ring>(b), true)).unwrap();
    game.sim.send([b, a], Ping(0)).unwrap();
    assert_eq!(game.run(1), ["0 2 heard 0", "0 2 heard 1", "0 3 heard 1"]);

    game.sim.send([all], Listen(Subscription::to::<Ring>(), false)).unwrap();
    game.sim.announce(a, Ring(0)).unwrap();
    game.sim.announce(b, Ring(0)).unwrap();
    assert_eq!(game.run(1), ["1 2 heard 1", "1 3 heard 1"]);
}

#[test]
fn a_subscription_ends_with_either_object() {
    let (mut game, [a, b, c, d]) = game();
    game.sim.send([b], Listen(Subscription::to_sender::<Ring>(a), true)).unwrap();
    game.sim.send([d], Listen(Subscription::to_sender::<Ring>(c), true)).unwrap();
    game.sim.send([d], Listen(Subscription::to::<Ring>(), true)).unwrap();
    [a, d].into_iter().for_each(|id| game.sim.remove(id).unwrap());
    let heirs = [(); 2].map(|()| game.spawn("Bell", 0.0, game.red));
    game.sim.send([heirs[0], heirs[1], c], Ping(0)).unwrap();
    assert_eq!(game.run(1), [""; 0]);
    let left = game.sim.modules().inspect(game.sim.content().symbols()).to_string();
    assert!(left.contains("to_all") && !left.contains("topic"), "{left}");
}

#[test]
fn a_loop_that_multiplies_neither_hangs_a_tick_nor_grows_for_ever() {
    let (sender, warnings) = std::sync::mpsc::channel();
    let settings = Settings::default().on_warning(move |it| sender.send(it.to_string()).unwrap());
    let (mut game, [a, ..]) = game_with(settings);
    game.sim.record_all(false);
    game.sim.send([a], Listen(Subscription::to::<Ring>(), true)).unwrap();
    game.sim.announce(a, Ring(2)).unwrap();
    let dropped = [(); 2].map(|()| {
        let before = game.sim.count::<Dropped>();
        game.run(1);
        game.sim.count::<Dropped>() - before
    });
    assert!(dropped[0] > 0 && dropped[0] == dropped[1], "{dropped:?}");
    let warnings: Vec<_> = warnings.try_iter().collect();
    assert_eq!(warnings.len() as u64, game.sim.count::<Dropped>());
    assert!(warnings[0].contains("`Ring` was dropped") && warnings[0].contains("Bell #0"));
}
