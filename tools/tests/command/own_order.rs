//! The commands as a game has them, with an order of its own in a scenario.

use std::process::{Command, ExitCode};

use phalanx_core::prelude::*;

use crate::{Desk, Done, parse};

/// Makes objects around a point.
#[derive(State, Clone)]
struct Summon {
    template: TemplateId,
    at: Vec2,
    count: Option<u8>,
}

impl Order for Summon {
    fn apply(&self, simulation: &mut Simulation) {
        for _ in 0..self.count.unwrap_or(1) {
            simulation.spawn(Spawn::new(self.template, self.at.extend(0.0))).unwrap();
        }
    }
}

/// Runs the game, which is this program again, on a scenario with these orders.
fn play(orders: &str) -> Done {
    let desk =
        Desk::with_scenario(&format!("ticks: 5, players: [], objects: [],\norders: [{orders}]"));
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["own_order::a_scenario_gives_it", "--exact", "--nocapture", "--quiet"]);
    command.env("SUMMONER", "1").env("NO_COLOR", "1").current_dir(&desk.0).output().unwrap().into()
}

#[test]
fn a_scenario_gives_it() {
    if std::env::var_os("SUMMONER").is_some() {
        let words = "game run s.ron --verify --json".split(' ').map(Into::into);
        let status = phalanx_tools::main_with(words, phalanx_rts::registry().order::<Summon>());
        std::process::exit((status != ExitCode::SUCCESS).into());
    }
    let done = play(
        r#"(tick: 1, order: Summon(template: "Crate", at: (50, 50), count: 3)),
           (tick: 2, order: Summon(template: "Crate", at: (-5, 50)))"#,
    );
    assert_eq!(done.status, 0, "{}", done.err);
    assert_eq!(parse(&done.out[done.out.find('{').unwrap()..])["objects"], 4);
    assert!(
        done.err.contains("(-5, 50) is off the map") && done.err.contains("s.ron:3"),
        "{}",
        done.err
    );

    let done = play(r#"(order: Summon(template: "Crat", at: (50, 50)))"#);
    assert_eq!(done.status, 1);
    assert!(done.err.contains("unknown template `Crat`; did you mean `Crate`?"), "{}", done.err);
}
