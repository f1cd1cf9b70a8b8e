//! A crate's own interfaces, stages and structs of parts, and the order of rules.

use std::sync::Arc;

use phalanx_core::event::Refused;
use phalanx_core::prelude::*;
use phalanx_core::{
    Class, Created, Dispatcher, Hook, Implements, Interface, ModuleColumn, Visit, refusal,
};
use phalanx_jobs::Pool;

use crate::support::*;

/// Gives a number each time that it is polled.
trait Sensor: Module {
    fn read(&self, cx: &mut Context) -> u64;
}

struct Sensing;

impl Interface for Sensing {
    type Call = ();
    type Answer = u64;
    /// The sum of a module's readings.
    type Terms = ModuleColumn<u64>;

    fn register(registry: &mut Registry) {
        registry.dispatcher::<Polling>("poll");
        registry.dispatcher::<Calibrating>("calibrate").before("create");
    }
}

impl<M: Sensor> Implements<Sensing, M> for Class {
    fn terms(_: &M, setup: &mut Setup) -> ModuleColumn<u64> {
        setup.module_column("sum", 0)
    }

    fn call(sensor: &M, _: &mut M::State, _: M::Own<'_>, (): &(), cx: &mut Context) -> u64 {
        sensor.read(cx)
    }
}

/// An interface with nothing to it, for a class that has two.
trait Painted: Module {}

struct Painting;

impl Interface for Painting {
    type Call = ();
    type Answer = ();
    type Terms = ();
}

impl<M: Painted> Implements<Painting, M> for Class {
    fn terms(_: &M, _: &mut Setup) {}

    fn call(_: &M, _: &mut M::State, _: M::Own<'_>, (): &(), _: &mut Context) {}
}

#[derive(State, Clone)]
struct Poll;

struct Polling(Vec<(Hook<Sensing>, ModuleColumn<u64>)>);

impl Dispatcher for Polling {
    type Message = Poll;
    const INSTEAD: &str = "implement `Sensor`";

    fn new(template: &Template) -> Option<Self> {
        Some(Self(template.hooks::<Sensing>().map(|(hook, &sum)| (hook, sum)).collect()))
    }

    fn dispatch(&self, _: &Poll, object: &mut Visit) {
        for &(hook, sum) in &self.0 {
            *object.value(sum) += object.call(hook, &());
        }
        object.part::<Position>().unwrap().0.y += 1.0;
    }
}

struct Calibrating;

impl Dispatcher for Calibrating {
    type Message = Created;
    const INSTEAD: &str = "implement `Create`";

    fn new(template: &Template) -> Option<Self> {
        template.hooks::<Sensing>().next().map(|_| Self)
    }

    fn dispatch(&self, _: &Created, object: &mut Visit) {
        note(object.context(), "calibrated");
    }
}

struct Dice;
struct RedDice;

stateless! { Dice => (); RedDice => (); }

impl Sensor for Dice {
    fn read(&self, cx: &mut Context) -> u64 {
        1 + cx.random().below(6)
    }
}

impl Sensor for RedDice {
    fn read(&self, _: &mut Context) -> u64 {
        10
    }
}

impl Painted for RedDice {}

fn casino(settings: Settings) -> Game {
    let mut registry = registry();
    registry.class(class!(Dice)).class(class!(RedDice; implements Sensing, Painting));
    registry.template("Table", |setup| {
        setup.attach("born", Born(|_, cx| note(cx, "created")));
        setup.attach("plain", Dice);
        setup.attach("red", RedDice);
    });
    Game::with(&registry, "", settings)
}

#[test]
fn a_dispatcher_runs_hooks_and_keeps_a_column_for_each() {
    let mut game = casino(Settings::default());
    let table = game.spawn("Table", 0.0, game.red);
    assert_eq!(game.run(1), ["0 calibrated", "0 created"]);
    (0..2).for_each(|_| game.sim.send([table], Poll).unwrap());

    let row = game.sim.inspect(table).unwrap();
    assert_eq!(row.field("red/RedDice#sum").unwrap().to_string(), "20");
    assert_ne!(row.field("plain/Dice#sum").unwrap().to_string(), "0");
    assert_eq!(game.sim.view().get::<Position>(table), Some(&Position(Vec3::Y * 2.0)));
    assert_eq!(game.sim.template_of(table).unwrap().hooks::<Painting>().count(), 1);
}

#[test]
fn its_hooks_give_one_result_on_any_threads() {
    let hash = |settings| {
        let mut game = casino(settings);
        let tables = game.sim.spawn_all([Spawn::new(game.id("Table"), Vec3::ZERO); 900]).unwrap();
        for _ in 0..3 {
            game.sim.send(tables.iter().copied(), Poll).and(game.sim.step()).unwrap();
        }
        game.sim.hash()
    };
    let shuffled = Settings::default().executor(Arc::new(Pool::new(3).unwrap())).chaos(Some(1));
    assert_eq!(hash(Settings::default()), hash(shuffled));
}

#[test]
fn hearing_a_message_that_has_a_dispatcher_is_an_error() {
    let content = load(registry().class(class!(Dice)).class(class!(Hears<Poll>, hears Poll)), "");
    assert!(content.diagnostics().to_string().contains("implement `Sensor`"));
}

#[test]
fn a_stage_of_its_own_runs_between_the_standard_ones() {
    #[derive(Parts)]
    struct Place<'a> {
        position: &'a mut Position,
        health: Option<&'a Health>,
    }

    #[derive(Parts)]
    struct Nested<'a> {
        place: Place<'a>,
        heading: &'a Heading,
    }

    struct Early;
    stateless!(Early => Nested<'a>;);
    impl Update for Early {
        const STAGE: Stage = Stage::after(Stage::Physics);

        fn update(&self, _: &mut (), own: Nested, _: &mut Context) -> Sleep {
            assert!(own.place.health.is_none());
            own.place.position.0.x += 7.0 * own.heading.0.x;
            Sleep::Forever
        }
    }

    let mut registry = registry();
    registry.class(class!(Early)).template("Runner", |setup| {
        setup.attach("ordinary", Acts(|at, cx| (note(cx, at.0.x), Sleep::Forever).1));
        setup.attach("early", Early);
    });
    let mut game = Game::new(&registry, "");
    game.spawn("Runner", 0.0, game.red);
    assert_eq!(game.run(1), ["0 7"]);
}

#[test]
fn rules_run_before_and_after_each_other_or_say_why_they_cannot() {
    let append = |digit: f32| {
        move |setup: &mut Setup<'_>| {
            let earlier = setup.part::<Health>().map_or(0.0, |health| health.max);
            setup.set_part(Health::full(earlier * 10.0 + digit));
        }
    };
    let mut registry = registry();
    registry.template("Rock", |_| {}).template_rule("a", append(1.0)).after("b");
    registry.template_rule("b", append(2.0));
    registry.template_rule("c", append(3.0)).before("b");
    assert_eq!(load(&registry, "").templates()[0].part(), Some(&Health::full(321.0)));

    let problems = |registry: &Registry| load(registry, "").diagnostics().to_string();
    registry.template_rule("b", append(2.0)).after("a");
    assert!(problems(&registry).contains("a after b after a"), "{}", problems(&registry));
    registry.template_rule("b", append(2.0)).before("z");
    assert!(problems(&registry).contains("`b` is ordered against `z`, which does not exist"));
}

#[test]
fn a_refusal_has_a_code() {
    let mut game = Game::new(registry().template("Rock", |_| {}), "");
    let rock = game.spawn("Rock", 0.0, game.red);
    game.sim.order(Command::new([rock], Hit::kill()).by(game.red)).unwrap();
    game.sim.refuse(rock, "it is too heavy").unwrap();
    game.run(1);
    let refusals = game.sim.events().filter_map(|record| record.get::<Refused>());
    let refusals: Vec<_> = refusals.map(|it| (&*it.reason, &*it.code)).collect();
    assert_eq!(
        refusals,
        [("it is too heavy", "OTHER"), (refusal::NOT_FOR_PLAYERS, "NOT_FOR_PLAYERS")]
    );
}
