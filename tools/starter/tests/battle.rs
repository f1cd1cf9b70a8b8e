//! The scenario is fought, and gives one result however it is run.

use std::process::ExitCode;

use phalanx::content::scenario::{Scenario, Staging};
use phalanx::prelude::*;

#[test]
fn the_content_is_clean_and_someone_dies() -> Result<(), Box<dyn std::error::Error>> {
    let file = Scenario::open("battle.ron")?;
    let content = game::registry().load(&file.layers());
    assert!(content.diagnostics().is_empty(), "{}", content.diagnostics());

    let staging = Staging::new(&file, &content)?;
    let mut simulation = Simulation::new(content.clone(), staging.settings())?;
    staging.apply(&mut simulation)?;
    (0..file.scenario.ticks).try_for_each(|_| simulation.step())?;
    assert!(simulation.kills() > 0);
    Ok(())
}

#[test]
fn threads_and_saves_change_nothing() {
    let arguments = ["game", "run", "battle.ron", "--verify"].map(Into::into);
    assert_eq!(phalanx_tools::main_with(arguments, &game::registry()), ExitCode::SUCCESS);
}
