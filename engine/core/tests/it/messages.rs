//! Messages, effects, and spawning from hooks.

use phalanx_core::prelude::*;
use phalanx_core::{Resource, SpawnTicket};

use crate::support::*;

/// A game with one object, which acts once and hears pings.
fn lone(mut registry: Registry, act: fn(&mut Context), hear: fn(&Ping, &mut Context)) -> Game {
    struct Once(fn(&mut Context));
    stateless! { Once => (); }
    impl Update for Once {
        fn update(&self, _: &mut (), _: (), cx: &mut Context) -> Sleep {
            self.0(cx);
            Sleep::Forever
        }
    }
    registry.class(class!(Once)).template("Lone", move |setup| {
        setup.attach("act", Once(act));
        setup.attach("hear", Hears(hear));
    });
    let mut game = Game::new(&registry, "");
    game.spawn("Lone", 0.0, game.red);
    game
}

fn repeat(ping: &Ping, cx: &mut Context) {
    note(cx, ping.0);
}

#[test]
fn delayed_messages_arrive_by_tick_and_then_as_sent() {
    let act = |cx: &mut Context| {
        for (number, delay) in (0..).zip([3, 1, 3, 0]) {
            cx.send_after(Ticks(delay), cx.id(), Ping(number));
        }
    };
    assert_eq!(lone(registry(), act, repeat).run(5), ["0 3", "1 1", "3 0", "3 2"]);
}

#[test]
fn an_endless_exchange_carries_over_and_loses_nothing() {
    let echo = |ping: &Ping, cx: &mut Context| {
        repeat(ping, cx);
        cx.send(cx.id(), Ping(ping.0 + 1));
    };
    let notes = lone(registry(), |cx| cx.send(cx.id(), Ping(0)), echo).run(3);
    let numbers = notes.iter().map(|note| note[2..].parse::<usize>().unwrap());
    assert!(numbers.eq(0..notes.len()));
    assert!(notes[7].starts_with("0 ") && notes.last().unwrap().starts_with("2 "));
}

/// As an effect, it doubles the first player's gold and adds its number.
impl Effect for Ping {
    fn apply(&self, sim: &mut Simulation) {
        let gold: Id<Resource> = sim.content().find("GOLD").unwrap();
        let (team, player) = sim.teams().players().next().unwrap();
        sim.deposit(team, gold, player.amount(gold) + i64::from(self.0));
    }
}

#[test]
fn effects_apply_in_order_and_their_type_can_be_a_message_too() {
    let mut registry = registry();
    registry.declare::<Resource>("GOLD").effect::<Ping>().message::<Ping>();
    let act = |cx: &mut Context| {
        cx.defer_after(Ticks(2), Ping(100));
        cx.defer(Ping(1));
        cx.defer(Ping(10));
        cx.send(cx.id(), Ping(7));
    };
    let mut game = lone(registry, act, repeat);
    let gold = |game: &Game| game.sim.teams().get(game.red).amount(game.id("GOLD"));
    assert_eq!(game.run(2), ["0 7"]);
    assert_eq!(gold(&game), 12);
    game.run(1);
    assert_eq!(gold(&game), 124);
}

/// Lays an egg for each ping, and remembers what came of it.
struct Hen;

impl Module for Hen {
    type State = (Vec<SpawnTicket>, Vec<(SpawnTicket, ObjectId)>);
    type Own<'a> = ();
}

impl On<Ping> for Hen {
    fn on(&self, (laid, _): &mut Self::State, _: (), ping: &Ping, cx: &mut Context) {
        let egg = cx.content().find("Egg").unwrap();
        laid.push(cx.spawn(egg, Vec3::ZERO).with(*ping).ticket());
    }
}

impl On<Spawned> for Hen {
    fn on(&self, (_, hatched): &mut Self::State, _: (), egg: &Spawned, _: &mut Context) {
        hatched.push((egg.ticket, egg.id));
    }
}

#[test]
fn gifts_follow_create_and_each_ticket_goes_back_to_the_module_that_asked() {
    let mut registry = registry();
    registry.class(class!(Hen, hears Ping, Spawned)).template("Coop", |setup| {
        setup.attach("left", Hen);
        setup.attach("right", Hen);
    });
    registry.template("Egg", |setup| {
        setup.attach("hear", Hears(repeat));
        setup.attach("born", Born(|_, cx| note(cx, "born")));
    });
    let mut game = Game::new(&registry, "");
    let coop = game.spawn("Coop", 0.0, game.red);
    game.sim.send([coop], Ping(5)).unwrap();
    assert_eq!(game.run(1), ["0 born", "0 5", "0 born", "0 5"]);
    game.sim.send([coop], Ping(6)).unwrap();
    game.sim.send([coop], Ping(7)).unwrap();

    let (laid, hatched) = game.sim.state::<Hen>(coop, "right").unwrap();
    let hatched: Vec<_> = hatched.iter().map(|&(ticket, id)| (ticket, id.index())).collect();
    assert_eq!(hatched, [(laid[0], 2), (laid[1], 4), (laid[2], 6)]);
    assert_ne!(laid[1], laid[2], "two changes between the same ticks");
}
