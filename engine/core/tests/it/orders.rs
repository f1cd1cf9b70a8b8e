//! Orders: replacing, queueing and refusing.

use phalanx_core::event::Refused;
use phalanx_core::prelude::*;

use crate::support::*;

/// Work for so many ticks. Zero is done at once, and 99 is too much.
#[derive(State, Clone)]
struct Work(u32);

impl Order for Work {}

struct Worker;

stateless! { Worker => (); }

impl Obey<Work> for Worker {
    fn obey(&self, _: &mut (), _: (), work: &Work, cx: &mut Context) -> Reply {
        note(cx, format!("work {}", work.0));
        match work.0 {
            0 => Reply::Done,
            99 => Reply::Refused("too much"),
            ticks => {
                cx.sleep(Sleep::For(Ticks(ticks)));
                Reply::Begun
            }
        }
    }
}

impl Update for Worker {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, _: &mut (), _: (), cx: &mut Context) -> Sleep {
        cx.finish_order();
        Sleep::Forever
    }
}

/// A worker that has been given orders, each as its work, its tick and whether it is queued.
fn worker(orders: &[(u32, u32, bool)]) -> (Game, ObjectId) {
    let mut registry = registry();
    registry.class(class!(Worker, obeys Work)).template("Rock", |_| {});
    let mut game = Game::new(registry.template("Worker", |it| it.attach("work", Worker)), "");
    let id = game.spawn("Worker", 0.0, game.red);
    for &(work, tick, queued) in orders {
        let command = Command::new([id], Work(work)).by(game.red);
        game.sim.order(command.at(Tick(tick)).queued(queued)).unwrap();
    }
    (game, id)
}

#[test]
fn queued_orders_start_in_turn_also_after_a_refusal() {
    let (mut game, _) = worker(&[(2, 0, true), (99, 0, true), (3, 0, true), (1, 1, true)]);
    assert_eq!(game.run(12), ["0 work 2", "3 work 99", "4 work 3", "8 work 1"]);
}

#[test]
fn an_order_that_begins_cancels_only_those_queued_before_it() {
    let (mut game, _) = worker(&[(5, 0, false), (6, 0, true), (1, 2, false), (7, 2, true)]);
    assert_eq!(game.run(20), ["0 work 5", "2 work 1", "4 work 7"]);
}

#[test]
fn an_order_that_is_done_or_refused_leaves_the_queue_alone() {
    let (mut game, _) = worker(&[(3, 0, false), (6, 0, true), (0, 1, false), (99, 2, false)]);
    assert_eq!(game.run(8), ["0 work 3", "1 work 0", "2 work 99", "4 work 6"]);
}

#[test]
fn a_change_of_team_cancels_the_queue() {
    let (mut game, id) = worker(&[(2, 0, false), (6, 0, true)]);
    game.run(1);
    game.sim.change_team(id, game.blue).unwrap();
    assert_eq!((game.run(8).len(), game.sim.count::<Refused>()), (0, 0));
}

#[test]
fn a_refusal_gives_its_reason() {
    let (mut game, id) = worker(&[(99, 0, false)]);
    let rock = game.spawn("Rock", 0.0, game.red);
    game.sim.order(Command::new([id], Work(1)).by(game.blue)).unwrap();
    game.sim.order(Command::new([id], Hit::kill()).by(game.red)).unwrap();
    game.sim.order(Command::new([rock], Work(1))).unwrap();
    game.run(1);
    let refusals = game.sim.events().filter_map(|record| record.get::<Refused>());
    assert_eq!(
        refusals.map(|refusal| &refusal.reason).collect::<Vec<_>>(),
        [
            "too much",
            "it belongs to another player",
            "players cannot give this order",
            "none of its modules takes this order"
        ]
    );
}
