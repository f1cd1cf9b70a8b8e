//! What a `PlayerTemplate` gives a player.

use phalanx_rts::scenario::{Scenario, Staging};

use crate::scenario_files::summary;
use crate::support::*;

const MORE: &str = "Declare\n Resource = WOOD\n End
Science Heritage\n End
Science Foreign\n SciencePurchasePointCost = 1\n End
PlayerTemplate Settlers\n StartingBuilding = Barracks\n StartingUnit0 = Harvester
StartingUnit7 = Harvester\n StartResources = WOOD 30\n IntrinsicSciences = Heritage
IntrinsicSciencePurchasePoints = 2\n PurchaseScienceCommandSetRank1 = Doctrines\n End
PlayerTemplate Onlookers\n IsObserver = Yes\n End
GameData\n DefaultStartingCash = 777\n End";

/// Two starts on a generated map, with the built-in pack and some more.
fn stage(players: &str) -> Result<Simulation, Vec<String>> {
    let content = registry().load(&[Layer::builtin(), Layer::memory("more", [("a.ini", MORE)])]);
    assert!(content.diagnostics().is_empty(), "{}", content.diagnostics());
    let text = format!("(map: (generate: (players: 2)),\nplayers: [{players}], objects: [])");
    let file = Scenario::parse("s.ron", text.as_bytes()).unwrap();
    let staging = Staging::new(&file, &content).map_err(|it| summary(&it))?;
    let mut sim = Simulation::new(content.clone(), staging.settings()).unwrap();
    staging.apply(&mut sim).unwrap();
    Ok(sim)
}

fn owned(sim: &Simulation, team: Team) -> Vec<(&str, Vec2)> {
    let own = sim.objects().filter(|&id| sim.get(id) == Some(&team));
    own.map(|id| {
        (sim.template_of(id).unwrap().name(), sim.get::<Position>(id).unwrap().0.truncate())
    })
    .collect()
}

fn teams(sim: &Simulation) -> Vec<Team> {
    sim.teams().players().map(|it| it.0).collect()
}

#[test]
fn a_player_with_no_start_gets_one_that_is_free_with_its_building_and_units() {
    let sim = stage(
        r#"(name: "a", faction: "Settlers"), (name: "b", faction: "FactionCinder", start: 1)"#,
    )
    .unwrap();
    let (starts, teams) = (Starts::all(&sim), teams(&sim));
    let [hall, one, other] = owned(&sim, teams[0])[..] else { panic!() };
    assert_eq!((hall, one.0, other.0), (("Barracks", starts[1].at), "Harvester", "Harvester"));
    assert!(one.1.distance(hall.1) < 150.0 && one.1.distance(other.1) > 10.0);
    assert_eq!(owned(&sim, teams[1])[0], ("CinderHeadquarters", starts[0].at));
}

#[test]
fn wealth_is_the_scenarios_or_the_factions_or_the_games() {
    for (keys, expected) in [
        (r#"faction: "Settlers""#, [777, 30]),
        (r#"faction: "FactionCinder""#, [8000, 0]),
        (r#"faction: "Settlers", money: 0, resources: {"WOOD": 5}"#, [0, 5]),
    ] {
        let sim = stage(&format!(r#"(name: "a", {keys})"#)).unwrap();
        let player = sim.teams().get(teams(&sim)[0]);
        assert_eq!(
            ["MONEY", "WOOD"].map(|it| player.amount(sim.content().find(it).unwrap())),
            expected
        );
    }
}

#[test]
fn a_faction_learns_only_what_it_is_offered() {
    let mut sim = stage(r#"(name: "a", faction: "Settlers")"#).unwrap();
    let (team, content) = (teams(&sim)[0], sim.content().clone());
    let hall = sim.objects().find(|&id| sim.get(id) == Some(&team)).unwrap();
    let wanted = ["Foreign", "Bombardment", "HeavyBombardment", "Airlift"];
    for name in wanted {
        sim.order(Command::new([hall], Learn { science: content.find(name).unwrap() }).by(team))
            .unwrap();
        sim.step().unwrap();
    }
    let knows = |name| Sciences::held(sim.modules().get(), team, content.find(name).unwrap());
    assert_eq!((knows("Heritage"), wanted.map(knows)), (true, [false, true, true, true]));
}

#[test]
fn a_player_that_cannot_be_seated_is_an_error_at_its_line() {
    let three =
        ["a", "b", "c"].map(|it| format!(r#"(name: "{it}", faction: "Settlers"),"#)).concat();
    for (players, words) in [
        (r#"(name: "a", faction: "Setlers")"#, "Settlers"),
        (r#"(name: "a", faction: "Onlookers")"#, "observer"),
        (r#"(name: "a", computer: true, strategy: "Sly")"#, "Sly"),
        (r#"(name: "a", strength: Hard)"#, "computer"),
        (&three, "start"),
    ] {
        let problems = stage(players).err().unwrap();
        assert!(problems[0].starts_with("2 Error") && problems[0].contains(words), "{problems:?}");
    }
}
