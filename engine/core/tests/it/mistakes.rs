//! What a game gets wrong comes back as an error that names the culprit.

use phalanx_core::Error;
use phalanx_core::prelude::*;

use crate::support::*;

fn refusal(registry: &Registry) -> String {
    Simulation::new(load(registry, ""), Settings::default()).err().unwrap().to_string()
}

fn failure(act: fn(&mut Position, &mut Context) -> Sleep) -> String {
    let mut registry = registry();
    registry.template("Bomb", move |setup| setup.attach("fuse", Acts(act)));
    let mut game = Game::with(&registry, "", Settings::default().max_objects(4));
    game.spawn("Bomb", 0.0, game.red);
    let error = (0..5).find_map(|_| game.sim.step().err()).unwrap().to_string();
    assert_eq!(game.sim.step().unwrap_err().to_string(), error, "it stays stopped");
    error
}

#[test]
fn mistakes_in_registering_are_diagnostics() {
    struct Greedy;
    stateless! { Greedy => (&'a mut Health, &'a Health); }
    keywords! { mod clash: DamageType { ZAP } }
    #[derive(State, Clone)]
    #[state(name = "Note")]
    struct Twin;
    impl Event for Twin {}

    for (text, expected) in [
        (refusal(registry().class(class!(Greedy))), "the class Greedy cannot have its `Own` parts"),
        (refusal(registry().template("T", |it| it.attach("t", Greedy))), "is not registered"),
        (refusal(registry().keywords(clash::KEYWORDS)), "`ZAP` cannot have its number"),
        (refusal(registry().class(class!(Hears<Hit>, hears Hit))), "cannot hear `Hit`"),
        (refusal(registry().event::<Twin>()), "two types of event are named `Note`"),
    ] {
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn a_panic_names_the_module_and_its_object() {
    assert_eq!(failure(|_, _| panic!("bang")), "Acts `fuse` of Bomb #0 panicked: bang");
}

#[test]
fn an_unregistered_effect_and_runaway_spawning_stop_the_simulation() {
    let defer = |_: &mut Position, cx: &mut Context| {
        cx.defer(Ping(0));
        Sleep::NONE
    };
    assert_eq!(failure(defer), "`Ping` is not registered: call `Registry::effect` for it");
    let split = |at: &mut Position, cx: &mut Context| {
        cx.spawn(cx.template().id(), at.0);
        Sleep::NONE
    };
    assert_eq!(failure(split), "there would be more than 4 objects");
}

#[test]
fn a_bad_spawn_adds_nothing_and_harms_nothing() {
    let mut game = Game::new(registry().template("Rock", |_| {}), "");
    let spawns = [Vec3::ZERO, Vec3::NAN].map(|at| Spawn::new(game.id("Rock"), at));
    assert!(matches!(game.sim.spawn_all(spawns), Err(Error::Invalid(_))));
    game.run(1);
    assert_eq!(game.sim.object_count(), 0);
}
