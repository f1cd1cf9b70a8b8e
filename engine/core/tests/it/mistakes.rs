//! What a game gets wrong comes back as an error that names the culprit.

use std::collections::BTreeSet;
use std::sync::Arc;

use phalanx_core::event::Died;
use phalanx_core::prelude::*;
use phalanx_core::{Broadcast, Error, Reconsider, Subscription};
use phalanx_jobs::Pool;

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

#[derive(State, Clone)]
struct Halt;

impl Order for Halt {}

#[test]
fn hearing_what_is_never_delivered_names_the_class_and_the_cure() {
    #[derive(State, Clone)]
    struct Tax;
    impl Effect for Tax {
        fn apply(&self, _: &mut Simulation) {}
    }
    let mut base = registry();
    base.order::<Halt>().effect::<Tax>();
    for (class, name, cure) in [
        (class!(Hears<Died>, hears Died), "died", "hear a message such as `Death`"),
        (class!(Hears<Halt>, hears Halt), "Halt", "list it after `obeys`"),
        (class!(Hears<Tax>, hears Tax), "Tax", "it is an effect"),
        (class!(Hears<Reconsider>, hears Reconsider), "Reconsider", "implement `Upgradable`"),
    ] {
        let text = refusal(base.clone().class(class.named("Ear")));
        assert!(text.contains(&format!("the class Ear cannot hear `{name}`")), "{text}");
        assert!(text.contains(cure), "{text}");
    }
    let both = base.class(class!(Hears<Tax>, hears Tax)).message::<Tax>();
    assert!(load(both, "").diagnostics().is_empty());
}

#[test]
fn a_class_with_two_kinds_of_update_is_refused() {
    struct Eager;
    stateless!(Eager => (););
    impl Update for Eager {
        fn update(&self, _: &mut (), _: (), _: &mut Context) -> Sleep {
            Sleep::NONE
        }
    }
    impl UpdateChunk for Eager {
        fn update_chunk(&self, _: &mut [()], _: Slices<'_, Self>, _: &mut ChunkContext) {}
    }
    assert!(refusal(registry().class(class!(Eager))).contains("Eager has both"));
}

#[test]
fn sending_what_no_class_hears_names_the_sender_and_the_cure() {
    let senders: [fn(&mut Position, &mut Context) -> Sleep; 3] = [
        |_, cx| (cx.send(cx.id(), Halt), Sleep::NONE).1,
        |_, cx| (cx.send_after(Ticks(2), cx.id(), Halt), Sleep::NONE).1,
        |at, cx| (cx.spawn(cx.template().id(), at.0).with(Halt), Sleep::NONE).1,
    ];
    for text in senders.map(failure) {
        assert!(text.starts_with("the class Acts sends `Halt`, which no class hears"), "{text}");
        assert!(text.contains("after `hears`"), "{text}");
    }

    let mut game = Game::new(registry().order::<Halt>().template("Rock", |_| {}), "");
    let rock = game.spawn("Rock", 0.0, game.red);
    let text = game.sim.send([rock], Halt).unwrap_err().to_string();
    assert!(text.contains("it is an order, so give it with `Context::order` or"), "{text}");
    game.sim.send([rock], Ping(0)).and(game.sim.step()).unwrap();
    Game::new(registry().message::<Halt>(), "").sim.send([], Halt).unwrap();
}

#[test]
fn an_announcement_that_a_listener_cannot_hear_names_its_class() {
    #[derive(State, Clone)]
    struct Alarm;
    impl Broadcast for Alarm {}
    let announce = |registry: &mut Registry| {
        let mut game = Game::new(registry, "");
        let guard = game.spawn("Guard", 0.0, game.red);
        game.sim.announce(guard, Alarm).map_err(|error| error.to_string())
    };
    let subscribes = |setup: &mut Setup<'_>| {
        setup.attach("ear", Born(|_, cx| cx.subscribe(Subscription::to::<Alarm>())));
    };
    let text = announce(registry().template("Guard", subscribes)).unwrap_err();
    assert!(text.starts_with("the class Born cannot hear the announcement `Alarm`"), "{text}");

    let bare = class!(Hears<Alarm>, hears Alarm).named("Ear");
    let text = announce(registry().class(bare).template("Guard", |_| {})).unwrap_err();
    assert!(text.contains("class Ear") && text.contains("`Heard<Alarm>` after `hears`"), "{text}");
    assert_eq!(announce(registry().template("Guard", |_| {})), Ok(()));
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

/// The errors of a world of 600 objects, in several orders of rows and jobs.
fn failures(registry: &Registry) -> BTreeSet<String> {
    let pool = Arc::new(Pool::new(3).unwrap());
    let fail = |chaos| {
        let settings = Settings::default().executor(pool.clone()).chaos(chaos).max_messages(1000);
        let mut game = Game::with(registry, "", settings);
        game.sim.spawn_all([Spawn::new(game.id("Bomb"), Vec3::ZERO); 600]).unwrap();
        (0..20).find_map(|_| game.sim.step().err()).unwrap().to_string()
    };
    [None, Some(1), Some(2), Some(3)].map(fail).into()
}

#[test]
fn of_several_panics_that_of_the_lowest_id_is_reported() {
    fn blow(cx: &Context, every: u32) {
        assert!(cx.id().index() % every != every - 1, "bang");
    }
    let mut updating = registry();
    updating.template("Bomb", |setup| {
        setup.attach("early", Acts(|_, cx| (blow(cx, 50), Sleep::NONE).1));
        setup.attach("late", Acts(|_, cx| (blow(cx, 30), Sleep::NONE).1));
    });
    assert_eq!(failures(&updating), ["Acts `late` of Bomb #29 panicked: bang".into()].into());

    let mut hearing = registry();
    hearing.template("Bomb", |setup| {
        setup.attach("fuse", Acts(|_, cx| (cx.send(cx.id(), Ping(0)), Sleep::NONE).1));
        setup.attach("ear", Hears::<Ping>(|_, cx| blow(cx, 30)));
    });
    assert_eq!(failures(&hearing), ["HearsPing `ear` of Bomb #29 panicked: bang".into()].into());
}

#[test]
fn whatever_multiplies_stops_the_simulation() {
    let echoes: [fn(&Ping, &mut Context); 4] = [
        |&ping, cx| (0..2).for_each(|_| cx.send(cx.id(), ping)),
        |&ping, cx| (0..2).for_each(|_| cx.send_after(Ticks(1), cx.id(), ping)),
        |&ping, cx| (0..5000).for_each(|_| cx.send(cx.id(), ping)),
        |_, cx| (0..5000).for_each(|_| _ = cx.spawn(cx.template().id(), Vec3::ZERO)),
    ];
    for echo in echoes {
        let mut registry = registry();
        registry.template("Bomb", move |setup| {
            setup.attach("fuse", Acts(|_, cx| (cx.send(cx.id(), Ping(0)), Sleep::Forever).1));
            setup.attach("ear", Hears(echo));
        });
        let expected = "there would be more than 3400 messages, effects and spawns on their way";
        assert_eq!(failures(&registry), [expected.into()].into());
    }
}

#[test]
fn an_effect_that_multiplies_or_panics_is_an_error_between_ticks_too() {
    #[derive(State, Clone)]
    struct Hydra(u32);
    impl Effect for Hydra {
        fn apply(&self, simulation: &mut Simulation) {
            assert!(self.0 > 0, "bang");
            (0..self.0).for_each(|_| _ = simulation.defer(Ticks(0), self.clone()));
        }
    }
    for (heads, expected) in [(0, "`effects` panicked: bang"), (20, "there would be more than 99")]
    {
        let settings = Settings::default().max_messages(99);
        let mut game = Game::with(registry().effect::<Hydra>(), "", settings);
        let error = game.sim.defer(Ticks(0), Hydra(heads)).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
        assert_eq!(game.sim.step().unwrap_err().to_string(), error);
    }
}

#[test]
fn a_bad_spawn_adds_nothing_and_harms_nothing() {
    let mut game = Game::new(registry().template("Rock", |_| {}), "");
    let spawns = [Vec3::ZERO, Vec3::NAN].map(|at| Spawn::new(game.id("Rock"), at));
    assert!(matches!(game.sim.spawn_all(spawns), Err(Error::Invalid(_))));
    game.run(1);
    assert_eq!(game.sim.object_count(), 0);
}
