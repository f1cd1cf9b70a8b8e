//! Queues, exits, command sets and research.

use phalanx_core::Upgrade;

use crate::support::*;

/// The templates of the exhibit of bases and some more, with 1,000 for blue.
pub(crate) fn base(more: &str) -> Game {
    let mut game = Game::new(&format!("{}\n{more}", include_str!("../menagerie/bases.ini")));
    game.fund(Blue, 1000);
    game
}

pub(crate) fn produce(game: &mut Game, factory: ObjectId, template: &str) {
    game.order(factory, Produce::new(game.id(template)));
}

fn research(game: &mut Game, factory: ObjectId, upgrade: &str) {
    game.order(factory, Research { upgrade: game.id(upgrade) });
}

pub(crate) fn births(game: &Game, template: &str) -> Vec<u32> {
    let born = |&id: &ObjectId| game.ticks_of::<phalanx_core::event::Spawned>(id)[0];
    game.all(template).iter().map(born).collect()
}

#[test]
fn a_queue_is_paid_for_at_once_and_made_in_turn() {
    let mut game = base("");
    let works = game.spawn("Works", Blue, (100.0, 100.0));
    game.order(works, SetRally { to: Vec2::new(200.0, 160.0) });
    ["Lorry", "Recruit", "Lorry", "Recruit"]
        .into_iter()
        .for_each(|each| produce(&mut game, works, each));
    game.run(31);
    assert_eq!((game.money(Blue), game.refusals(works)), (300, vec!["its queue is full".into()]));
    assert_eq!(queue_of(&game.sim, works)[0], (Item::Unit(game.id("Lorry")), 0.5));

    game.order(works, Cancel);
    game.run(250);
    assert_eq!((births(&game, "Lorry"), births(&game, "Recruit")), (vec![60], vec![90]));
    assert_eq!(game.money(Blue), 600);
    assert!(game.distance(game.only("Lorry"), (200.0, 160.0)) < 25.0);
}

#[test]
fn two_factories_cannot_spend_the_same_money() {
    let mut game = base("ChildObject Jewel Recruit\n BuildCost = 600\n End");
    let factories = [100.0, 200.0].map(|y| game.spawn("Works", Blue, (100.0, y)));
    factories.into_iter().for_each(|works| produce(&mut game, works, "Jewel"));
    game.run(1);
    assert_eq!(game.money(Blue), 400);
    assert_eq!(game.refusals(factories[1]), ["there is not enough money"]);
}

#[test]
fn a_queue_is_refunded_to_whoever_paid_however_the_factory_is_lost() {
    let losses: [fn(&mut Game, ObjectId); 3] = [
        |game, works| game.kill(works),
        |game, works| game.sim.remove(works).unwrap(),
        |game, works| game.sim.change_team(works, game.team(Red)).unwrap(),
    ];
    for lose in losses {
        let mut game = base("");
        let works = game.spawn("Works", Blue, (100.0, 100.0));
        produce(&mut game, works, "Lorry");
        game.run(10);
        lose(&mut game, works);
        game.run(100);
        assert_eq!((game.money(Blue), game.money(Red), game.all("Lorry").len()), (1000, 0, 0));
    }
}

#[test]
fn a_unit_waits_for_a_closed_door_but_not_for_an_open_one() {
    let mut game = base(
        "ChildObject Hangar Works
           Behavior = ProductionUpdate Queue
             NumDoorAnimations = 1
             DoorOpeningTime = 500
             DoorWaitOpenTime = 2000
           End
         End",
    );
    let hangar = game.spawn("Hangar", Blue, (100.0, 100.0));
    [(); 2].into_iter().for_each(|()| produce(&mut game, hangar, "Recruit"));
    game.run(100);
    assert_eq!(births(&game, "Recruit"), [45, 75]);
    assert!(game.has(hangar, condition::DOOR_1_WAITING_OPEN));
}

#[test]
fn several_units_for_one_price_leave_with_the_exit_delay_between_them() {
    let mut game = base("");
    let camp = game.spawn("Camp", Blue, (100.0, 100.0));
    produce(&mut game, camp, "Recruit");
    game.run(150);
    assert_eq!((births(&game, "Recruit"), game.money(Blue)), (vec![30, 39, 48], 900));
    assert!(game.all("Recruit").iter().all(|&id| game.distance(id, (100.0, 100.0)) > 20.0));
}

#[test]
fn a_spawn_point_holds_its_units_on_the_factory() {
    let mut game = base("");
    let nest = game.spawn("Nest", Blue, (100.0, 100.0));
    produce(&mut game, nest, "Recruit");
    game.run(90);
    assert!((game.distance(game.only("Recruit"), (100.0, 100.0)) - 10.0).abs() < 0.01);
}

#[test]
fn every_line_of_prerequisites_needs_one_of_its_names_or_a_reskin() {
    let mut game = base(
        "ObjectReskin RedPlant Plant
         End
         ChildObject Elite Recruit
           Prerequisites
             Object = Garage Plant
             Object = Shed
           End
         End",
    );
    let works = game.spawn("Works", Blue, (100.0, 100.0));
    for (owner, template, y) in
        [(Blue, "RedPlant", 200.0), (Red, "Shed", 300.0), (Blue, "Shed", 400.0)]
    {
        game.spawn(template, owner, (100.0, y));
        produce(&mut game, works, "Elite");
        game.run(1);
    }
    assert_eq!(game.ticks_of::<Refused>(works), [0, 1]);
    assert_eq!(game.money(Blue), 900);
}

#[test]
fn a_limit_counts_the_living_and_the_queued() {
    let mut game = base("ChildObject Hero Recruit\n MaxSimultaneousOfType = 2\n End");
    let hero = game.spawn("Hero", Blue, (300.0, 300.0));
    let factories = [100.0, 200.0].map(|y| game.spawn("Works", Blue, (100.0, y)));
    factories.into_iter().for_each(|works| produce(&mut game, works, "Hero"));
    game.run(1);
    game.kill(hero);
    produce(&mut game, factories[1], "Hero");
    game.run(40);
    assert_eq!(game.refusals(factories[1]), ["no more of those are allowed"]);
    assert_eq!(game.all("Hero").len(), 2);
}

#[test]
fn the_current_command_set_says_what_is_offered() {
    let mut game = base("");
    let school = game.spawn("School", Blue, (100.0, 100.0));
    let listed = |game: &Game| -> Vec<_> {
        let offers = offers(&game.sim, school);
        offers.iter().map(|it| (it.slot, it.item, it.cost, it.refusal.is_none())).collect()
    };
    let [recruit, lorry] = ["Recruit", "Lorry"].map(|name| Item::Unit(game.id(name)));
    let annex = Item::Upgrade(game.id("Annex"));
    assert_eq!(listed(&game), [(1, recruit, 100, true), (4, annex, 50, true)]);

    produce(&mut game, school, "Lorry");
    research(&mut game, school, "Annex");
    game.run(1);
    assert_eq!(game.refusals(school), ["its command set has no button for that"]);
    assert_eq!(listed(&game)[1], (4, annex, 50, false));
    game.run(30);
    assert_eq!(listed(&game), [(2, lorry, 300, true)]);
}

#[test]
fn a_player_upgrade_is_bought_once_and_an_object_upgrade_once_each() {
    let mut game = base("");
    let [first, second] = [100.0, 200.0].map(|y| game.spawn("Works", Blue, (100.0, y)));
    for _ in 0..2 {
        for upgrade in ["Tactics", "Annex"] {
            [first, second].into_iter().for_each(|works| research(&mut game, works, upgrade));
        }
        game.run(70);
    }
    assert_eq!(game.money(Blue), 1000 - 200 - 2 * 50);
    assert_eq!(
        game.refusals(second)[..2],
        ["the upgrade is queued already", "the upgrade is held already"]
    );
    assert!(game.sim.teams().get(game.team(Blue)).upgrades().has(game.id("Tactics")));
    assert!(game.has(second, game.id::<Upgrade>("Annex")));
}

#[test]
fn a_discount_applies_to_its_kinds_while_its_source_is_owned() {
    let mut game = base("");
    let [works, refinery] =
        [("Works", 100.0), ("Refinery", 200.0)].map(|(it, y)| game.spawn(it, Blue, (100.0, y)));
    game.grant(refinery, "Kit");
    assert!(game.has(refinery, condition::CAPTURED));
    ["Lorry", "Recruit"].into_iter().for_each(|each| produce(&mut game, works, each));
    game.run(1);
    assert_eq!(game.money(Blue), 1000 - 270 - 100);
    game.sim.change_team(refinery, Team::NEUTRAL).unwrap();
    produce(&mut game, works, "Lorry");
    game.run(1);
    assert_eq!(game.money(Blue), 630 - 300);
    assert!(!game.has(refinery, condition::CAPTURED));
}

#[test]
fn a_factory_with_a_locomotor_walks_and_produces_where_it_is() {
    let mut game = base("ChildObject Walking Works\n Locomotor = SET_NORMAL Tracks\n End");
    let works = game.spawn("Walking", Blue, (100.0, 100.0));
    game.order(works, Move { to: Vec2::new(200.0, 100.0) });
    produce(&mut game, works, "Lorry");
    game.run(150);
    assert!(game.distance(works, (200.0, 100.0)) < 10.0);
    assert!(game.distance(game.only("Lorry"), (250.0, 100.0)) < 15.0);
}

#[test]
fn a_base_with_nothing_to_do_sleeps() {
    let mut game = base("");
    let templates = ["Works", "School", "Plant", "Depot", "Pile", "Garage", "Hand", "Hacker"];
    for (template, x) in templates.into_iter().zip(1..) {
        game.spawn(template, Blue, (200.0 * x as f32, 200.0));
    }
    assert_eq!(game.updates_at_rest(), 0);
}
