//! `--save`, `--load`, `--record`, `--verify`, `replay` and `diff`.

use std::fs;

use phalanx_core::Tick;
use phalanx_core::save::Recording;
use serde_json::json;

use crate::{Desk, PACK};

/// The gun needs five shots, and the second crate is hurt on tick 70.
fn shooting(amount: u32) -> Desk {
    Desk::with_scenario(&format!(
        r#"ticks: 100, players: [(name: "blue"), (name: "red")],
        objects: [
            (template: "Gun", player: "blue", at: (100, 100)),
            (template: "Crate", player: "red", at: (150, 100)),
            (label: "far", template: "Crate", player: "red", at: (900, 900)),
        ],
        orders: [(tick: 70, who: "far", order: Damage(amount: {amount}, damage_type: "FLAME"))]"#
    ))
}

fn put(desk: &Desk, name: &str, bytes: &[u8]) {
    fs::write(desk.0.path().join(name), bytes).unwrap();
}

#[test]
fn a_battle_resumes_in_a_new_process_on_other_threads() {
    let desk = Desk::new();
    let whole = desk.json("run --units 200 --ticks 150 --threads 1 --save whole");
    desk.json("run --units 200 --ticks 61 --threads 2 --save s");
    desk.json("run --load s --ticks 97 --threads 3 --chaos 1 --save s");
    let resumed = desk.json("run --load s --ticks 150 --threads 4 --save s");
    for key in ["tick", "hash", "shots", "kills", "objects"] {
        assert_eq!(resumed[key], whole[key], "{key}");
    }
    assert!(resumed["first_tick"] == 97 && desk.bytes("s") == desk.bytes("whole"));
    assert_eq!(desk.json("diff s whole")["same"], true);
}

#[test]
fn a_save_knows_its_content_and_its_end_and_reports_changes() {
    let desk = shooting(10);
    let whole = desk.json("run s.ron --dump whole.json");
    desk.json("run s.ron --ticks 30 --save s");
    for arguments in ["run --load s --dump d.json", "run s.ron --load s --dump d.json"] {
        assert_eq!(desk.json(arguments)["hash"], whole["hash"]);
        assert_eq!(desk.read("d.json"), desk.read("whole.json"));
    }

    desk.write("pack/all.ini", &PACK.replace("Interface Mind", "Interface Brain"));
    let done = desk.run("run --load s");
    assert_eq!(done.status, 0);
    for note in ["Object Gun differs", "dropped: Gun: Mind/", "defaulted: Gun: Brain/"] {
        assert!(done.err.contains(note), "{note}: {}", done.err);
    }
    fs::rename(desk.0.path().join("pack"), desk.0.path().join("moved")).unwrap();
    assert!(desk.error("run --load s").contains("--content"));
    assert_eq!(desk.json("run --load s --content moved")["tick"], 100);
}

#[test]
fn bad_files_are_clear_errors_and_no_input_is_overwritten() {
    let desk = shooting(10);
    desk.json("run s.ron --save s --record r");
    let (sound, recording) = (desk.bytes("s"), desk.bytes("r"));
    put(&desk, "cut", &sound[..sound.len() / 2]);
    put(&desk, "flipped", &[&sound[..99], &[!sound[99]], &sound[100..]].concat());
    put(&desk, "newer", &[&sound[..8], &[99], &sound[9..]].concat());
    for (arguments, expected) in [
        ("run --load cut", "cut short"),
        ("run --load flipped", "checksum"),
        ("diff s newer", "newer release"),
        ("run --load r", "not a Phalanx save"),
        ("replay s", "not a Phalanx recording"),
        ("diff s.ron s", "not a Phalanx save or recording"),
        ("run --load missing", "cannot read `missing`"),
        ("run s.ron --save s.ron", "it is the scenario"),
        ("run s.ron --save nowhere/s", "cannot write"),
        ("run --load s --record s", "not a recording"),
        ("run --load s --save s --dump s", "not a dump"),
        ("replay r --save r", "another input"),
    ] {
        let text = desk.error(arguments);
        assert!(text.contains(expected), "{arguments}: {text}");
    }
    assert!(desk.bytes("s") == sound && desk.bytes("r") == recording);
}

#[cfg(unix)]
#[test]
fn a_save_that_cannot_be_finished_leaves_the_old_one_whole() {
    let desk = shooting(10);
    desk.json("run s.ron --save s");
    let old = desk.bytes("s");
    // Past the limit on a file's size, the process is killed, or else told that there is no room.
    for trap in ["", "trap '' XFSZ;"] {
        let script =
            format!("{trap} ulimit -c 0; ulimit -f 1; exec \"$0\" run s.ron --ticks 5 --save s");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_phalanx")]).current_dir(&desk.0);
        assert!(!shell.output().unwrap().status.success());
        assert!(desk.bytes("s") == old);
    }
}

#[test]
fn a_recording_verifies_seeks_and_plays_up_to_a_cut() {
    let desk = shooting(10);
    let whole = desk.json("run s.ron --ticks 1000 --record r");
    let replayed = desk.json("replay r --threads 3 --chaos 2");
    assert_eq!([&replayed["hash"], &replayed["verified"]], [&whole["hash"], &json!(true)]);
    for (tick, from) in [(40, 0), (950, 900)] {
        let sought = desk.json(&format!("replay r --ticks {tick}"));
        assert_eq!(sought["hash"], desk.json(&format!("run s.ron --ticks {tick}"))["hash"]);
        assert_eq!(sought["first_tick"], from);
    }

    let recording = desk.bytes("r");
    put(&desk, "cut", &recording[..recording.len() - 200]);
    let cut = desk.json("replay cut");
    assert!((990..1000).contains(&cut["tick"].as_u64().unwrap()));
    assert_eq!(cut["hash"], desk.json(&format!("run s.ron --ticks {}", cut["tick"]))["hash"]);
}

#[test]
fn a_recording_minds_logic_and_not_art() {
    let desk = shooting(10);
    desk.json("run s.ron --record r");
    let art = PACK.replace("  AttackRange", "  FireFX = Puff\n  AttackRange");
    let draw = "  Draw = W3DModelDraw Look\n  End\n  EnergyProduction = -3";
    desk.write("pack/all.ini", &art.replace("  EnergyProduction = -3", draw));
    assert_eq!(desk.json("replay r")["verified"], true);
    desk.write("pack/all.ini", &PACK.replace("= 40", "= 41"));
    assert!(desk.error("replay r").ends_with("other content: Weapon Popper differs"));
}

#[test]
fn diff_names_the_field_and_the_tick() {
    let [desk, other] = [10, 30].map(shooting);
    desk.json("run s.ron --save a --record a.rec");
    desk.write("s.ron", &other.read("s.ron"));
    desk.json("run s.ron --save b --record b.rec");
    let found = desk.exits(1, "diff a.rec b.rec");
    assert!(found["tick"] == 70 && found["differences"][0]["field"] == "Health.current", "{found}");
    let found = &desk.exits(1, "diff a b")["differences"][0];
    assert_eq!([&found["id"], &found["template"]], [&json!(2), &json!("Crate")]);
    assert_eq!([&found["left"], &found["right"]], [95.0, 85.0]);
    assert!(desk.run("diff a b").out.contains("Crate #2, Health.current: 95.0 against 85.0"));

    desk.write("s.ron", &shooting(10).read("s.ron"));
    desk.json("run s.ron --record same.rec --threads 3");
    assert_eq!(desk.json("diff a.rec same.rec")["same"], true);
    desk.json("run s.ron --record short.rec --ticks 50");
    assert_eq!(desk.exits(1, "diff a.rec short.rec")["tick"], 50);
    desk.json("run s.ron --record seeded.rec --seed 2");
    let found = desk.exits(1, "diff a.rec seeded.rec");
    assert_eq!(found["tick"], 0);
    assert!(crate::each(&found["differences"], "field").to_string().contains("world.seed"));
}

#[test]
fn a_large_world_is_hashed_less_often_and_diff_still_names_the_tick() {
    let desk = shooting(10);
    let write = |amount| {
        let crowd =
            r#"objects: [(template: "Crate", at: (500, 500), count: 4100, area: (90, 90)),"#;
        desk.write("s.ron", &shooting(amount).read("s.ron").replace("objects: [", crowd));
    };
    for (name, amount) in [("a", 10), ("b", 30)] {
        write(amount);
        desk.json(&format!("run s.ron --record {name}.rec"));
        desk.json(&format!("run s.ron --record {name}.short --ticks 75"));
        desk.json(&format!("run s.ron --record {name}.every --hash-every-tick"));
    }
    let hashed = |name: &str| {
        let recording = Recording::open(desk.0.path().join(name)).unwrap();
        (60..=100).filter(|&tick| recording.hash_before(Tick(tick)).is_some()).collect::<Vec<_>>()
    };
    assert_eq!(hashed("a.rec"), [64, 80, 96, 100]);
    assert_eq!(hashed("a.every").len(), 41);
    assert_eq!(desk.json("replay a.rec")["verified"], true);
    assert_eq!(desk.json("diff a.rec a.every")["same"], true);
    for files in ["a.rec b.rec", "a.short b.short", "a.every b.every", "a.every b.rec"] {
        assert_eq!(desk.exits(1, &format!("diff {files}"))["tick"], 70, "{files}");
    }
}

#[test]
fn verify_passes_the_battle_and_minds_classes_that_are_not_registered() {
    let desk = Desk::with_scenario(r#"ticks: 3, players: [], objects: [(template: "Odd")]"#);
    let verified = desk.json("run --units 30 --ticks 40 --verify");
    assert_eq!(verified["verified"], true);
    assert_eq!(verified["hash"], desk.json("run --units 30 --ticks 40")["hash"]);
    desk.write("pack/odd.ini", "Object Odd\n Behavior = Unheard Tag\n End\nEnd");
    assert!(desk.error("run s.ron --verify").contains("not registered: Unheard"));
    assert_eq!(desk.json("run s.ron --verify --allow-inert")["verified"], true);
}

#[test]
fn a_replay_writes_the_events_that_the_run_did() {
    let desk = shooting(10);
    for ticks in [0, 100] {
        desk.json(&format!("run s.ron --ticks {ticks} --events run.jsonl"));
        desk.json(&format!("run s.ron --ticks {ticks} --record r"));
        desk.json("replay r --events replay.jsonl");
        assert!(desk.read("run.jsonl").starts_with(r#"{"tick":0,"kind":"spawned""#));
        assert_eq!(desk.read("replay.jsonl"), desk.read("run.jsonl"));
    }
}

#[test]
fn a_save_that_loses_something_does_not_replace_its_file() {
    let desk = shooting(10);
    desk.json("run s.ron --ticks 5 --save s --events e");
    let before = ["s", "e"].map(|name| desk.bytes(name));
    desk.write("pack/all.ini", &PACK.replace("ChildObject Gun", "ChildObject Cannon"));
    let text = desk.error("run --load s --save ./s --events e");
    assert!(text.contains("give `--save` another file"), "{text}");
    assert!(["s", "e"].map(|name| desk.bytes(name)) == before);
    assert_eq!(desk.json("run --load s --save t")["objects"], 2);
}

#[test]
fn options_that_a_save_leaves_without_effect_are_mentioned() {
    let desk = shooting(10);
    desk.json("run s.ron --ticks 30 --save early");
    desk.json("run s.ron --save late");
    assert!(desk.error("run --load early --ticks 29").contains("before tick 30"));
    assert_eq!(desk.json("run --load early --ticks 30")["tick"], 30);
    assert!(desk.run("run --load late").err.contains("give `--ticks` above 100"));
    assert!(desk.run("run --load early --seed 2").err.contains("`--seed` has no effect"));
}
