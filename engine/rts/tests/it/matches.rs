//! The scripted matches, each from one builder to a victory.

use std::path::Path;

use phalanx_rts::scenario::{Outcome, Scenario, Staging, outcome};

use crate::support::*;

/// Plays a match to its end, in which the player with an alliance's number must win with all of
/// its orders carried out.
fn play(name: &str, layer: Layer, winner: u32, upgrade: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../content/scenarios").join(name);
    let (content, file) = (registry().load(&[layer]), Scenario::open(&path).unwrap());
    let staging = Staging::new(&file, &content).unwrap_or_else(|problems| panic!("{problems}"));
    let mut sim = Simulation::new(content.clone(), staging.settings()).unwrap();
    staging.apply(&mut sim).unwrap();
    sim.record::<Refused>(true);
    while outcome(&sim).is_none() && sim.tick().0 < file.scenario.ticks {
        sim.step().unwrap();
        if let Some(refused) = sim.events().find(|event| event.get::<Refused>().is_some()) {
            panic!("{} at {:?}: {}", content.name(refused.template), refused.tick, refused.value());
        }
    }
    assert_eq!(outcome(&sim), Some(Outcome::Won(winner)));
    let (team, player) = sim.teams().players().find(|(_, it)| it.alliance() == winner).unwrap();
    let score = score_of(&sim, team);
    assert!(player.upgrades().has(content.find(upgrade).unwrap()));
    assert!(score.buildings.built == 3 && score.units.built > 4, "{score:?}");
    assert!(score.money_spent > file.scenario.players[team.index() - 1].money);
    assert!(power_of(&sim, team).supply > 0);
}

#[test]
fn cinder_builds_a_base_and_wins_the_skirmish() {
    play("skirmish.ron", Layer::builtin(), 2, "LayeredPlating");
}

mod retail {
    use super::*;

    #[test]
    #[ignore = "needs PHALANX_GENERALS_INI"]
    fn america_builds_a_base_and_wins() {
        let folder = std::env::var_os("PHALANX_GENERALS_INI").expect("PHALANX_GENERALS_INI is set");
        play("america.ron", Layer::folder(folder), 1, "Upgrade_AmericaTOWMissile");
    }
}
