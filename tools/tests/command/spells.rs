//! The shipped spells, and scripts, through the command.

use super::*;

const CONTENT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../content");

fn shipped(desk: &Desk, scenario: &str, options: &str) -> Value {
    let mut command = desk.command(&format!("run --json {options}"));
    let done = command.arg(format!("{CONTENT}/scenarios/{scenario}.ron")).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    parse(str::from_utf8(&done.stdout).unwrap())
}

#[test]
fn both_chains_verify_and_go_on_from_a_save_between_two_hops() {
    let desk = Desk::new();
    for scenario in ["chain-fireball", "lua-chain-fireball"] {
        let whole = shipped(&desk, scenario, "--verify --events hits.jsonl");
        let events = desk.read("hits.jsonl");
        let fire = events.lines().map(parse).filter(|event| event["damage_type"] == "fire");
        let amounts: Vec<_> = fire.map(|hit| hit["amount"].as_f64().unwrap()).collect();
        assert_eq!(amounts, [10.0, 20.0, 40.0, 80.0, 160.0]);

        shipped(&desk, scenario, "--ticks 30 --save half.save");
        assert_eq!(shipped(&desk, scenario, "--load half.save")["hash"], whole["hash"]);
    }
}

#[test]
fn a_failing_script_is_named_and_the_run_goes_on() {
    let desk = Desk::with_scenario(r#"ticks: 3, players: [], objects: [(template: "Imp")]"#);
    desk.write("pack/Imp.desc.ron", r#"(components: [ScriptObject(script: "imp.lua")])"#);
    desk.write(
        "pack/imp.lua",
        "function update()\n  print('hello')\n  assert(tick() < 1, 'late')\nend",
    );
    let done = desk.run("run s.ron");
    assert_eq!(done.status, 0, "{}", done.err);
    for line in [
        "hello (Imp #0, tick 0)",
        "imp.lua:3: late; that module of the object has stopped (Imp #0, tick 1)",
    ] {
        assert!(done.err.contains(line), "{}", done.err);
    }
}
