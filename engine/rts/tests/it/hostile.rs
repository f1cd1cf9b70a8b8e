//! Content that is absurd or damaged ends in an error or in bounded ticks, and never in a panic.

use phalanx_content::Severity;
use phalanx_core::{Error, Random};
use phalanx_rts::scenario::{Scenario, ScenarioFile, Staging};

use crate::menagerie::{EXHIBITS, Exhibit};
use crate::support::*;

const EXTREMES: [&str; 12] = [
    "0",
    "0",
    "-1",
    "1",
    "0.00001",
    "1e-40",
    "-5000",
    "255",
    "70000",
    "2147483647",
    "3e38",
    "-3e38",
];
/// Those of them that a scenario's checks let through.
const PLACES: [f32; 6] = [0.0, -1.0, 1e-40, 1e7, -1e7, 333.3];

/// Changes some of the numbers, drops some of the lines, and swaps some of the values.
fn mutate_ini(ini: &str, random: &mut Random) -> String {
    let lines: Vec<_> = ini.lines().collect();
    let mutate = |line: &&str| {
        let Some((key, value)) = line.split_once('=') else { return line.to_string() };
        let is_number = |word: &str| word.trim_end_matches('%').parse::<f32>().is_ok();
        let is_numeric = value.split([' ', ':']).any(is_number);
        match random.below(40) {
            0..6 if is_numeric => {
                let mut mutate = |word: &str| match word
                    .split_at(word.find(':').map_or(0, |at| at + 1))
                {
                    (label, rest) if is_number(rest) => {
                        // Whole numbers are read from the start of the word, so all of these load.
                        let extreme = random.pick(&EXTREMES).unwrap();
                        let is_duration =
                            ["Time", "Delay", "Rate", "Duration"].iter().any(|it| key.contains(it));
                        format!(
                            "{label}{}",
                            if is_duration { extreme.trim_start_matches('-') } else { extreme }
                        )
                    }
                    _ => word.to_owned(),
                };
                format!(
                    "{key}= {}",
                    value.split_whitespace().map(&mut mutate).collect::<Vec<_>>().join(" ")
                )
            }
            6 if is_numeric => String::new(),
            7..9 if !["Behavior", "Body", "Draw"].contains(&key.trim()) => {
                let alike: Vec<_> = lines.iter().filter(|other| other.starts_with(key)).collect();
                random.pick(&alike).unwrap().to_string()
            }
            _ => line.to_string(),
        }
    };
    lines.iter().map(mutate).collect::<Vec<_>>().join("\n")
}

/// Undoes the changes to the lines that give errors, so that the rest gets to run.
fn load_what_loads(mutant: &str, original: &str) -> std::sync::Arc<phalanx_core::Content> {
    let content = load(mutant);
    let wrong = content.diagnostics().iter().filter(|each| each.severity() == Severity::Error);
    let wrong: Vec<_> = wrong.filter_map(|each| Some(each.location()?.line())).collect();
    let lines = (1..).zip(mutant.lines().zip(original.lines()));
    let lines = lines.map(|(number, (new, old))| if wrong.contains(&number) { old } else { new });
    if wrong.is_empty() { content } else { load(&lines.collect::<Vec<_>>().join("\n")) }
}

/// Moves some objects, gives some orders to others, and makes some objects out of other templates.
fn mutate_scenario(original: &Scenario, random: &mut Random) -> ScenarioFile {
    let mut scenario = original.clone();
    for placement in &mut scenario.objects {
        let other = random.pick(&original.objects).unwrap();
        match random.below(24) {
            0 => placement.at = (*random.pick(&PLACES).unwrap(), *random.pick(&PLACES).unwrap()),
            1 => placement.at = other.at,
            2 => placement.template.clone_from(&other.template),
            3 => placement.player.clone_from(&other.player),
            _ => {}
        }
    }
    for order in &mut scenario.orders {
        let other = random.pick(&original.orders).unwrap();
        match random.below(12) {
            0 if !(order.who.is_empty() || other.who.is_empty()) => {
                order.who.clone_from(&other.who)
            }
            1 => order.tick = other.tick,
            _ => {}
        }
    }
    scenario.fog ^= random.below(4) == 0;
    scenario.into()
}

/// Tells whether the mutant got to run.
fn try_mutant(exhibit: &Exhibit, seed: u64) -> Result<bool, String> {
    let random = &mut Random::keyed(&[seed]);
    let content = load_what_loads(&mutate_ini(&exhibit.ini, random), &exhibit.ini);
    let file = mutate_scenario(&exhibit.file.scenario, random);
    let Ok(staging) = Staging::new(&file, &content) else { return Ok(false) };
    let settings = staging.settings().max_objects(1000).max_messages(10_000);
    let Ok(mut sim) = Simulation::new(content, settings) else { return Ok(false) };
    let run =
        staging.apply(&mut sim).and_then(|()| (0..exhibit.ticks()).try_for_each(|_| sim.step()));
    if let Some(error) = run.err().filter(|error| !matches!(error, Error::TooMany { .. })) {
        return Err(error.to_string());
    }
    // A NaN has other bits on other CPUs.
    let mut states = sim.objects().filter_map(|id| sim.inspect(id)).map(|state| state.to_string());
    states.find(|state| state.contains("NaN")).map_or(Ok(true), Err)
}

/// `PHALANX_FUZZ=100..200` tries those seeds instead.
#[test]
fn mutated_exhibits_run_without_a_panic_or_a_nan() {
    let range = std::env::var("PHALANX_FUZZ").unwrap_or("0..2".into());
    let (first, end) = range.split_once("..").unwrap();
    let (mut runs, mut faults) = (0, Vec::new());
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        for exhibit in &*EXHIBITS {
            match try_mutant(exhibit, seed) {
                Ok(ran) => runs += usize::from(ran),
                Err(fault) => faults.push(format!("`{}`, seed {seed}: {fault}", exhibit.name)),
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(runs >= EXHIBITS.len(), "only {runs} mutants ran");
}

#[test]
fn a_number_that_is_none_is_an_error_at_its_line() {
    for number in ["NaN", "inf", "-inf"] {
        let content = load(&format!("Weapon Odd\n  AttackRange = {number}\nEnd"));
        let lines = content.diagnostics().iter().map(|each| each.location().map(|it| it.line()));
        assert_eq!((content.diagnostics().errors(), lines.collect()), (1, vec![Some(2)]));
    }
}

#[test]
fn an_object_that_splits_on_death_ends_in_an_error() {
    let ini = "
        ObjectCreationList Split
          CreateObject
            ObjectNames = Amoeba
            Count = 2
          End
        End
        ChildObject Amoeba Dummy
          Behavior = LifetimeUpdate Age
            MinLifetime = 0
            MaxLifetime = 0
          End
          Behavior = CreateObjectDie Split
            CreationList = Split
          End
          Behavior = DestroyDie Remove
          End
        End";
    let mut game = Game::of(load(ini), Settings::default().max_objects(2000));
    game.spawn("Amoeba", Blue, (500.0, 500.0));
    let error = (0..100).find_map(|_| game.sim.step().err()).unwrap();
    assert_eq!(error.to_string(), "there would be more than 2000 objects");
}

#[test]
fn a_pile_fights_and_spreads_out() {
    let ini = "ChildObject Conscript Soldier\n Behavior = SquishCollide Soft\n End\nEnd";
    let mut game = Game::new(ini);
    let pile: Vec<_> = [Blue, Red]
        .map(|side| {
            let spawn = Spawn::new(game.id("Conscript"), Vec3::new(900.0, 900.0, 0.0));
            game.sim.spawn_all([spawn.team(game.team(side)); 300]).unwrap()
        })
        .concat();
    game.run(6);
    assert!(game.sim.count::<Fired>() >= 400);
    // Whoever is hit calls on a few dozen friends.
    assert!(game.sim.profile().messages < 50 * 600, "each has touched each");
    game.run(20);
    let has_left = |&&it: &&ObjectId| game.exists(it) && game.distance(it, (900.0, 900.0)) > 3.0;
    assert!(pile.iter().filter(has_left).count() > 100);
}
