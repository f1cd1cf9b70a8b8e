//! What the first release wrote opens whole. The files in `tests/fixtures` are never rewritten.
//!
//! `released` has packs and scenarios, with saves and recordings of them in which units walk,
//! build, ride and cast.

use std::path::{Path, PathBuf};

use phalanx_snapshot::recording::Player;
use serde_json::{Value, json};

use crate::{Desk, Done, parse};

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

fn report(folder: &Path, arguments: &str) -> Value {
    let mut command = Desk::new().command(&format!("{arguments} --json"));
    let done = Done::from(command.current_dir(folder).output().unwrap());
    assert_eq!(done.status, 0, "{arguments}: {}", done.err);
    parse(&done.out)
}

/// The names of the files with an ending.
fn named(ending: &str) -> Vec<String> {
    let files = fixtures().join("released").read_dir().unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let names = names.filter(|name| cfg!(feature = "script") || !name.starts_with("lua"));
    let names: Vec<_> = names.filter(|name| name.ends_with(ending)).collect();
    assert!(!names.is_empty());
    names
}

#[test]
fn saves_lose_nothing() {
    let folder = fixtures().join("released");
    for save in named(".save") {
        let (scenario, _) = save.split_once('-').unwrap();
        let loaded = &report(&folder, &format!("run {scenario}.ron --load {save}"))["loaded"];
        assert_eq!([&loaded["dropped"], &loaded["definitions"]], [&json!([]); 2], "{save}");
    }
}

/// The first release kept its ways in the pathfinder, and units now keep their own.
#[test]
fn units_on_their_way_arrive_as_in_a_new_match() {
    let (folder, desk) = (fixtures().join("released"), Desk::new());
    let places = |options: &str| {
        let dump = desk.path("dump.json");
        report(
            &folder,
            &format!("run movement.ron --ticks 1500 --dump {} {options}", dump.display()),
        );
        let objects = parse(&desk.read("dump.json"))["objects"].as_array().unwrap().clone();
        let is_sent =
            |it: &Value| ["cut off", "runner", "climber"].map(Value::from).contains(&it["label"]);
        let place = |it: Value| [0, 1].map(|axis| it["position"][axis].as_f64().unwrap());
        objects.into_iter().filter(is_sent).map(place).collect::<Vec<_>>()
    };
    let new = places("");
    for save in ["movement-12.save", "movement-60.save"] {
        let old = places(&format!("--load {save}"));
        let is_near =
            |(a, b): (&[f64; 2], &[f64; 2])| (a[0] - b[0]).abs() + (a[1] - b[1]).abs() < 60.0;
        assert!(old.len() == 5 && old.iter().zip(&new).all(is_near), "{old:?} against {new:?}");
    }
}

#[test]
fn recordings_play_to_their_end() {
    let folder = fixtures().join("released");
    for recording in named(".recording") {
        let name = recording.trim_end_matches(".recording");
        let run = report(&folder, &format!("run {name}.ron"));
        let layers = run["content"].as_array().unwrap().iter();
        let content =
            String::from_iter(layers.map(|it| format!(" --content {}", it.as_str().unwrap())));
        let replayed = report(&folder, &format!("replay {recording} --unverified {content}"));
        assert_eq!(
            [&replayed["tick"], &replayed["shots"]],
            [&run["tick"], &run["shots"]],
            "{name}"
        );
    }
}

#[test]
fn a_view_recording_plays() {
    let file = std::fs::read(fixtures().join("released/powers.view")).unwrap();
    assert_eq!(file[12..16], 1u32.to_le_bytes(), "it must stay a file of version 1");
    let mut player = Player::open(std::io::Cursor::new(file)).unwrap();
    assert_eq!(player.ticks(), [0, 8]);
    assert!(player.read(8).unwrap().objects().count() > 20);
    let seen = player.read_as(8, phalanx_snapshot::column::Team(1)).unwrap();
    assert!(player.viewer().is_none() && seen.shroud.is_none() && seen.objects().count() > 20);
}

/// The built-in pack moves on, so no hash is compared.
#[test]
fn files_of_the_built_in_battle_open() {
    for arguments in
        ["run --load battle-1.save --ticks 120", "replay battle-1.recording --unverified"]
    {
        let report = report(&fixtures(), arguments);
        let [shots, objects] = ["shots", "objects"].map(|key| report[key].as_u64().unwrap());
        assert!(report["tick"] == 120 && shots > 0 && objects > 10, "{arguments}: {report}");
    }
}
