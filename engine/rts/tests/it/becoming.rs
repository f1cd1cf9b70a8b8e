//! An object changes template, and what refers to it follows.

use phalanx_core::event::OrderEnded;
use phalanx_core::{Observer, TemplateChanged};
use phalanx_ecs::Transform;
use phalanx_snapshot::{Snapshot, column};

use crate::containers::{carriers, load};
use crate::modifiers::changes;
use crate::support::*;

impl Game {
    fn turn(&mut self, object: ObjectId, template: &str) {
        self.sim.change_template(object, self.id(template)).unwrap();
    }
}

#[test]
fn the_bitten_turn_and_change_sides_with_their_id_and_wounds() {
    let mut game = changes("");
    let [_, peasant] = game.face_off("Ghoul", "Peasant", 25.0);
    game.run_until(60, |game| game.all("Ghoul").contains(&peasant));
    let wounded = game.health(peasant);
    assert_eq!((game.get::<Team>(peasant), wounded < 100.0), (&game.team(Blue), true));
    game.run(100);
    assert_eq!((game.health(peasant), game.stacks(peasant, "Bitten")), (wounded, 0));
    assert_eq!(game.ticks_of::<TemplateChanged>(peasant).len(), 1);
}

#[test]
fn a_cure_stops_the_clock() {
    let mut game = changes("");
    let peasant = game.spawn("Peasant", Blue, (100.0, 100.0));
    game.modify(peasant, "Bitten");
    game.run(20);
    game.sim.unmodify(peasant, game.id("Bitten")).unwrap();
    game.run(100);
    assert_eq!(game.only("Peasant"), peasant);
}

#[test]
fn it_keeps_its_orders_its_modifiers_and_its_attackers() {
    let mut game = changes("");
    let [_, peasant] = game.face_off("Soldier", "Peasant", 50.0);
    game.modify(peasant, "Hardy");
    game.order(peasant, Move { to: Vec2::new(150.0, 160.0) });
    game.sim
        .order(Command::new([peasant], Move { to: Vec2::new(100.0, 160.0) }).queued(true))
        .unwrap();
    game.run(10);
    game.grant(peasant, "Kit");
    assert!(game.all("Soldier").contains(&peasant));
    game.run_until(200, |game| game.distance(peasant, (100.0, 160.0)) < 6.0);
    assert!(game.get::<Health>(peasant).max == 200.0 && game.wounds(peasant).len() > 2);
}

#[test]
fn an_order_that_the_new_template_cannot_carry_out_fails() {
    let mut game = changes("");
    let walker = game.spawn("Walker", Blue, (100.0, 100.0));
    game.order(walker, Move { to: Vec2::new(500.0, 100.0) });
    game.run(10);
    game.turn(walker, "House");
    game.run(10);
    let codes = game.told::<OrderEnded>(walker, "code");
    assert!(matches!(&codes[..], [code] if code.contains("TEMPLATE_CHANGED")), "{codes:?}");
}

#[test]
fn cells_are_blocked_while_it_is_an_obstacle() {
    let mut game = changes("");
    let thing = game.spawn("Walker", Blue, (200.0, 200.0));
    let is_free = |game: &mut Game| {
        game.run(1);
        let at = Vec2::new(205.0, 205.0);
        let content = game.sim.content().clone();
        let walker = content.template(game.id("Walker")).unwrap();
        nearest_open(game.sim.view(), walker, at) == Some(at)
    };
    game.turn(thing, "House");
    assert!(!is_free(&mut game));
    game.turn(thing, "Walker");
    assert!(is_free(&mut game));
}

#[test]
fn riders_stay_only_while_there_is_a_seat_for_them() {
    let mut game = carriers("ChildObject Coach Bus\n End\n ChildObject Guest Rider\n End");
    let bus = game.spawn("Bus", Blue, (200.0, 200.0));
    let [guest, giant] = load(&mut game, bus, Blue);
    game.turn(bus, "Coach");
    game.turn(guest, "Guest");
    game.turn(giant, "Truck");
    game.run(2);
    assert_eq!([guest, giant].map(|each| container_of(&game.sim, each)), [Some(bus), None]);

    game.turn(bus, "Dummy");
    game.run(2);
    assert!(game.is_alive(guest) && !game.has(guest, status::ENCLOSED));
}

#[test]
fn children_and_the_picture_follow() {
    let mut game = changes("");
    let [parent, child] = ["Dummy", "Token"].map(|it| game.spawn(it, Blue, (100.0, 100.0)));
    game.sim.attach(child, parent, Transform::default()).unwrap();
    let (mut observer, mut snapshot) = (Observer::new(&mut game.sim), Snapshot::default());
    observer.capture(&game.sim, &mut snapshot);
    game.turn(parent, "Walker");
    game.order(parent, Move { to: Vec2::new(150.0, 100.0) });
    game.run(80);
    assert!(game.distance(child, (150.0, 100.0)) < 6.0);

    observer.capture(&game.sim, &mut snapshot);
    let shown = snapshot.find(column::Id(parent.to_bits())).unwrap();
    assert_eq!(&*shown.template().name, "Walker");
}

#[test]
fn a_factory_that_is_one_no_longer_refunds_its_queue() {
    let mut game = changes("ChildObject Gem Walker\n BuildCost = 70\n BuildTime = 9\n End");
    let hall = game.spawn("Hall", Blue, (100.0, 100.0));
    game.fund(Blue, 70);
    game.order(hall, Produce::new(game.id("Gem")));
    game.run(5);
    assert_eq!(game.money(Blue), 0);
    game.turn(hall, "House");
    assert_eq!(game.money(Blue), 70);
}

#[test]
fn every_template_can_become_every_other_in_the_thick_of_things() {
    for exhibit in &*crate::menagerie::EXHIBITS {
        let run = |chaos| {
            let mut sim = exhibit.stage(|settings| settings.chaos(chaos));
            for tick in 0..exhibit.ticks().min(120) {
                let (objects, mut random): (Vec<_>, _) = (sim.objects().collect(), sim.random(7));
                let templates = sim.content().templates();
                let template = templates[random.bits() as usize % templates.len()].id();
                if let Some(&object) = objects.get(random.bits() as usize % objects.len().max(1)) {
                    sim.change_template(object, template).unwrap();
                }
                sim.step().unwrap_or_else(|error| panic!("{}, {tick}: {error}", exhibit.name));
                if chaos.is_some() && tick % 30 == 0 {
                    let save = sim.save().unwrap();
                    assert!(sim.load(&save).unwrap().is_exact());
                }
            }
            sim.hash()
        };
        assert_eq!(run(None), run(Some(3)), "{}", exhibit.name);
    }
}
