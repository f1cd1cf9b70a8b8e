//! Jets, airfields and helicopters.

use phalanx_rts::Target;

use crate::containers::{carriers, load};
use crate::production::{births, produce};
use crate::support::*;

const FIELD: (f32, f32) = (400.0, 400.0);

/// A blue airfield with so many parked jets.
fn airbase(jets: usize) -> (Game, ObjectId, Vec<ObjectId>) {
    let mut game = carriers("");
    let airfield = game.spawn("Airfield", Blue, FIELD);
    (0..jets).for_each(|_| produce(&mut game, airfield, "Jet"));
    game.run(10);
    let jets = game.all("Jet");
    (game, airfield, jets)
}

fn is_up(game: &Game, aircraft: ObjectId) -> bool {
    game.position(aircraft).z > 0.0
}

#[test]
fn a_space_is_taken_as_a_jet_is_queued_and_freed_by_its_death() {
    let (mut game, airfield, jets) = airbase(3);
    assert_eq!((jets.len(), game.ticks_of::<Refused>(airfield)), (2, vec![0]));
    assert!(jets.iter().all(|&jet| !is_up(&game, jet) && game.distance(jet, FIELD) < 60.0));
    game.kill(jets[0]);
    ["Jet", "Hornet"].into_iter().for_each(|each| produce(&mut game, airfield, each));
    game.run(60);
    assert_eq!(game.all("Jet").len(), 2);
    assert!(is_up(&game, game.only("Hornet")));
}

#[test]
fn a_jet_takes_off_empties_its_clip_and_comes_back_to_rearm_and_heal() {
    let (mut game, _, jets) = airbase(1);
    let (jet, space) = (jets[0], game.position(jets[0]));
    let target = game.spawn("House", Red, (520.0, 440.0));
    game.order(jet, Attack { target });
    game.run_until(120, |game| is_up(game, jet));
    assert_eq!(game.health(target), 1000.0);
    game.run_until(300, |game| game.health(target) == 800.0);

    game.hit(jet, 30.0, damage::FLAME);
    game.order(jet, Attack { target });
    game.run_until(400, |game| game.position(jet) == space);
    let wait = game.run_until(100, |game| game.position(jet) != space);
    assert!((60..75).contains(&wait), "{wait}");
    assert_eq!(game.health(jet), 100.0);
    game.run_until(400, |game| game.health(target) == 600.0);
    game.run_until(400, |game| game.position(jet) == space);
    game.run(200);
    assert_eq!((game.position(jet), game.refusals(jet).len()), (space, 0));
}

#[test]
fn a_guarding_jet_goes_back_to_its_post_after_rearming() {
    let (mut game, _, jets) = airbase(1);
    let target = game.spawn("House", Red, (900.0, 400.0));
    game.order(jets[0], Guard { at: Vec2::new(850.0, 400.0) });
    game.run_until(1500, |game| game.health(target) <= 600.0);
}

#[test]
fn jets_use_a_runway_one_at_a_time_and_return_when_idle_or_stopped() {
    let (mut game, _, jets) = airbase(2);
    let spaces = [0, 1].map(|index| game.position(jets[index]));
    jets.iter().for_each(|&jet| game.order(jet, Move { to: Vec2::new(900.0, 400.0) }));
    game.run_until(100, |game| is_up(game, jets[0]));
    assert!(game.position(jets[1]).distance(spaces[1]) < 10.0);
    game.run_until(100, |game| is_up(game, jets[1]));
    game.order(jets[1], Stop);
    game.run_until(300, |game| game.position(jets[1]) == spaces[1]);
    assert!(is_up(&game, jets[0]));
    game.run_until(400, |game| game.position(jets[0]) == spaces[0]);
}

#[test]
fn an_airfield_takes_parked_jets_with_it_and_the_others_look_for_another() {
    for has_another in [true, false] {
        let (mut game, airfield, jets) = airbase(2);
        let target = game.spawn("House", Red, (900.0, 400.0));
        game.order(jets[0], Attack { target });
        game.run_until(120, |game| !game.has(jets[0], status::HELD));
        has_another.then(|| game.spawn("Airfield", Blue, (900.0, 900.0)));
        game.kill(airfield);
        assert!(!game.is_alive(jets[1]));
        game.run(600);
        assert_eq!((game.is_alive(jets[0]), game.health(target)), (has_another, 800.0));
        assert!(
            !has_another
                || (!is_up(&game, jets[0]) && game.distance(jets[0], (900.0, 900.0)) < 60.0)
        );
    }
}

#[test]
fn parked_jets_change_hands_with_their_airfield() {
    let (mut game, airfield, jets) = airbase(1);
    game.sim.change_team(airfield, game.team(Red)).unwrap();
    game.run(60);
    assert_eq!((*game.get::<Team>(jets[0]), is_up(&game, jets[0])), (game.team(Red), false));
}

#[test]
fn a_helicopter_hovers_when_stopped_and_lands_only_when_told() {
    let (mut game, target, _) = airbase(0);
    let hornet = game.spawn("Hornet", Blue, (600.0, 400.0));
    game.hit(hornet, 30.0, damage::FLAME);
    game.order(hornet, Stop);
    game.run(100);
    assert_eq!(game.position(hornet), Vec3::new(600.0, 400.0, 50.0));
    game.order(hornet, Enter { target });
    game.run_until(200, |game| game.health(hornet) == 100.0);
    assert!(!is_up(&game, hornet));
    game.order(hornet, Move { to: Vec2::new(600.0, 400.0) });
    game.run_until(100, |game| game.position(hornet).distance(Vec3::new(600.0, 400.0, 50.0)) < 2.0);
}

#[test]
fn a_transport_helicopter_lands_for_its_riders_and_kills_them_if_it_falls() {
    let mut game = carriers("");
    let target = game.spawn("Chopper", Blue, (200.0, 200.0));
    let rider = game.spawn("Rider", Blue, (180.0, 200.0));
    game.order(rider, Enter { target });
    game.run_until(60, |game| game.has(rider, status::CONTAINED));
    assert!(!is_up(&game, target));

    game.order(target, Move { to: Vec2::new(500.0, 200.0) });
    game.sim.order(Command::new([target], Evacuate).queued(true)).unwrap();
    game.run_until(200, |game| !game.has(rider, status::CONTAINED));
    assert!(!is_up(&game, target) && game.distance(rider, (500.0, 200.0)) < 30.0);
    game.run_until(60, |game| game.position(target).z == 50.0);

    let [doomed] = load(&mut game, target, Blue);
    game.kill(target);
    assert!(!game.is_alive(doomed));
    let fall = game.run_until(100, |game| !is_up(game, target));
    assert!((52..=54).contains(&fall), "{fall}");
    assert_eq!(game.run_until(30, |game| !game.exists(target)), 15);
    assert_eq!(game.all("Token").len(), 1);
}

#[test]
fn rappellers_go_down_in_turn_and_clear_a_garrison_at_a_price() {
    let mut game = carriers("");
    let cottage = game.spawn("Cottage", Nobody, (400.0, 200.0));
    let chopper = game.spawn("Chopper", Blue, (200.0, 200.0));
    let rangers = load::<2>(&mut game, chopper, Blue);
    game.order(chopper, CombatDrop { target: Target::Object(cottage) });
    game.run_until(100, |game| game.has(rangers[0], condition::RAPPELLING));
    assert_eq!(game.run_until(30, |game| game.has(rangers[1], condition::RAPPELLING)), 15);
    let lodgers = load::<3>(&mut game, cottage, Red);
    game.run(40);
    assert!(lodgers.iter().all(|&lodger| !game.is_alive(lodger)) && !game.is_alive(rangers[0]));
    assert_eq!(riders(&game.sim, cottage), [rangers[1]]);
    assert_eq!(
        (*game.get::<Team>(cottage), game.has(chopper, status::HELD)),
        (game.team(Blue), false)
    );
}

#[test]
fn a_jet_that_is_shot_down_flies_on_as_it_falls_and_its_pilot_bails_out() {
    let mut game = carriers("");
    let jet = game.spawn("Jet", Blue, (200.0, 200.0));
    game.order(jet, Move { to: Vec2::new(1500.0, 200.0) });
    game.run(20);
    let from = game.position(jet).x;
    game.kill(jet);
    game.run(200);
    assert_eq!(births(&game, "Token"), [53]);
    assert!(game.position(game.only("Token")).x > from + 200.0);
    assert!(
        game.all("Parachute").is_empty() && game.distance(game.only("Rider"), (from, 200.0)) < 5.0
    );
}

#[test]
fn shots_miss_a_sneaky_jet_while_it_attacks() {
    let mut game = carriers(
        "Weapon Flak
           PrimaryDamage = 1
           AttackRange = 2000
           AntiAirborneVehicle = Yes
         End
         ChildObject Battery Emplacement
           WeaponSet
             Weapon = PRIMARY Flak
           End
         End
         ChildObject Ghost Jet
           Behavior = JetAIUpdate AI
             SneakyOffsetWhenAttacking = -20
           End
         End",
    );
    let [battery, ghost] = game.face_off("Battery", "Ghost", 1500.0);
    game.run(10);
    game.order(ghost, Attack { target: battery });
    game.run(1);
    let health = game.health(ghost);
    game.run(60);
    assert!(health < 100.0 && game.health(ghost) == health);
}

#[test]
fn a_guarding_jet_keeps_its_post_through_orders_that_it_refuses() {
    let (mut game, _, jets) = airbase(1);
    let (jet, target) = (jets[0], game.spawn("House", Red, (900.0, 400.0)));
    let hostile = game.spawn("Airfield", Red, (1800.0, 1800.0));
    game.order(jet, Guard { at: Vec2::new(850.0, 400.0) });
    game.run_until(120, |game| !game.has(jet, status::HELD));
    game.order(jet, Attack { target: jet });
    game.order(jet, Enter { target: hostile });
    game.run_until(1500, |game| game.health(target) <= 600.0);
    assert_eq!(game.refusals(jet).len(), 2);
}

#[test]
fn homeless_jets_fill_the_nearest_airfields_of_their_own_side() {
    let mut game = carriers("");
    let places = [(150.0, 500.0), (700.0, 500.0), (520.0, 950.0), (50.0, 50.0)];
    for place in places {
        game.spawn("Airfield", Blue, place);
    }
    game.spawn("Airfield", Red, (500.0, 400.0));
    let jets = [0.0, 10.0, 20.0, 30.0, 40.0].map(|x| game.spawn("Jet", Blue, (500.0 + x, 500.0)));
    game.run(900);
    let parked_at = |place| {
        jets.iter().filter(|&&jet| !is_up(&game, jet) && game.distance(jet, place) < 60.0).count()
    };
    assert_eq!(places.map(parked_at), [2, 2, 1, 0]);
}
