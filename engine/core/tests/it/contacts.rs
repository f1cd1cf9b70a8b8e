//! Who is told of touching whom.

use phalanx_core::prelude::*;
use phalanx_core::{kind, status};

use crate::support::*;

/// Notes `own index>other's index`.
struct Bumper<const ALLIES: bool>;

impl<const ALLIES: bool> Module for Bumper<ALLIES> {
    type State = ();
    type Own<'a> = ();
}

impl<const ALLIES: bool> Collide for Bumper<ALLIES> {
    const WITH_ALLIES: bool = ALLIES;

    fn collide(&self, _: &mut (), _: (), contact: &Contact, cx: &mut Context) {
        note(cx, format!("{}>{}", cx.id().index(), contact.other.index()));
    }
}

struct Teleporter;

#[derive(State, Clone)]
struct Jump(f32);

impl Order for Jump {}

impl Obey<Jump> for Teleporter {
    fn obey(&self, _: &mut (), at: &mut Position, jump: &Jump, _: &mut Context) -> Reply {
        at.0.x = jump.0;
        Reply::Done
    }
}

stateless! {
    Teleporter => &'a mut Position;
}

fn game() -> Game {
    fn creep(at: &mut Position, cx: &mut Context) -> Sleep {
        at.0.y += 0.01;
        if cx.tick() == Tick(0) { Sleep::NONE } else { Sleep::Forever }
    }
    let mut registry = registry();
    registry.class(class!(Bumper<true>)).class(class!(Bumper<false>));
    registry.class(class!(Teleporter, obeys Jump));
    registry.template("Car", |setup| {
        setup.attach("creep", Acts(creep));
        setup.attach("bump", Bumper::<true>);
        setup.attach("jump", Teleporter);
    });
    registry.template("Mine", |setup| setup.attach("bump", Bumper::<false>));
    registry.template("Ghost", |setup| setup.add_flag(kind::NO_COLLIDE));
    registry.template("Phased", |setup| setup.add_flag(status::NO_COLLISIONS));
    registry.template("Debris", |setup| setup.leave_grid());
    Game::new(&registry, "")
}

#[test]
fn each_of_a_pair_is_told_once_a_tick_while_one_of_them_moves() {
    let mut game = game();
    for x in [0.0, 1.5, 4.0] {
        game.spawn("Car", x, game.red);
    }
    assert_eq!(game.run(4), ["0 0>1", "0 1>0", "1 0>1", "1 1>0"]);
}

#[test]
fn allies_the_intangible_and_what_is_far_above_can_be_left_out() {
    let mut game = game();
    game.spawn("Car", 0.0, game.red);
    game.spawn("Mine", 1.0, game.blue);
    game.spawn("Mine", 1.0, game.red);
    for template in ["Ghost", "Phased", "Debris"] {
        game.spawn(template, 0.0, game.blue);
    }
    game.sim.spawn(Spawn::new(game.id("Mine"), Vec3::Z * 2.5)).unwrap();
    assert_eq!(game.run(1), ["0 0>1", "0 0>2", "0 1>0"]);
}

#[test]
fn a_move_by_order_makes_contacts_though_the_whole_chunk_sleeps() {
    let mut game = game();
    let car = game.spawn("Car", 0.0, game.red);
    game.spawn("Mine", 50.0, game.blue);
    game.run(3);
    game.sim.order(Command::new([car], Jump(50.0))).unwrap();
    assert_eq!(game.run(2), ["3 0>1", "3 1>0"]);
}

#[test]
fn a_long_step_in_an_update_touches_what_it_passes_and_a_jump_does_not() {
    fn dash(at: &mut Position, _: &mut Context) -> Sleep {
        at.0.x += 50.0;
        Sleep::NONE
    }
    let mut registry = registry();
    registry.class(class!(Bumper<false>)).class(class!(Teleporter, obeys Jump));
    registry.template("Dart", |setup| {
        setup.attach("dash", Acts(dash));
        setup.attach("jump", Teleporter);
    });
    registry.template("Mine", |setup| setup.attach("bump", Bumper::<false>));
    let mut game = Game::new(&registry, "");
    let dart = game.spawn("Dart", 0.0, game.red);
    for x in [20.0, 50.0, 150.0, 220.0] {
        game.spawn("Mine", x, game.blue);
    }
    assert_eq!(game.run(2), ["0 1>0", "0 2>0"]);
    game.sim.order(Command::new([dart], Jump(200.0))).unwrap();
    assert_eq!(game.run(1), ["2 4>0"]);
}
