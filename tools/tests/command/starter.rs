//! The `new` command.

use crate::Desk;

#[test]
fn the_starter_is_clean_and_fights_to_a_win() {
    let desk = Desk::new();
    desk.json("new my/game");
    desk.json("check my/game/pack --strict");
    let report = desk.json("run my/game/battle.ron");
    assert!(report["winner"].is_number(), "{report}");
    assert_eq!(report["inert"], serde_json::json!([]));
}

#[test]
fn nothing_is_written_over_or_beside_an_earlier_start() {
    let desk = Desk::new();
    desk.write("game/pack/units.ini", "; mine");
    let error = desk.exits(1, "new game")["error"].to_string();
    assert!(error.contains("units.ini") && error.contains("exists already"), "{error}");
    assert_eq!(desk.read("game/pack/units.ini"), "; mine");
    assert!(!desk.0.path().join("game/battle.ron").exists());
}

/// The tutorial's step in CI builds one.
#[test]
fn a_game_is_named_after_its_folder_and_has_our_lints() {
    let desk = Desk::new();
    desk.json("new --game Night_Fall");
    assert!(desk.read("Night_Fall/Cargo.toml").contains("name = \"night-fall\""));
    let ours = concat!(env!("CARGO_MANIFEST_DIR"), "/../clippy.toml");
    assert_eq!(desk.read("Night_Fall/clippy.toml"), std::fs::read_to_string(ours).unwrap());
}
