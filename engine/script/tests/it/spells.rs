//! The chain fireball in Lua, against the one in data.

use std::path::Path;

use phalanx_core::event::Damaged;
use phalanx_rts::scenario::{Labels, Scenario, Staging};

use super::*;

/// Each hit of a shipped scenario, in which the object with a label dies early.
fn hits(scenario: &str, doomed: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../content/scenarios");
    let file = Scenario::open(folder.join(scenario)).unwrap();
    let content =
        registry().load(&file.scenario.content.iter().map(Layer::folder).collect::<Vec<_>>());
    assert_eq!(problems(&content), [""; 0]);
    let staging = Staging::new(&file, &content).unwrap();
    let mut sim = Simulation::new(content.clone(), staging.settings()).unwrap();
    staging.apply(&mut sim).unwrap();
    sim.record::<Damaged>(true);
    let mut hits = Vec::new();
    for tick in 0..file.scenario.ticks {
        let dying = sim.objects().find(|&id| tick == 5 && Labels::of(&sim, id) == Some(doomed));
        sim.send(dying, Hit::kill()).unwrap();
        sim.step().unwrap();
        hits.extend(sim.events().map(|hit| format!("{tick} {} {}", hit.object, hit.value())));
    }
    assert_eq!(sim.count::<ScriptError>(), 0);
    hits
}

#[test]
fn both_chains_deal_the_same_hits_in_the_same_ticks() {
    for (doomed, count) in [("nobody", 10), ("caster", 11), ("victim 1", 9), ("victim 3", 9)] {
        let native = hits("chain-fireball.ron", doomed);
        assert_eq!(native.len(), count);
        assert_eq!(hits("lua-chain-fireball.ron", doomed), native);
    }
}
