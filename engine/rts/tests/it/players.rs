//! Computer players in whole matches, and what they are allowed to know.

use std::sync::Arc;

use phalanx_core::Content;
use phalanx_core::save::Save;
use phalanx_jobs::Pool;
use phalanx_rts::players::{self, Known, Orders, Outlook, Strategy, Strength};
use phalanx_rts::scenario::{Outcome, Scenario, ScenarioFile, Staging, bot_match, outcome};

use crate::support::*;

const MINUTE: u32 = 60 * 30;

fn pack() -> Arc<Content> {
    registry().load(&[Layer::builtin()])
}

fn stage(content: &Arc<Content>, scenario: Scenario) -> Simulation {
    let file = ScenarioFile::from(scenario);
    let staging = Staging::new(&file, content).unwrap_or_else(|problems| panic!("{problems}"));
    let mut sim = Simulation::new(content.clone(), staging.settings()).unwrap();
    staging.apply(&mut sim).unwrap();
    sim
}

fn play(sim: &mut Simulation, ticks: u32) -> Option<Outcome> {
    while outcome(sim).is_none() && sim.tick().0 < ticks {
        sim.step().unwrap();
    }
    outcome(sim)
}

#[test]
fn a_duel_is_won_with_bases_upgrades_and_sciences() {
    let content = pack();
    let mut sim = stage(&content, bot_match(2, 1, &content).unwrap());
    let Some(Outcome::Won(winner)) = play(&mut sim, 30 * MINUTE) else { panic!("nobody won") };
    let (team, player) = sim.teams().players().find(|it| it.1.alliance() == winner).unwrap();
    let (score, power) = (score_of(&sim, team), power_of(&sim, team));
    assert!(
        score.buildings.built > 5 && score.units.built > 20 && score.money_gathered > 8000,
        "{score:?}"
    );
    assert!(
        power.supply >= power.demand
            && !player.upgrades().is_empty()
            && career_of(&sim, team).points < career_of(&sim, team).rank
    );
}

#[test]
fn hard_beats_easy_in_nine_seeds_of_ten() {
    let content = pack();
    let hard_wins = |&seed: &u64| {
        let mut scenario = Scenario { seed, ..bot_match(2, seed, &content).unwrap() };
        let hard = seed as usize % 2;
        scenario.players[hard].strength = Some(Strength::Hard);
        scenario.players[1 - hard].strength = Some(Strength::Easy);
        let mut sim = stage(&content, scenario);
        let alliance = sim.teams().players().nth(hard).unwrap().1.alliance();
        play(&mut sim, 30 * MINUTE) == Some(Outcome::Won(alliance))
    };
    let wins: Vec<_> = (1..=10).filter(hard_wins).collect();
    assert!(wins.len() >= 9, "{wins:?}");
}

#[test]
fn a_match_goes_on_alike_through_saves_and_under_chaos() {
    let content = pack();
    let [mut steady, mut resumed] =
        [(); 2].map(|()| stage(&content, bot_match(3, 2, &content).unwrap()));
    for stretch in 1..=8 {
        let bytes = resumed.save().unwrap().to_bytes();
        let settings = Settings::default().executor(Arc::new(Pool::new(2).unwrap()));
        resumed = Simulation::new(content.clone(), settings.chaos((stretch % 4 == 0).then_some(1)))
            .unwrap();
        assert!(resumed.load(&Save::read(&bytes[..]).unwrap()).unwrap().is_exact());
        for sim in [&mut steady, &mut resumed] {
            play(sim, stretch * 997);
        }
        assert_eq!(steady.hash(), resumed.hash(), "by tick {}", steady.tick().0);
    }
    assert!(steady.kills() > 0);
}

#[test]
fn it_gathers_every_resource_that_its_prices_need() {
    let ini = "Declare\n Resource = WOOD\n End
        Object Grove\n KindOf = IMMOBILE SUPPLY_SOURCE\n GeometryMajorRadius = 20
        Behavior = SupplyWarehouseDockUpdate Dock\n Resource = WOOD\n StartingBoxes = 100\n End\n End
        Object MeridianBarracks\n Cost = WOOD 200\n End
        Object MeridianFactory\n Cost = WOOD 400\n End";
    let content = registry().load(&[Layer::builtin(), Layer::memory("wood", [("a.ini", ini)])]);
    assert!(content.diagnostics().is_empty(), "{}", content.diagnostics());
    let text = r#"(map: (generate: (players: 2)), victory: KeyObjects, fog: true,
        players: [(name: "a", faction: "FactionMeridian", computer: true, start: 1), (name: "b", faction: "FactionCinder")],
        objects: [(template: "Grove", at: (0, 0))])"#;
    let mut scenario = Scenario::parse("s.ron", text.as_bytes()).unwrap().scenario;
    let start = FairMap::new(2, 1).layout(10.0).unwrap().starts[0].at;
    scenario.objects[0].at = (start + Vec2::splat(130.0)).into();
    let mut sim = stage(&content, scenario);
    assert_eq!(
        play(&mut sim, 30 * MINUTE),
        Some(Outcome::Won(sim.teams().players().next().unwrap().1.alliance()))
    );
    assert!(sim.objects().any(|id| sim.template_of(id).unwrap().name() == "MeridianFactory"));
}

/// Tries to learn of, and to command, every object there is. It tells what it knows by its orders.
#[derive(State, Clone, Default)]
struct Snoop;

impl Strategy for Snoop {
    fn think(&mut self, outlook: &Outlook<'_>, orders: &mut Orders<'_>) {
        let foreign: Vec<&Known<'_>> =
            outlook.enemies().iter().chain(outlook.landmarks()).collect();
        orders.give(foreign.iter().map(|it| it.id), Move { to: Vec2::ZERO });
        if let Some(nearest) = foreign.iter().map(|it| it.at.x).reduce(f32::max) {
            orders
                .give(outlook.own().iter().map(|it| it.id), Move { to: Vec2::new(nearest, 50.0) });
        }
    }
}

#[test]
fn a_strategy_knows_only_what_it_sees_and_commands_only_its_own() {
    let mut registry = registry();
    players::add_strategy::<Snoop>(&mut registry);
    let content = registry.load(&[Layer::builtin()]);
    let text = r#"(fog: true, players: [(name: "a", computer: true, strategy: "Snoop"), (name: "b")],
        objects: [
            (template: "Transport", player: "a", at: (100, 100)),
            (template: "Transport", player: "b", at: (160, 100)),
            (template: "Transport", player: "b", at: (1500, 1500)),
            (template: "PowerPlant", player: "b", at: (1700, 1500)),
        ])"#;
    let mut sim = stage(&content, Scenario::parse("s.ron", text.as_bytes()).unwrap().scenario);
    play(&mut sim, 600);
    let at: Vec<_> =
        sim.objects().map(|id| sim.get::<Position>(id).unwrap().0.truncate()).collect();
    assert!(at[0].distance(Vec2::new(160.0, 50.0)) < 15.0, "{at:?}");
    assert_eq!(at[1], Vec2::new(160.0, 100.0));
}

#[test]
fn a_player_that_is_unseated_gives_no_more_orders() {
    let content = pack();
    let mut sim = stage(&content, bot_match(2, 1, &content).unwrap());
    let teams: Vec<_> = sim.teams().players().map(|it| it.0).collect();
    players::unseat(&mut sim, teams[0]);
    play(&mut sim, MINUTE);
    let state = |&team| (players::is_seated(&sim, team), score_of(&sim, team).money_spent > 0);
    assert_eq!(teams.iter().map(state).collect::<Vec<_>>(), [(false, false), (true, true)]);
}

mod retail {
    use super::*;

    #[test]
    #[ignore = "needs PHALANX_GENERALS_INI"]
    fn every_faction_builds_a_base_gathers_and_makes_an_army() {
        let folder = std::env::var_os("PHALANX_GENERALS_INI").expect("PHALANX_GENERALS_INI is set");
        let content = registry().load(&[Layer::folder(folder)]);
        let mut sim = stage(&content, bot_match(13, 1, &content).unwrap());
        play(&mut sim, 5 * MINUTE);
        for (team, _) in sim.teams().players() {
            let (score, faction) =
                (score_of(&sim, team), content.name(faction_of(&sim, team).unwrap()));
            assert!(
                score.buildings.built >= 4
                    && score.units.built >= 10
                    && score.money_gathered > 2000,
                "{faction}: {score:?}"
            );
        }
    }
}
