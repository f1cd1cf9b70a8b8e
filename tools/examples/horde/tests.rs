//! Each of the game's features shows in a night at the village.

use std::collections::BTreeSet;
use std::process::ExitCode;

use phalanx::TemplateChanged;
use phalanx::content::scenario::{Scenario, Staging};
use phalanx::event::Died;
use phalanx::prelude::*;
use phalanx::rts::{Promoted, container_of, death_type};

const VILLAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/horde/village.ron");

fn staged(path: &str) -> Simulation {
    let file = Scenario::open(path).unwrap();
    let content = crate::registry().load(&file.layers());
    assert!(content.diagnostics().is_empty(), "{}", content.diagnostics());
    let staging = Staging::new(&file, &content).unwrap();
    assert!(staging.warnings().is_empty(), "{}", staging.warnings());
    let mut simulation = Simulation::new(content.clone(), staging.settings()).unwrap();
    staging.apply(&mut simulation).unwrap();
    simulation
}

#[test]
fn everything_happens() {
    let (mut sim, mut seen) = (staged(VILLAGE), BTreeSet::new());
    let (content, village) = (sim.content().clone(), sim.teams().named("village").unwrap());
    let stock =
        |sim: &Simulation, name| sim.teams().get(village).amount(content.find(name).unwrap());
    sim.record::<Died>(true);
    for _ in 0..2400 {
        let before = ["WOOD", "STONE", "GOLD"].map(|name| (name, stock(&sim, name)));
        sim.step().unwrap();
        seen.extend(
            before.into_iter().filter(|&(name, had)| stock(&sim, name) > had).map(|it| it.0),
        );
        let stacks = sim.modified().flat_map(|(_, stats)| stats.stacks());
        seen.extend(stacks.map(|stack| content.name(stack.modifier)));
        let mut deaths = sim.events().filter_map(|record| record.get::<Died>());
        seen.extend(deaths.any(|it| it.death_type == death_type::POISONED).then_some("poisoned"));
    }
    for wanted in ["WOOD", "STONE", "GOLD", "Chill", "Venom", "Courage", "Bitten", "poisoned"] {
        assert!(seen.contains(wanted), "no {wanted} in {seen:?}");
    }
    assert!(sim.count::<TemplateChanged>() > 0 && sim.count::<Promoted>() > 0);
    assert!(sim.objects().any(|id| container_of(&sim, id).is_some()));
}

#[test]
fn the_village_verifies() {
    let arguments = ["horde", "run", VILLAGE, "--ticks", "700", "--verify"].map(Into::into);
    assert_eq!(phalanx_tools::main_with(arguments, &crate::registry()), ExitCode::SUCCESS);
}

#[test]
fn the_siege_is_large() {
    assert!(staged(&VILLAGE.replace("village.ron", "siege.ron")).object_count() >= 50_000);
}

#[test]
fn noises_are_drawn_for_whoever_looks_and_that_changes_nothing() {
    let [mut plain, mut watched] = [VILLAGE; 2].map(staged);
    watched.set_debug_drawing(true);
    (0..200).for_each(|_| plain.step().and_then(|()| watched.step()).unwrap());
    let shapes = watched.take_debug_shapes();
    let of_zombies = shapes.iter().filter(|shape| shape.object.is_some()).count();
    assert!(0 < of_zombies && of_zombies < shapes.len());
    assert_eq!((plain.hash(), plain.take_debug_shapes()), (watched.hash(), Vec::new()));
}
