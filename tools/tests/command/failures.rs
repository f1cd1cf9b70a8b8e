//! Bad usage, bad files and closed pipes.

use serde_json::json;

use crate::{Desk, each};

const EMPTY: &str = "ticks: 1, players: [], objects: []";

#[test]
fn bad_usage_exits_with_2() {
    let desk = Desk::new();
    for arguments in [
        "",
        "fly",
        "check",
        "run --threads 0",
        "run --units 99999999",
        "run s.ron --units 5",
        "run --budget-ms NaN",
        "run --trace t --trace-ticks 5..2",
        "run --plot p",
        "run --units 5 --plot p",
        "run --sweep 5 --dump d",
    ] {
        assert!(desk.exits(2, arguments)["error"].is_string(), "{arguments}");
    }
}

#[test]
fn bad_files_exit_with_1() {
    let desk = Desk::with_scenario("players: [],\nobjects: [(template: \"Krate\")]");
    let diagnostics = &desk.exits(1, "run s.ron")["diagnostics"];
    assert_eq!(each(diagnostics, "line"), json!([2]));
    assert_eq!(diagnostics[0]["message"], "unknown template `Krate`; did you mean `Crate`?");
    for arguments in ["run none.ron", "run --content none", "check none", "compare s.ron none"] {
        assert!(desk.exits(1, arguments).is_object(), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let desk = Desk::with_scenario(EMPTY);
    for arguments in ["run s.ron", "run s.ron --json", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let done = desk.command(arguments).stdout(writer).output().unwrap();
        assert_eq!((done.status.code(), done.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn names_cannot_control_the_terminal() {
    let desk = Desk::with_scenario(r#"ticks: 1, players: [(name: "a\u{1b}[2J\"")], objects: []"#);
    assert!(desk.run("run s.ron").out.contains("a\u{fffd}[2J\""));
    assert_eq!(desk.json("run s.ron")["players"][0]["name"], "a\u{1b}[2J\"");
}
