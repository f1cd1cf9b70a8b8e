//! Whatever is armed can hurt something.

use super::catalog::ALL;
use super::{CONTENT, powered_game};
use crate::support::*;

/// None of them shoots back. What cannot attack one of them must hurt another.
const VICTIMS: [&str; 4] =
    ["ChinaVehicleDozer", "GLAInfantryWorker", "AmericaVehicleChinook", "GLABarracks"];

fn hurts(name: &str, victim: &str, far: f32, is_ordered: bool) -> bool {
    let mut game = powered_game();
    let attacker = game.spawn(name, Blue, (400.0, 400.0));
    let target = game.spawn(victim, Red, (400.0 + far, 400.0));
    // An aircraft counts as airborne from its first tick.
    game.run(2);
    if is_ordered {
        game.click(attacker, Attack { target });
    }
    game.comes_to(30, |game| !game.wounds(target).is_empty())
}

fn armed() -> Vec<&'static str> {
    let is_armed = |name: &&str| {
        let template = CONTENT.template(CONTENT.find(name).unwrap()).unwrap();
        firing_distance(template, template).is_some()
    };
    let all: Vec<_> = ALL.iter().copied().filter(is_armed).collect();
    assert!(all.len() > 150, "{}", all.len());
    all
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn whatever_is_armed_hurts_what_it_is_sent_against() {
    let mut harmless = armed();
    harmless.retain(|name| !VICTIMS.iter().any(|victim| hurts(name, victim, 170.0, true)));
    assert!(harmless.is_empty(), "{harmless:?}");
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn whatever_is_meant_to_picks_a_fight() {
    let picks = |name: &&str| {
        let modules = CONTENT.library().template(name).unwrap().modules().iter();
        let mut moods = modules
            .flat_map(|it| super::catalog::words(it.entries(), "AutoAcquireEnemiesWhenIdle"));
        moods.any(|word| word.eq_ignore_ascii_case("Yes"))
    };
    let mut meek = armed();
    meek.retain(picks);
    assert!(meek.len() > 100, "{}", meek.len());
    meek.retain(|name| {
        ![15.0, 70.0, 170.0, 250.0]
            .into_iter()
            .any(|far| VICTIMS.iter().any(|victim| hurts(name, victim, far, false)))
    });
    assert!(meek.is_empty(), "{meek:?}");
}
