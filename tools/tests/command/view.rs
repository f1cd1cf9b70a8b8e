//! `--record-view`, and what `view` says when it cannot start.

use std::fs::File;

use phalanx_snapshot::recording::Player;

use crate::Desk;

#[test]
fn a_view_recording_has_every_tick_and_changes_no_result() {
    let desk = Desk::new();
    let plain = desk.json("run --units 100 --ticks 40");
    assert_eq!(desk.json("run --units 100 --ticks 40 --record-view a.film")["hash"], plain["hash"]);
    let mut player = Player::open(File::open(desk.0.path().join("a.film")).unwrap()).unwrap();
    assert_eq!((player.ticks(), player.is_cut_short()), ([0, 40], false));
    assert_eq!(player.read(40).unwrap().objects().count(), plain["objects"]);
}

#[cfg(all(feature = "view", target_os = "linux"))]
#[test]
fn a_missing_display_or_driver_is_a_plain_error() {
    let desk = Desk::new();
    for (options, words) in [("", "cannot open a window"), ("--screenshot a.png", "Vulkan")] {
        let mut command = desk.command(&format!("view --units 10 {options}"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        let done = command
            .env("VK_DRIVER_FILES", "none")
            .env("VK_ICD_FILENAMES", "none")
            .output()
            .unwrap();
        let error = String::from_utf8(done.stderr).unwrap();
        assert!(
            done.status.code() == Some(1) && error.contains(words) && !error.contains(".rs"),
            "{error}"
        );
    }
}

#[cfg(feature = "view")]
#[test]
fn bad_input_is_refused_before_anything_is_drawn() {
    let desk = Desk::with_scenario(r#"players: [(name: "blue")], objects: []"#);
    desk.json("run s.ron --ticks 2 --record-view a.film");
    desk.exits(2, "view --size 0x9");
    desk.exits(2, "view --camera 1,nan");
    desk.exits(2, "view --overlay cells,hat");
    for (line, words) in [
        ("view s.ron --player bleu", "unknown player `bleu`"),
        ("view s.ron --screenshot s.ron", "it is the scenario"),
        ("view a.film --save b", "`--save` needs a running match"),
        ("view a.film --overlay heat", "`--overlay` needs a running match"),
        ("view a.film --player bleu", "unknown player `bleu`"),
    ] {
        let error = desk.exits(1, line)["error"].to_string();
        assert!(error.contains(words), "{error}");
    }
    desk.write("pack/smoke.ini", "ParticleSystem Smoke\n  Size = large\nEnd\n");
    for command in ["view s.ron", "check pack"] {
        assert_eq!(
            desk.exits(1, command)["diagnostics"].as_array().unwrap().last().unwrap()["line"],
            2
        );
    }
}
