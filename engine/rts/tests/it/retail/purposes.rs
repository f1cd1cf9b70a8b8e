//! What particular things are for, in each faction that has them.

use super::catalog::{ALL, BUILDERS, buttons, made_from};
use super::{CONTENT, game, powered_game};
use crate::support::*;

fn template(name: &str) -> &'static Template {
    CONTENT.template(CONTENT.find(name).unwrap()).unwrap()
}

fn has_class(name: &str, class: &str) -> bool {
    template(name).modules().iter().any(|module| module.class() == class)
}

fn is(name: &str, kind: &str) -> bool {
    template(name).part::<Flags<Kind>>().unwrap().has(CONTENT.find(kind).unwrap())
}

/// Checks everything that a faction can make and that is of some sort. There are at least so many.
#[track_caller]
fn each(least: usize, is_one: impl Fn(&str) -> bool, works: impl Fn(&str) -> bool) {
    let all: Vec<_> = ALL.iter().filter(|name| is_one(name)).collect();
    assert!(all.len() >= least, "{all:?}");
    let failures: Vec<_> = all.into_iter().filter(|name| !works(name)).collect();
    assert!(failures.is_empty(), "{failures:?}");
}

impl Game {
    /// Blue's living objects of a kind that are on the ground, or just above it.
    fn landed(&self, kind: Id<Kind>) -> Vec<ObjectId> {
        let is_one = |&id: &ObjectId| {
            self.has(id, kind)
                && self.is_alive(id)
                && *self.get::<Team>(id) == self.team(Blue)
                && self.position(id).z < 5.0
        };
        self.sim.objects().filter(is_one).collect()
    }
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn drop_zones_derricks_and_black_markets_pay() {
    let earns = |name: &str| {
        let mut game = powered_game();
        game.spawn(name, Blue, (700.0, 700.0));
        game.run(30 * 170);
        game.money(Blue)
    };
    each(4, |name| is(name, "FS_SUPPLY_DROPZONE"), |name| earns(name) == 1500);
    each(4, |name| is(name, "FS_BLACK_MARKET"), |name| earns(name) > 1500);
    assert!(earns("TechOilDerrick") > 1500);
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn a_reinforcement_pad_brings_each_faction_a_vehicle() {
    for builder in BUILDERS {
        let mut game = game(1500.0);
        let first = game.spawn(builder, Blue, (100.0, 100.0));
        game.spawn("TechReinforcementPad", Blue, (700.0, 700.0));
        game.run(30 * 160);
        let mut new = game.landed(kind::VEHICLE);
        new.retain(|&id| id != first);
        assert!(
            !new.is_empty() && new.iter().all(|&it| game.distance(it, (700.0, 700.0)) < 150.0),
            "{builder}"
        );
    }
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn each_supply_centre_brings_a_harvester_that_gathers() {
    for builder in BUILDERS {
        let mut centres =
            made_from(builder).into_iter().filter(|name| is(name, "FS_SUPPLY_CENTER"));
        let mut game = powered_game();
        game.spawn("SupplyWarehouse", Nobody, (700.0, 700.0));
        game.spawn(centres.next().unwrap(), Blue, (500.0, 700.0));
        assert!(game.comes_to(60, |game| game.money(Blue) >= 150), "{builder}");
    }
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn hacks_pay_in_the_open_and_in_an_internet_centre() {
    let pays = |name: &str, is_indoors: bool| {
        let mut game = powered_game();
        let hacker = game.spawn(name, Blue, (500.0, 500.0));
        let target = game.spawn("ChinaInternetCenter", Blue, (600.0, 500.0));
        if is_indoors {
            game.click(hacker, Enter { target })
        } else {
            game.click(hacker, Hack)
        }
        game.comes_to(40, |game| game.money(Blue) >= 25)
    };
    each(
        4,
        |name| has_class(name, "HackInternetAIUpdate"),
        |name| pays(name, false) && pays(name, true),
    );
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn hijackers_and_saboteurs_get_in() {
    let hijacks = |name: &str| {
        let mut game = powered_game();
        let [thief, target] = [(name, Blue, 500.0), ("ChinaVehicleDozer", Red, 600.0)]
            .map(|(name, side, x)| game.spawn(name, side, (x, 500.0)));
        game.click(thief, Enter { target });
        game.comes_to(10, |game| *game.get::<Team>(target) == game.team(Blue))
    };
    each(2, |name| has_class(name, "HijackerUpdate"), hijacks);

    let sabotages = |name: &str, building: &str, has_worked: &dyn Fn(&Game, ObjectId) -> bool| {
        let mut game = powered_game();
        game.fund(Red, 5000);
        game.spawn("ChinaPowerPlant", Red, (100.0, 100.0));
        let [agent, target] = [(name, Blue, 400.0), (building, Red, 600.0)]
            .map(|(name, side, x)| game.spawn(name, side, (x, 500.0)));
        game.click(agent, Enter { target });
        game.run(1);
        !has_worked(&game, target)
            && game.comes_to(20, |game| !game.exists(agent) && has_worked(game, target))
    };
    each(
        2,
        |name| has_class(name, "SabotagePowerPlantCrateCollide"),
        |name| {
            sabotages(name, "ChinaBarracks", &|game, it| game.has(it, status::DISABLED))
                && sabotages(name, "ChinaSupplyCenter", &|game, _| game.money(Red) == 4000)
        },
    );
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn drones_follow_their_vehicle_and_join_its_fight() {
    let drones = |name: &str| -> Vec<_> {
        let upgrades = buttons(name).into_iter().filter_map(|button| button.get("Upgrade"));
        upgrades.filter(|it| it.ends_with("Drone")).collect()
    };
    let serves = |name: &str, upgrade: &str| {
        let mut game = powered_game();
        let vehicle = game.spawn(name, Blue, (300.0, 500.0));
        game.run(2);
        game.grant(vehicle, upgrade);
        game.click(vehicle, Move { to: Vec2::new(700.0, 500.0) });
        game.run(30 * 25);
        let Some(drone) = game.sim.objects().find(|&id| game.has(id, kind::DRONE)) else {
            return false;
        };
        let is_near = game.distance(drone, (700.0, 500.0)) < 100.0;
        let target = game.spawn("ChinaVehicleSupplyTruck", Red, (830.0, 500.0));
        game.sim.get_mut::<Health>(target).unwrap().current = 1e6;
        game.click(vehicle, Attack { target });
        let template = template(game.sim.template_of(drone).unwrap().name());
        game.run(1);
        let can_fight =
            firing_distance(template, template).is_some() && game.refusals(vehicle).is_empty();
        is_near
            && (!can_fight || game.comes_to(20, |game| !game.ticks_of::<Fired>(drone).is_empty()))
    };
    each(
        15,
        |name| !drones(name).is_empty(),
        |name| drones(name).iter().all(|it| serves(name, it)),
    );
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn point_defences_stop_missiles() {
    let stops = |name: &str| {
        let mut game = powered_game();
        let target = game.spawn(name, Blue, (500.0, 500.0));
        game.click(target, Hold);
        let gunner = game.spawn("GLAInfantryTunnelDefender", Red, (660.0, 500.0));
        game.sim.get_mut::<Flags<Status>>(gunner).unwrap().insert(status::INVULNERABLE);
        game.run(2);
        game.order(gunner, Attack { target });
        game.run(30 * 6);
        let shots = game.ticks_of::<Fired>(gunner).len();
        shots >= 2 && game.wounds(target).len() < shots - 1
    };
    each(
        5,
        |name| has_class(name, "PointDefenseLaserUpdate") && !has_class(name, "JetAIUpdate"),
        stops,
    );
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn strikes_hit_where_they_were_sent_and_leave_no_projectile() {
    let strikes = [
        "DaisyCutter",
        "A10",
        "Barrage",
        "CarpetBomb",
        "Spectre",
        "Neutron",
        "Anthrax",
        "ScudStorm",
        "Particle",
        "CruiseMissile",
        "NukeDrop",
        "NapalmStrike",
    ];
    let powers = |name: &str| -> Vec<_> {
        let all = buttons(name)
            .into_iter()
            .filter(|it| it.has("NEED_TARGET_POS") && !it.has("SCRIPT_ONLY"));
        let all = all.filter_map(|button| button.get("SpecialPower"));
        all.filter(|power| strikes.iter().any(|it| power.contains(it))).collect()
    };
    let hits = |name: &str, power: &str, at: (f32, f32)| {
        let mut game = powered_game();
        let caster = game.spawn(name, Blue, (200.0, 200.0));
        let victim = game.spawn("ChinaVehicleDozer", Red, at);
        let power = game.id(power);
        game.run(2);
        game.charge(caster, power);
        game.click(caster, Cast { power, target: Target::Point(at.into()) });
        game.run(30 * 90);
        let is_clean = !game.sim.objects().any(|id| game.has(id, kind::PROJECTILE));
        let works = is_clean && !game.wounds(victim).is_empty();
        if !works {
            println!(
                "{name} {} {at:?} {is_clean} {:?}",
                CONTENT.name(power),
                game.refusals(caster)
            );
        }
        works
    };
    let places = [(800.0, 700.0), (1300.0, 250.0)];
    each(
        20,
        |name| !powers(name).is_empty(),
        |name| powers(name).iter().all(|power| places.iter().all(|&at| hits(name, power, at))),
    );
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn transports_and_garrisons_take_a_soldier_in_and_let_him_out() {
    let carries = |name: &str| {
        let mut game = powered_game();
        let target = game.spawn(name, Blue, (500.0, 500.0));
        game.run(2);
        game.click(target, Evacuate);
        game.run(150);
        let soldier = game.spawn("ChinaInfantryHacker", Blue, (650.0, 650.0));
        game.click(soldier, Enter { target });
        let is_in = game.comes_to(30, |game| container_of(&game.sim, soldier).is_some());
        game.click(target, Evacuate);
        is_in
            && game.comes_to(30, |game| container_of(&game.sim, soldier).is_none())
            && game.is_alive(soldier)
    };
    let evacuates =
        |name: &str| buttons(name).iter().any(|it| it.get("Command") == Some("EVACUATE"));
    each(30, |name| evacuates(name) && !has_class(name, "RiderChangeContain"), carries);
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn jets_take_off_strike_and_come_home_to_rearm() {
    let flies_twice = |name: &str| {
        let builds =
            |airfield: &&&str| buttons(airfield).iter().any(|it| it.get("Object") == Some(name));
        let mut game = powered_game();
        game.fund(Blue, 10_000);
        CONTENT
            .names::<Science>()
            .for_each(|science| game.teach(game.team(Blue), game.id(science)));
        for prefix in ["", "SupW_", "Lazr_", "AirF_"].into_iter().enumerate() {
            game.spawn(
                &format!("{}AmericaStrategyCenter", prefix.1),
                Blue,
                (100.0 + 200.0 * prefix.0 as f32, 1200.0),
            );
        }
        let airfield = game.spawn(ALL.iter().find(builds).unwrap(), Blue, (300.0, 300.0));
        let target = game.spawn("SupplyWarehouse", Red, (1000.0, 700.0));
        game.run(2);
        game.click(airfield, Produce::new(game.id(name)));
        game.comes_to(60, |game| !game.all(name).is_empty());
        let jet = game.only(name);
        (0..2).all(|_| {
            game.run(30 * 10);
            game.forget();
            game.click(jet, Attack { target });
            game.comes_to(60, |game| !game.wounds(target).is_empty())
                && game.comes_to(90, |game| game.is_alive(jet) && game.position(jet).z < 1.0)
        })
    };
    each(
        15,
        |name| has_class(name, "JetAIUpdate") && !is(name, "PRODUCED_AT_HELIPAD"),
        flies_twice,
    );
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn remote_charges_and_demo_traps_wait_for_the_word() {
    let charge = |name: &str| {
        buttons(name)
            .into_iter()
            .find(|it| it.name().contains("DetonateCharges"))?
            .get("SpecialPower")
    };
    each(
        5,
        |name| charge(name).is_some(),
        |name| {
            let mut game = powered_game();
            let [sapper, target] = [(name, Blue, 400.0), ("GLABarracks", Red, 600.0)]
                .map(|(name, side, x)| game.spawn(name, side, (x, 500.0)));
            let power = game.id(charge(name).unwrap());
            game.run(2);
            game.click(sapper, Cast { power, target: Target::Object(target) });
            game.run(30 * 30);
            let has_waited = game.wounds(target).is_empty();
            game.click(sapper, Cast { power, target: Target::Caster });
            has_waited && game.comes_to(5, |game| !game.wounds(target).is_empty())
        },
    );
    each(
        4,
        |name| is(name, "DEMOTRAP"),
        |name| {
            let mut game = powered_game();
            let trap = game.spawn(name, Blue, (500.0, 500.0));
            game.click(trap, SwitchWeapon { slot: Some(2) });
            game.run(2);
            let target = game.spawn("ChinaVehicleDozer", Red, (525.0, 500.0));
            let has_waited = !game.comes_to(5, |game| !game.is_alive(trap));
            game.click(trap, SwitchWeapon { slot: Some(0) });
            has_waited && game.comes_to(5, |game| !game.wounds(target).is_empty())
        },
    );
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn intelligence_shows_the_enemy_for_a_while() {
    each(
        4,
        |name| has_class(name, "SpyVisionSpecialPower"),
        |name| {
            let mut game = powered_game();
            let centre = game.spawn(name, Blue, (200.0, 200.0));
            game.spawn("ChinaVehicleDozer", Red, (1200.0, 700.0));
            Fog::switch_on(&mut game.sim).unwrap();
            let power = game.id("SuperweaponCIAIntelligence");
            let sees =
                |game: &Game| game.sight(Blue, (1200.0, 700.0)) == phalanx_core::Sight::Visible;
            let was_blind = !game.comes_to(301, sees);
            game.click(centre, Cast { power, target: Target::Caster });
            was_blind
                && game.comes_to(2, sees)
                && !game.comes_to(25, |game| !sees(game))
                && game.comes_to(20, |game| !sees(game))
        },
    );
}
