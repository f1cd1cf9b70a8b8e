//! Special powers and abilities.

use phalanx_rts::{Charge, Charges};

use crate::support::*;
use crate::weapons::armed;

const SPOT: Target = Target::Point(Vec2::new(500.0, 300.0));

/// `Power` with some keys, and a `Caster` that has a module of a class for it.
fn power(keys: &str, parent: &str, class: &str, module: &str) -> String {
    let module = format!("SpecialPowerTemplate = Power; {module}");
    format!("SpecialPower Power\n{}\nEnd\n", keys.replace(';', "\n"))
        + &child("Caster", parent, class, &module)
}

/// A blue `Agent` at (100, 100), whose ability has this `Enum` and these keys.
fn agent(behavior: &str, keys: &str, more: &str) -> (Game, ObjectId) {
    let terms = format!("Enum = SPECIAL_{behavior}; ReloadTime = 1000; StartsCharged = Yes");
    let keys = format!("SpecialPowerTemplate = Power; {keys}");
    let mut game = Game::new(
        &(power(&terms, "Walker", "SpecialAbility", "UpdateModuleStartsAttack = Yes")
            + &child("Agent", "Caster", "SpecialAbilityUpdate", &keys)
            + more),
    );
    let agent = game.spawn("Agent", Blue, (100.0, 100.0));
    (game, agent)
}

#[test]
fn a_list_is_run_where_the_power_says_once_it_has_charged() {
    let places = [
        ("CREATE_AT_LOCATION", [500.0, 300.0]),
        ("CREATE_AT_EDGE_NEAR_SOURCE", [0.0, 200.0]),
        ("CREATE_AT_EDGE_NEAR_TARGET", [500.0, 0.0]),
        ("CREATE_AT_EDGE_FARTHEST_FROM_TARGET", [2000.0, 2000.0]),
    ];
    for (location, place) in places {
        let keys = format!("OCL = LeaveToken; CreateLocation = {location}");
        let mut game = Game::new(&power("ReloadTime = 500", "House", "OCLSpecialPower", &keys));
        let caster = game.spawn("Caster", Blue, (100.0, 200.0));
        for _ in 0..3 {
            game.cast(caster, "Power", SPOT);
            game.run(10);
        }
        assert_eq!(game.ticks_of::<Refused>(caster), [0, 10]);
        assert_eq!(game.position(game.all("Token")[0]).truncate().to_array(), place);
    }
}

#[test]
fn a_science_picks_a_better_list_and_a_list_can_fire_the_casters_weapon() {
    let keys = "OCL = LeaveToken; UpgradeOCL = Gunnery Shell; CreateLocation = CREATE_AT_LOCATION";
    let mut game = Game::new(
        &(armed("PrimaryDamage = 10\nPrimaryDamageRadius = 9\nDelayBetweenShots = 200", "")
            + &power("", "Gunner", "OCLSpecialPower", keys)
            + "ObjectCreationList Shell\nAttack\nNumberOfShots = 3\nEnd\nEnd"),
    );
    let caster = game.spawn("Caster", Blue, (100.0, 100.0));
    let victim = game.spawn("Dummy", Red, (500.0, 300.0));
    let science = GrantScience { team: game.team(Blue), science: game.id("Gunnery") };
    game.sim.defer(Ticks(0), science).unwrap();
    game.cast(caster, "Power", SPOT);
    game.run(30);
    assert_eq!((game.ticks_of::<Damaged>(victim), game.all("Token").len()), (vec![0, 6, 12], 0));
}

#[test]
fn a_weapon_power_fires_so_many_shots_from_afar() {
    let mut game = Game::new(&power("", "Soldier", "FireWeaponPower", "MaxShotsToFire = 2"));
    let caster = game.spawn("Caster", Blue, (100.0, 100.0));
    let victim = game.spawn("Dummy", Red, (900.0, 100.0));
    game.cast(caster, "Power", Target::Object(victim));
    game.run(90);
    assert_eq!(game.ticks_of::<Damaged>(victim), [0, 30]);
}

#[test]
fn timers_start_with_an_upgrade_or_when_the_structure_is_finished() {
    let unpause = "SpecialPowerTemplate = Power; TriggeredBy = Kit";
    let mut game = Game::new(
        &(power("ReloadTime = 1000", "House", "OCLSpecialPower", "StartsPaused = Yes")
            + &child("Locked", "Caster", "UnpauseSpecialPowerUpgrade", unpause)
            + &child("Silo", "Locked", "SpecialPowerCreate", "")),
    );
    let silo = game.spawn("Silo", Blue, (100.0, 100.0));
    let timer = |game: &Game| game.get::<Charges>(silo).get(game.id("Power")).unwrap();
    game.run(10);
    assert_eq!(timer(&game), Charge::Paused(Ticks(30)));
    game.grant(silo, "Kit");
    assert_eq!(timer(&game), Charge::ReadyAt(Tick(40)));
    game.run(10);
    game.send(silo, Completed);
    assert_eq!(timer(&game), Charge::ReadyAt(Tick(50)));
}

#[test]
fn a_hack_steals_no_more_than_the_enemy_has() {
    let mut game = Game::new(&power("", "House", "CashHackSpecialPower", "MoneyAmount = 70"));
    let caster = game.spawn("Caster", Blue, (100.0, 100.0));
    let bank = game.spawn("House", Red, (500.0, 100.0));
    game.sim.deposit(game.team(Red), resource::MONEY, 100);
    for (target, stolen) in [(caster, 0), (bank, 70), (bank, 100)] {
        game.cast(caster, "Power", Target::Object(target));
        game.run(1);
        assert_eq!([Blue, Red].map(|side| game.money(side)), [stolen, 100 - stolen]);
    }
}

#[test]
fn the_best_bounty_is_paid_for_enemies_only() {
    let mut game = Game::new(
        &(power("", "House", "CashBountyPower", "Bounty = 5%")
            + &child("Richer", "House", "CashBountyPower", "Bounty = 10%")
            + "ChildObject Prize Dummy\nBuildCost = 605\nEnd"),
    );
    let [killer, _] = ["Caster", "Richer"].map(|it| game.spawn(it, Blue, (100.0, 100.0)));
    for side in [Red, Blue] {
        let prize = game.spawn("Prize", side, (300.0, 100.0));
        game.send(prize, Hit::kill().by(Some(killer), game.team(Blue)));
    }
    assert_eq!(game.money(Blue), 61);
}

#[test]
fn a_beam_sweeps_across_its_target_in_pulses() {
    let keys = "SpecialPowerTemplate = Power; BeamTravelTime = 500; TotalFiringTime = 2000
                TotalDamagePulses = 4; DamagePerSecond = 60; SwathOfDeathDistance = 200";
    let mut game = Game::new(
        &(power("", "House", "SpecialAbility", "UpdateModuleStartsAttack = Yes")
            + &child("Cannon", "Caster", "ParticleUplinkCannonUpdate", keys)),
    );
    let [cannon, alone] = ["Cannon", "Caster"].map(|it| game.spawn(it, Blue, (100.0, 300.0)));
    let row = [400.0, 500.0, 600.0].map(|x| game.spawn("Dummy", Red, (x, 300.0)));
    [cannon, alone].into_iter().for_each(|caster| game.cast(caster, "Power", SPOT));
    game.run(90);
    assert_eq!(row.map(|id| game.ticks_of::<Damaged>(id)), [vec![15], vec![45], vec![]]);
    assert_eq!((game.health(row[0]), game.ticks_of::<Refused>(alone)), (70.0, vec![0]));
}

const CAPTURE: &str = "StartAbilityRange = 5; UnpackTime = 500; PreparationTime = 1000";

#[test]
fn a_capture_takes_the_walk_the_unpacking_and_the_preparation() {
    let (mut game, agent) = agent("INFANTRY_CAPTURE_BUILDING", CAPTURE, "");
    let neutral = game.spawn("House", Nobody, (100.0, 200.0));
    let house = game.spawn("House", Red, (160.0, 100.0));
    [neutral, house].into_iter().for_each(|it| game.cast(agent, "Power", Target::Object(it)));
    let took = game.run_until(120, |game| *game.get::<Team>(house) == game.team(Blue));
    assert!((75..=85).contains(&took), "it took {took} ticks");
    assert_eq!(game.ticks_of::<Refused>(agent), [0]);
    game.run(3);
    assert!(!game.has(agent, status::BUSY));
}

#[test]
fn another_order_cancels_an_ability() {
    let (mut game, agent) = agent("INFANTRY_CAPTURE_BUILDING", CAPTURE, "");
    let house = game.spawn("House", Red, (130.0, 100.0));
    game.cast(agent, "Power", Target::Object(house));
    game.run_until(60, |game| game.has(agent, condition::RAISING_FLAG));
    game.order(agent, Stop);
    game.run(60);
    assert_eq!(*game.get::<Team>(house), game.team(Red));
    assert!(!game.has(agent, status::IS_USING_ABILITY));
}

#[test]
fn a_persistent_hack_keeps_a_structure_disabled() {
    let keys = "PreparationTime = 100; PersistentPrepTime = 300; EffectDuration = 500";
    let office = "ChildObject Office House\n KindOf = +CAPTURABLE\n End";
    let (mut game, agent) = agent("HACKER_DISABLE_BUILDING", keys, office);
    let house = game.spawn("Office", Red, (400.0, 100.0));
    game.cast(agent, "Power", Target::Object(house));
    game.run(60);
    assert!(game.has(house, status::DISABLED));
    game.kill(agent);
    game.run_until(16, |game| !game.has(house, status::DISABLED));
}

#[test]
fn a_remote_charge_rides_on_its_host_until_it_is_set_off() {
    let charge = child("Bomb", "Token", "InstantDeathBehavior", "Weapon = Burst")
        + &child("Charge", "Bomb", "StickyBombUpdate", "");
    let keys = "StartAbilityRange = 5; SpecialObject = Charge; FleeRangeAfterCompletion = 40";
    let (mut game, agent) = agent("REMOTE_CHARGES", keys, &charge);
    let truck = game.spawn("Truck", Red, (130.0, 100.0));
    game.cast(agent, "Power", Target::Object(truck));
    game.run(70);
    assert!(game.position(agent).x < 80.0);
    game.order(truck, Move { to: Vec2::new(250.0, 100.0) });
    game.run(90);
    game.cast(agent, "Power", Target::Caster);
    game.run(1);
    assert_eq!((game.wounds(truck), game.all("Charge").len()), (vec![10.0], 0));
}

#[test]
fn a_gunship_circles_and_shells_an_area_for_a_while() {
    let ship = "OrbitTime = 1000; GunshipOrbitRadius = 100; AttackAreaRadius = 50
                HowitzerWeaponTemplate = Burst; HowitzerFiringRate = 300";
    let call = "SpecialPowerTemplate = Power; GunshipTemplateName = Gunship";
    let mut game = Game::new(
        &(power("", "House", "SpecialAbility", "UpdateModuleStartsAttack = Yes")
            + &child("Base", "Caster", "SpectreGunshipDeploymentUpdate", call)
            + &child("Gunship", "Airframe", "SpectreGunshipUpdate", ship)
            + "Locomotor Wings\nSurfaces = AIR\nSpeed = 600\nPreferredHeight = 80\nEnd
               ChildObject Airframe Dummy\nLocomotor = SET_NORMAL Wings\nEnd"),
    );
    let base = game.spawn("Base", Blue, (100.0, 100.0));
    let [inside, outside] = [520.0, 580.0].map(|x| game.spawn("Dummy", Red, (x, 300.0)));
    game.cast(base, "Power", SPOT);
    game.run_until(150, |game| game.health(inside) < 100.0);
    game.run_until(150, |game| game.all("Gunship").is_empty());
    assert_eq!([inside, outside].map(|id| game.health(id)), [60.0, 100.0]);
}

#[test]
fn a_power_is_ready_as_its_science_is_first_gained() {
    let keys = "ReloadTime = 9000; RequiredScience = Gunnery";
    let mut game = Game::new(&power(keys, "House", "OCLSpecialPower", "OCL = LeaveToken"));
    let caster = game.spawn("Caster", Blue, (100.0, 200.0));
    let science = GrantScience { team: game.team(Blue), science: game.id("Gunnery") };
    for _ in 0..3 {
        game.cast(caster, "Power", SPOT);
        game.run(10);
        game.sim.defer(Ticks(0), science).unwrap();
    }
    assert_eq!(game.ticks_of::<Refused>(caster), [0, 20]);
}

#[test]
fn a_shared_timer_starts_uncharged_with_the_first_object_that_has_it() {
    let keys = "ReloadTime = 500; SharedSyncedTimer = Yes";
    let mut game = Game::new(&power(keys, "House", "OCLSpecialPower", "OCL = LeaveToken"));
    let refusals = [100.0, 200.0, 300.0, 400.0].map(|x| {
        let caster = game.spawn("Caster", Blue, (x, 200.0));
        game.cast(caster, "Power", SPOT);
        game.run(10);
        game.refusals(caster).len()
    });
    assert_eq!(refusals, [1, 1, 0, 1]);
}
