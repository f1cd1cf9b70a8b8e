//! Garrisons, transports, tunnels, mounts and parachutes.

use phalanx_core::Ground;
use phalanx_rts::{Boarding, Contain, Seat};

use crate::support::*;

/// The templates of the exhibit of carriers, and some more.
pub(crate) fn carriers(more: &str) -> Game {
    Game::new(&format!("{}\n{more}", include_str!("../menagerie/carriers.ini")))
}

/// Puts new riders straight into a container.
pub(crate) fn load<const N: usize>(game: &mut Game, host: ObjectId, side: Side) -> [ObjectId; N] {
    [(); N].map(|()| {
        let rider = game.spawn("Rider", side, (10.0, 10.0));
        game.sim.defer(Ticks(0), Embark { host, rider }).unwrap();
        assert_eq!(container_of(&game.sim, rider), Some(host));
        rider
    })
}

fn owner(game: &Game, object: ObjectId) -> Team {
    *game.get(object)
}

#[test]
fn a_transport_takes_its_owners_infantry_by_slots_and_lets_them_out_in_turn() {
    let mut game = carriers("ChildObject Porter Rider\n TransportSlotCount = 2\n End");
    let target = game.spawn("Bus", Blue, (200.0, 200.0));
    let crowd = [
        ("Porter", Blue),
        ("Porter", Blue),
        ("Rider", Blue),
        ("Walker", Blue),
        ("Truck", Blue),
        ("Rider", Nobody),
    ];
    let mut y = 200.0;
    let crowd = crowd.map(|(template, side)| {
        y += 25.0;
        let applicant = game.spawn(template, side, (170.0, y));
        game.order(applicant, Enter { target });
        applicant
    });
    game.run(120);
    assert_eq!(riders(&game.sim, target), [crowd[0], crowd[2]]);
    assert_eq!(crowd.map(|id| game.refusals(id).len()), [0, 1, 0, 1, 1, 1]);

    game.order(target, Move { to: Vec2::new(400.0, 200.0) });
    game.run(50);
    assert_eq!(game.position(crowd[0]), game.position(target));
    game.sim.order(Command::new([target], Evacuate).queued(true)).unwrap();
    game.run_until(100, |game| riders(&game.sim, target).len() == 1);
    assert_eq!(game.run_until(20, |game| riders(&game.sim, target).is_empty()), 9);
    assert!((15.0..30.0).contains(&game.distance(crowd[2], (400.0, 200.0))));
    game.order(crowd[2], Move { to: Vec2::new(400.0, 300.0) });
    game.run_until(150, |game| game.distance(crowd[2], (400.0, 300.0)) < 2.0);
}

#[test]
fn riders_are_sheltered_and_healed_and_hold_fire_until_an_upgrade_lets_them() {
    let mut game = carriers("");
    let bus = game.spawn("Bus", Blue, (200.0, 200.0));
    let [rider] = load(&mut game, bus, Blue);
    let [near, target] = [250.0, 280.0].map(|x| game.spawn("House", Red, (x, 250.0)));
    game.hit(rider, 30.0, damage::FLAME);
    game.send(rider, Hit::new(50.0, damage::FLAME).by(Some(near), game.team(Red)));
    game.order(bus, Attack { target });
    game.order(rider, Move { to: Vec2::ZERO });
    game.run(35);
    assert_eq!((game.wounds(rider), game.health(rider)), (vec![30.0], 100.0));
    assert_eq!((game.refusals(bus).len(), game.refusals(rider).len()), (1, 1));

    game.grant(bus, "Kit");
    game.order(bus, Attack { target });
    game.run(20);
    assert_eq!(
        (game.health(near), game.health(target), game.refusals(bus).len()),
        (1000.0, 990.0, 1)
    );
}

#[test]
fn a_dying_transport_hurts_its_riders_and_the_survivors_come_out() {
    let mut game = carriers("");
    let bus = game.spawn("Bus", Blue, (200.0, 200.0));
    let [strong, weak] = load(&mut game, bus, Blue);
    game.hit(weak, 70.0, damage::FLAME);
    game.kill(bus);
    game.run(1);
    assert_eq!((game.health(strong), container_of(&game.sim, strong)), (60.0, None));
    assert_eq!(game.told::<Died>(weak, "death_type"), ["BURNED"]);
    assert!(!game.has(strong, status::ENCLOSED) && game.distance(strong, (200.0, 200.0)) < 30.0);
}

#[test]
fn riders_go_with_a_removed_container_and_are_put_out_of_a_captured_one() {
    let mut game = carriers("");
    let buses = [100.0, 300.0].map(|y| game.spawn("Bus", Blue, (200.0, y)));
    let [[lost], [freed]] = buses.map(|bus| load(&mut game, bus, Blue));
    game.sim.remove(buses[0]).unwrap();
    game.sim.change_team(buses[1], game.team(Red)).unwrap();
    game.run(1);
    assert!(!game.exists(lost));
    assert_eq!((container_of(&game.sim, freed), owner(&game, freed)), (None, game.team(Blue)));
}

#[test]
fn a_garrison_belongs_to_its_occupants_who_fire_with_a_bonus_until_it_is_too_damaged() {
    let mut game = carriers("");
    let target = game.spawn("Cottage", Nobody, (200.0, 200.0));
    let [lodger] = load(&mut game, target, Blue);
    let enemy = game.spawn("Walker", Red, (330.0, 200.0));
    game.order(enemy, Enter { target });
    game.run(20);
    assert_eq!((owner(&game, target), game.wounds(enemy)), (game.team(Blue), vec![12.5]));
    assert_eq!(game.refusals(enemy), ["another player holds the target"]);

    game.hit(target, 700.0, damage::EXPLOSION);
    game.order(lodger, Enter { target });
    game.run(1);
    assert_eq!(
        (owner(&game, target), game.sim.stats(lodger).has(bonus::GARRISONED)),
        (Team::NEUTRAL, false)
    );
    assert_eq!(game.refusals(lodger), ["the target is too badly damaged"]);
    assert_eq!(score_of(&game.sim, game.team(Blue)).captured, 0);
}

#[test]
fn clearing_a_garrison_kills_heads_and_the_last_death_gives_the_building_back() {
    let mut game = carriers("");
    let cottage = game.spawn("Cottage", Nobody, (200.0, 200.0));
    load::<3>(&mut game, cottage, Blue);
    for left in [1, 0] {
        game.hit(cottage, 2.0, damage::KILL_GARRISONED);
        game.run(10);
        assert_eq!(game.all("Rider").len(), left);
    }
    assert_eq!((owner(&game, cottage), game.health(cottage)), (Team::NEUTRAL, 1000.0));
}

#[test]
fn a_clinic_keeps_each_patient_for_exactly_its_time() {
    let mut game = carriers("");
    let target = game.spawn("Clinic", Blue, (200.0, 200.0));
    let patient = game.spawn("Rider", Blue, (160.0, 200.0));
    game.hit(patient, 99.0, damage::FLAME);
    game.order(patient, Enter { target });
    game.run_until(30, |game| game.has(patient, status::CONTAINED));
    assert_eq!(game.run_until(60, |game| !game.has(patient, status::CONTAINED)), 30);
    assert_eq!(game.health(patient), 100.0);
}

#[test]
fn tunnels_share_their_room_and_their_riders_who_are_lost_with_the_last() {
    let mut game = carriers("GameData\n MaxTunnelCapacity = 2\n End");
    let [a, b, target] = [100.0, 400.0, 700.0].map(|x| game.spawn("Tunnel", Blue, (x, 200.0)));
    let [[first], [second]] = [a, b].map(|tunnel| load(&mut game, tunnel, Blue));
    let third = game.spawn("Rider", Blue, (700.0, 250.0));
    game.order(third, Enter { target });
    game.hit(first, 50.0, damage::FLAME);
    game.run(20);
    assert_eq!((game.refusals(third).len(), game.health(first).round()), (1, 70.0));

    game.kill(a);
    game.order(target, Evacuate);
    game.run(3);
    assert!(
        [first, second].iter().all(|&id| (25.0..60.0).contains(&game.distance(id, (700.0, 200.0))))
    );
    let [last] = load(&mut game, b, Blue);
    [b, target].into_iter().for_each(|tunnel| game.kill(tunnel));
    assert!(!game.exists(last));
}

#[test]
fn a_mount_rides_on_top_fires_for_its_carriers_credit_and_dies_with_it() {
    let mut game = carriers("");
    let mammoth = game.spawn("Mammoth", Blue, (200.0, 200.0));
    let target = game.spawn("Rider", Red, (280.0, 200.0));
    game.hit(target, 95.0, damage::FLAME);
    game.order(mammoth, Evacuate);
    game.order(mammoth, Attack { target });
    game.run(10);
    let cupola = game.only("Cupola");
    assert_eq!(game.position(cupola), Vec3::new(200.0, 200.0, 10.0));
    assert_eq!(game.told::<Promoted>(mammoth, "veterancy"), ["VETERAN"]);
    game.kill(mammoth);
    assert!(!game.is_alive(cupola));
}

#[test]
fn a_parachute_drifts_to_clear_ground_but_cannot_leave_a_lake() {
    for (shore, survives) in [(230.0, true), (400.0, false)] {
        let mut game = carriers("");
        let map = Map::of(&mut game.sim).unwrap();
        map.paint(Vec2::ZERO, Vec2::splat(shore), |_| Some(Ground::Water));
        let spawn = Spawn::new(game.id("Parachute"), Vec3::new(200.0, 200.0, 60.0));
        let parachute = game.sim.spawn(spawn.team(game.team(Blue))).unwrap();
        game.send(parachute, Load::new(game.id("Rider")));
        let rider = game.only("Rider");
        game.run(40);
        assert!(game.has(rider, condition::PARACHUTING) && game.position(rider).z > 20.0);
        game.run_until(100, |game| !game.exists(parachute));
        assert_eq!(game.is_alive(rider), survives);
    }
}

#[test]
fn a_games_own_container_only_has_to_say_who_rides() {
    /// Takes one rider, who stays in sight.
    #[derive(Params)]
    struct Saddle;

    impl Module for Saddle {
        type State = ();
        type Own<'a> = ();
    }

    impl Contain for Saddle {
        fn admit(&self, asking: &Boarding<'_>) -> Result<Seat, &'static str> {
            asking.aboard.is_empty().then_some(Seat { exposed: true, armed: true }).ok_or("taken")
        }
    }

    let ini = "ChildObject Horse Truck\n Behavior = Saddle Seat\n End\n End";
    let files = [("common.ini", include_str!("../menagerie/common.ini")), ("horse.ini", ini)];
    let content = registry().class(class!(Saddle)).load(&[Layer::memory("test", files)]);
    let mut game = Game::of(content, Settings::default());
    let target = game.spawn("Horse", Blue, (200.0, 200.0));
    let [first, second] = [170.0, 120.0].map(|x| game.spawn("Soldier", Blue, (x, 200.0)));
    [first, second].into_iter().for_each(|soldier| game.order(soldier, Enter { target }));
    game.run(90);
    game.order(target, Move { to: Vec2::new(300.0, 200.0) });
    game.run(90);
    assert_eq!(
        (game.position(first), game.refusals(second)),
        (game.position(target), vec!["taken".into()])
    );
    game.order(target, Evacuate);
    game.run(2);
    assert_eq!(container_of(&game.sim, first), None);
}

#[test]
fn a_grenade_kills_occupants_instead_of_exploding_for_as_long_as_there_are_any() {
    let mut game = carriers(
        "Object Grenade
           KindOf = PROJECTILE
           Behavior = DumbProjectileBehavior Flight
             GarrisonHitKillCount = 2
           End
         End
         Weapon Launcher
           PrimaryDamage = 10
           PrimaryDamageRadius = 10
           AttackRange = 400
           WeaponSpeed = 900
           DelayBetweenShots = 1000
           ProjectileObject = Grenade
         End
         ChildObject Mortar Emplacement
           WeaponSet
             Weapon = PRIMARY Launcher
           End
         End",
    );
    let [_, cottage] = game.face_off("Mortar", "Cottage", 300.0);
    load::<3>(&mut game, cottage, Red);
    for expected in [(1, 1000.0), (0, 1000.0), (0, 990.0)] {
        game.run(30);
        assert_eq!((game.all("Rider").len(), game.health(cottage)), expected);
    }
}

#[test]
fn a_bike_takes_after_its_latest_rider_and_dies_without_one() {
    let mut game = carriers("");
    let target = game.spawn("Bike", Blue, (200.0, 200.0));
    let first = game.only("Rider");
    let arms = |game: &Game| {
        ["WEAPON_RIDER1", "WEAPON_RIDER2"]
            .map(|it| game.has(target, game.id::<WeaponCondition>(it)))
    };
    assert_eq!(arms(&game), [true, false]);
    let [second, stranger] = ["Courier", "Soldier"].map(|it| game.spawn(it, Blue, (180.0, 200.0)));
    [second, stranger].into_iter().for_each(|each| game.order(each, Enter { target }));
    game.run(10);
    assert_eq!((riders(&game.sim, target), arms(&game)), (vec![second], [false, true]));
    assert!(!game.has(first, status::CONTAINED) && game.refusals(stranger).len() == 1);

    game.order(target, Evacuate);
    assert_eq!(game.run_until(60, |game| !game.is_alive(target)), 32);
}

#[test]
fn a_garrison_is_sold_by_its_owner_but_not_by_those_who_moved_in() {
    let mut game = carriers("ChildObject Manor Cottage\n BuildCost = 600\n End");
    let [own, borrowed] =
        [(Blue, 200.0), (Nobody, 400.0)].map(|(side, x)| game.spawn("Manor", side, (x, 200.0)));
    let [[freed], _] = [own, borrowed].map(|manor| load(&mut game, manor, Blue));
    [own, borrowed].into_iter().for_each(|manor| game.order(manor, Sell));
    game.run(181);
    assert_eq!((game.all("Manor"), game.money(Blue)), (vec![borrowed], 300));
    assert!(game.is_alive(freed) && !game.has(freed, status::CONTAINED));
}

#[test]
fn empty_containers_and_aircraft_with_nothing_to_do_sleep() {
    let mut game = carriers("");
    for (template, x) in
        ["Bus", "Cottage", "Clinic", "Tunnel", "Chopper", "Airfield"].into_iter().zip(1..)
    {
        game.spawn(template, Blue, (200.0 * x as f32, 200.0));
    }
    assert_eq!(game.updates_at_rest(), 0);
}

#[test]
fn a_unit_that_is_refused_a_seat_keeps_its_orders_and_one_that_gets_it_drops_them() {
    let mut game = carriers("");
    let target = game.spawn("Bus", Blue, (200.0, 200.0));
    let units = [("Truck", 300.0), ("Rider", 100.0)].map(|(template, y)| {
        let unit = game.spawn(template, Blue, (100.0, y));
        game.order(unit, Move { to: Vec2::new(200.0, y) });
        let next = Move { to: Vec2::new(300.0, y) };
        game.sim.order(Command::new([unit], next).queued(true)).unwrap();
        unit
    });
    game.run(10);
    units.into_iter().for_each(|unit| game.order(unit, Enter { target }));
    game.run(300);
    assert_eq!(units.map(|unit| game.ticks_of::<Refused>(unit)), [vec![10], vec![]]);
    assert!(game.distance(units[0], (300.0, 300.0)) < 2.0);
    assert_eq!(riders(&game.sim, target), [units[1]]);
}

#[test]
fn riders_join_an_attack_on_distant_ground_until_their_host_has_another_order() {
    let mut game = carriers(
        "
        Weapon Lob
          PrimaryDamage = 1
          PrimaryDamageRadius = 20
          AttackRange = 100
          DelayBetweenShots = 100
        End
        ChildObject Lobber Rider
          WeaponSet
            Weapon = PRIMARY Lob
          End
        End
        Weapon Toss
          PrimaryDamage = 0.5
          PrimaryDamageRadius = 20
          AttackRange = 50
          DelayBetweenShots = 100
        End
        ChildObject GunBus Bus
          WeaponSet
            Weapon = PRIMARY Toss
          End
        End",
    );
    let (host, house) =
        (game.spawn("GunBus", Blue, (200.0, 200.0)), game.spawn("House", Nobody, (500.0, 200.0)));
    let rider = game.spawn("Lobber", Blue, (10.0, 10.0));
    game.sim.defer(Ticks(0), Embark { host, rider }).unwrap();
    game.grant(host, "Kit");
    game.run(1);
    game.order(host, AttackGround { at: Vec2::new(500.0, 200.0) });
    game.run_until(600, |game| game.health(house) < 1000.0);
    game.run(60);
    let before = game.health(house);
    game.run(30);
    assert_eq!(before - game.health(house), 15.0);

    game.order(host, Hold);
    game.run(2);
    let before = game.health(house);
    game.run(30);
    assert_eq!(game.health(house), before);
}
