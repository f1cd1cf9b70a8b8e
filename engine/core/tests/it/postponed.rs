//! Work that hooks put off until their pass is over.

use phalanx_core::Error;
use phalanx_core::prelude::*;

use crate::support::*;

#[test]
fn postponed_messages_arrive_by_id_before_the_next_round_even_after_removal() {
    fn hear(&Ping(step): &Ping, cx: &mut Context) {
        note(cx, format!("#{} {step} {}", cx.id(), cx.has_postponed()));
        match step {
            0 => cx.postpone(Ping(2)),
            1 if cx.id().index() == 0 => cx.remove(),
            1 => cx.send(cx.id(), Ping(3)),
            _ => {}
        }
    }
    fn start(_: &mut Position, cx: &mut Context) -> Sleep {
        cx.send(cx.id(), Ping(0));
        cx.send(cx.id(), Ping(1));
        Sleep::Forever
    }
    let mut registry = registry();
    registry.template("Idler", |setup| {
        setup.attach("start", Acts(start));
        setup.attach("hear", Hears(hear));
    });
    let mut game = Game::with(&registry, "", Settings::default().chaos(Some(3)));
    for x in [9.0, 0.0] {
        game.spawn("Idler", x, game.red);
    }
    let notes = game.run(2);
    assert_eq!(notes[..4], ["0 #0 0 false", "0 #0 1 true", "0 #1 0 false", "0 #1 1 true"]);
    assert_eq!(notes[4..], ["0 #0 2 false", "0 #1 2 false", "0 #1 3 false"]);
}

#[test]
fn postponing_what_the_module_does_not_hear_is_an_error() {
    fn put_off(_: &mut Position, cx: &mut Context) -> Sleep {
        cx.postpone(Ping(0));
        Sleep::NONE
    }
    let mut registry = registry();
    registry.template("Idler", |setup| setup.attach("put off", Acts(put_off)));
    let mut game = Game::new(&registry, "");
    game.spawn("Idler", 0.0, game.red);
    assert!(matches!(game.sim.step(), Err(Error::Unregistered { name: "Ping", .. })));
}
