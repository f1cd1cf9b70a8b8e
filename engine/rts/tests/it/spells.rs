//! The spells that ship in `content/packs/spells`, and the blocks that they are made of.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use phalanx_core::{Content, Pose, Wind};
use phalanx_rts::scenario::{Labels, Scenario, Staging};
use phalanx_rts::{Cast, Target};

use crate::support::*;

fn shipped(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../content").join(path)
}

static PACK: LazyLock<Arc<Content>> = LazyLock::new(|| with_mod(""));

/// The pack, with a descriptor file on top that holds these definitions.
fn with_mod(ron: &str) -> Arc<Content> {
    let extra = Layer::memory("mod", [("mod.desc.ron", format!("[{ron}]"))]);
    registry().load(&[Layer::folder(shipped("packs/spells")), extra])
}

/// Runs a shipped scenario, in which some labels die at some ticks. Gives each hit in order, as
/// `label type amount`.
fn hits(scenario: &str, deaths: &[(u32, &str)]) -> Vec<String> {
    assert!(PACK.diagnostics().is_empty(), "{}", PACK.diagnostics());
    let file = Scenario::open(shipped(&format!("scenarios/{scenario}.ron"))).unwrap();
    let staging = Staging::new(&file, &PACK).unwrap();
    let mut sim = Simulation::new(PACK.clone(), staging.settings()).unwrap();
    staging.apply(&mut sim).unwrap();
    sim.record::<Damaged>(true);
    let find =
        |sim: &Simulation, label| sim.objects().find(|&id| Labels::of(sim, id) == Some(label));
    let (caster, placed) = (find(&sim, "caster"), sim.object_count());
    let mut hits = Vec::new();
    for tick in 0..file.scenario.ticks {
        for (_, label) in deaths.iter().filter(|(when, _)| *when == tick) {
            sim.send(find(&sim, label), Hit::kill()).unwrap();
        }
        sim.step().unwrap();
        for record in sim.events() {
            let Some(hit) = record.get::<Damaged>().filter(|hit| hit.source.is_some()) else {
                continue;
            };
            assert_eq!(hit.source, caster);
            let label = Labels::of(&sim, record.object).unwrap();
            hits.push(format!("{label} {} {}", PACK.name(hit.damage_type), hit.amount));
        }
    }
    assert_eq!(sim.object_count(), placed - deaths.len(), "something of the spell is left");
    hits
}

/// What some numbered victims take from fireballs, each with its fire damage.
fn burnt(victims: &[(u32, u32)]) -> Vec<String> {
    let both = |&(victim, fire)| {
        [format!("victim {victim} fire {fire}"), format!("victim {victim} siege 20")]
    };
    victims.iter().flat_map(both).collect()
}

#[test]
fn a_fireball_hits_its_target_alone() {
    let expected = ["victim fire 10", "victim siege 20"];
    assert_eq!(hits("fireball", &[]), expected);
    assert_eq!(hits("fireball", &[(10, "caster")]), expected);
    assert_eq!(hits("fireball", &[(10, "victim")]), [""; 0]);
}

#[test]
fn the_area_fireball_hits_each_enemy_in_its_circle() {
    let all = burnt(&[(1, 10), (2, 10), (3, 10), (4, 10)]);
    assert_eq!(hits("area-fireball", &[]), all);
    assert_eq!(hits("area-fireball", &[(10, "caster")]), all);
    assert_eq!(hits("area-fireball", &[(10, "victim 2")]), burnt(&[(1, 10), (3, 10), (4, 10)]));
}

#[test]
fn the_shotgun_hits_each_enemy_in_its_cone() {
    let all = burnt(&[(1, 10), (2, 10), (3, 10), (4, 10), (5, 10)]);
    assert_eq!(hits("flame-shotgun", &[]), all);
    assert_eq!(hits("flame-shotgun", &[(5, "caster"), (5, "victim 5")]), all[..8]);
}

#[test]
fn the_chain_doubles_at_each_hop() {
    let all = burnt(&[(1, 10), (2, 20), (3, 40), (4, 80), (5, 160)]);
    assert_eq!(hits("chain-fireball", &[]), all);
    assert_eq!(hits("chain-fireball", &[(5, "caster")]), all);
    // A hop whose target dies under way is still made. One that has not begun is left out.
    assert_eq!(hits("chain-fireball", &[(5, "victim 1")]), all[2..]);
    assert_eq!(
        hits("chain-fireball", &[(5, "victim 3")]),
        burnt(&[(1, 10), (2, 20), (4, 40), (5, 80)])
    );
}

#[test]
fn the_meteor_crushes_and_then_throws_embers() {
    let expected = [
        "victim 1 siege 100",
        "friend siege 100",
        "victim 1 fire 15",
        "victim 2 fire 15",
        "victim 3 fire 15",
    ];
    assert_eq!(hits("meteor", &[]), expected);
}

fn game(ron: &str) -> Game {
    let content = with_mod(ron);
    assert!(content.diagnostics().is_empty(), "{}", content.diagnostics());
    Game::of(content, Settings::default())
}

fn cast(game: &Game, power: &str, target: Target) -> Cast {
    Cast { power: game.id(power), target }
}

#[test]
fn a_caster_waits_for_its_whole_chain() {
    let mut game = game("");
    let caster = game.spawn("Pyromancer", Blue, (100.0, 100.0));
    let [near, far] = [150.0, 200.0].map(|x| game.spawn("Victim", Red, (x, 100.0)));
    game.order(caster, cast(&game, "ChainFireball", Target::Caster));
    game.order(caster, cast(&game, "FlameShotgun", Target::Caster));
    let queued = Command::new([caster], cast(&game, "Fireball", Target::Object(near)));
    game.sim.order(queued.queued(true)).unwrap();
    game.run(60);
    assert_eq!(game.told::<Refused>(caster, "reason"), ["it cannot use powers now"]);
    let casts = game.ticks_of::<phalanx_rts::UsedPower>(caster);
    assert_eq!(casts, [0, game.ticks_of::<Damaged>(far)[0] + 1]);
    assert_eq!(game.wounds(near), [10.0, 20.0, 10.0, 20.0]);
    assert!(!game.has(caster, status::DISABLED));
}

#[test]
fn a_cone_without_enemies_costs_nothing_and_a_removed_action_frees_its_owner() {
    let mut game = game("");
    let caster = game.spawn("Pyromancer", Blue, (100.0, 100.0));
    game.spawn("Victim", Red, (20.0, 100.0));
    game.order(caster, cast(&game, "FlameShotgun", Target::Caster));
    game.order(caster, cast(&game, "FlameShotgun", Target::Point(Vec2::new(0.0, 100.0))));
    game.run(2);
    assert_eq!(game.told::<Refused>(caster, "reason"), ["there is no target for it"]);
    assert!(game.has(caster, status::DISABLED));
    game.sim.remove(game.all("Fireball")[0]).unwrap();
    game.run(1);
    assert!(!game.has(caster, status::DISABLED));
}

#[test]
fn a_projectile_arcs_and_follows_its_target() {
    let mut game = game("");
    let caster = game.spawn("Pyromancer", Blue, (100.0, 100.0));
    let victim = game.spawn("Victim", Red, (200.0, 100.0));
    game.order(caster, cast(&game, "Fireball", Target::Object(victim)));
    game.run(11);
    let fireball = game.all("Fireball")[0];
    assert_eq!(game.position(fireball), Vec3::new(150.0, 100.0, 25.5));
    game.sim.get_mut::<Position>(victim).unwrap().0.y = 160.0;
    game.run_until(10, |game| !game.exists(fireball));
    assert_eq!(game.position(game.all("Burst")[0]), Vec3::new(200.0, 160.0, 5.5));
}

#[test]
fn children_nest_get_arguments_and_go_with_their_parent() {
    let mut game = game(
        r#"(name: "Mill", parameters: (reach: 5), children: [(
            name: "Sail", position: (x: 10), rotation: (z: 90), scale: 2, parameters: (reach: 0),
            children: [(
                name: "Blade", position: (x: 10), arguments: (reach: "($reach + 1) / 2"), parameters: (reach: 0),
                components: [ExplosionPayload(on: Created, radius: "$reach", damage: (fire: "$reach"))],
            )],
        )])"#,
    );
    let victim = game.spawn("Victim", Red, (110.0, 122.0));
    let mill = game.spawn("Mill", Blue, (100.0, 100.0));
    game.run(2);
    let blade = game.all("Blade")[0];
    assert!(game.position(blade).distance(Vec3::new(110.0, 120.0, 0.0)) < 1e-3);
    assert_eq!((game.get::<Pose>(blade).world().scale, game.wounds(victim)), (2.0, vec![3.0]));
    game.sim.remove(mill).unwrap();
    assert_eq!(game.sim.objects().collect::<Vec<_>>(), [victim]);
}

#[test]
fn payloads_can_wait_for_a_death_and_for_the_events_of_others() {
    let mut game = game(
        r#"(name: "Martyr", inherits: "Victim", components: [EventPayload(on: Died, event: Avenge, arguments: (fire: 7))]),
           (name: "Shrine", parameters: (fire: 0), components: [DamagePayload(on: Avenge, from: ANYONE, damage: (fire: "$fire"))])"#,
    );
    let [martyr, _] = ["Martyr", "Shrine"].map(|name| game.spawn(name, Blue, (0.0, 0.0)));
    let killer = game.spawn("Victim", Red, (50.0, 0.0));
    game.send(martyr, Hit::kill().by(Some(killer), game.team(Red)));
    game.run(1);
    assert_eq!(game.wounds(killer), [7.0]);
}

#[test]
fn mistakes_in_a_descriptor_are_named() {
    let part = |component: &str| {
        format!(r#"(name: "A", parameters: (fire: 1), components: [{component}])"#)
    };
    for (ron, expected) in [
        (
            part(r#"DamagePayload(damage: (fire: "$fier"))"#),
            "unknown parameter `fier`; did you mean `fire`?",
        ),
        (
            part(r#"DamagePayload(damage: (fire: "$fire *"))"#),
            "expected a number or a `$parameter`, but the formula ends",
        ),
        (
            part(r#"DamagePayload(damage: (fire: "much"))"#),
            "expected a number, or a formula with a `$parameter`",
        ),
        (
            part(&format!(r#"DamagePayload(target: "{}$fire")"#, "(".repeat(9999))),
            "the formula has more than the limit of 100 parts",
        ),
        (
            part("Projectile(speed: 1, arc_hight: 1)"),
            "unknown key `ArcHight` in Projectile; did you mean `ArcHeight`?",
        ),
        (part("Projectile()"), "the Projectile of `A` needs a `Speed` above 0"),
        (
            r#"(name: "A", children: ["A"])"#.to_owned(),
            "this child has more than the limit of 1000 descendants",
        ),
    ] {
        let content = with_mod(&ron);
        let found = content
            .diagnostics()
            .iter()
            .map(|each| format!("{} {}", each.location().unwrap(), each.message()));
        assert_eq!(found.collect::<Vec<_>>(), [format!("mod/mod.desc.ron:1 {expected}")]);
    }
}

#[test]
fn wind_comes_and_goes_with_its_component() {
    let wind =
        |game: &Game| game.sim.modules().find::<dyn Wind>().map(|wind| wind.velocity(Vec3::ZERO));
    let mut game = game("");
    game.run(1);
    assert_eq!(wind(&game), None);
    let breeze = game.spawn("Breeze", Nobody, (0.0, 0.0));
    let mut observer = phalanx_core::Observer::new(&mut game.sim);
    let gusts = [(); 2].map(|()| {
        game.run(50);
        let mut snapshot = Default::default();
        observer.capture(&game.sim, &mut snapshot);
        Vec3::from(snapshot.wind)
    });
    assert!(gusts[0] != gusts[1] && gusts.iter().all(|gust| (15.0..=32.0).contains(&gust.y)));
    game.sim.remove(breeze).unwrap();
    game.run(1);
    assert_eq!(wind(&game), Some(Vec3::ZERO));
}

#[test]
fn a_game_can_put_its_own_wind_in_place_of_the_simple_one() {
    #[derive(Params, State, Clone, Default)]
    #[params(unused = "Direction Speed Gust Veer")]
    struct Updraft {}

    impl Module for Updraft {
        type State = ();
        type Own<'a> = ();

        fn install(&mut self, setup: &mut Setup<'_>) {
            setup.request::<Self>();
        }
    }

    impl WorldModule<Simulation> for Updraft {
        fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
            setup.provides::<dyn Wind>(|updraft| updraft);
        }
    }

    impl Wind for Updraft {
        fn velocity(&self, at: Vec3) -> Vec3 {
            Vec3::Z * at.x
        }
    }

    let mut registry = registry();
    registry.class(class!(Updraft).named("SimpleWind"));
    let mut game =
        Game::of(registry.load(&[Layer::folder(shipped("packs/spells"))]), Settings::default());
    game.spawn("Breeze", Nobody, (0.0, 0.0));
    assert_eq!(game.sim.view().find::<dyn Wind>().unwrap().velocity(Vec3::X), Vec3::Z);
}

#[test]
fn the_ring_of_the_manual_does_what_the_manual_says() {
    let manual = std::fs::read_to_string(shipped("../docs/composing.md")).unwrap();
    let (_, section) = manual.split_once("## A spell of your own").unwrap();
    let listing = section.split("```").nth(1).unwrap().trim_start_matches("ron").trim();
    let mut game = game(&listing[1..listing.len() - 1]);
    let caster = game.spawn("Pyromancer", Blue, (100.0, 100.0));
    let [near, far] = [130.0, 190.0].map(|x| game.spawn("Victim", Red, (x, 100.0)));
    game.order(caster, cast(&game, "Ring", Target::Caster));
    game.run(70);
    assert_eq!((game.wounds(near), game.wounds(far)), (vec![5.0, 15.0, 45.0], vec![45.0]));
    assert_eq!(game.sim.object_count(), 3);
}
