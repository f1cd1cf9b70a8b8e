//! An output never replaces an input, a write-protected file, or a file of another kind.

use std::fs;

use crate::{Desk, PACK};

const SCENE: &str = r#"ticks: 2, players: [], objects: [(template: "Crate")]"#;

/// Each option that writes a file, with a quick command that takes it.
const WRITERS: [(&str, &str); 8] = [
    ("save", "run s.ron"),
    ("record", "run s.ron"),
    ("record-view", "run s.ron"),
    ("events", "run s.ron"),
    ("dump", "run s.ron"),
    ("csv", "run s.ron"),
    ("work-csv", "run s.ron"),
    ("trace", "run s.ron"),
];
const SWEEP: &str = "run --sweep 4,8 --ticks 2";

#[test]
fn each_option_replaces_its_own_kind_of_file_and_no_other() {
    let desk = Desk::with_scenario(SCENE);
    let writers = || WRITERS.into_iter().chain([("plot", SWEEP)]);
    for (option, command) in writers().chain(writers()) {
        desk.json(&format!("{command} --{option} {option}"));
    }
    desk.write("report", &desk.json("run s.ron").to_string());
    desk.write("other.ron", &desk.read("s.ron"));

    for (option, command) in writers() {
        let others = writers().map(|(name, _)| name).chain(["report", "other.ron"]);
        for other in others.filter(|&name| name != option) {
            let before = desk.bytes(other);
            let text = desk.error(&format!("{command} --{option} {other}"));
            assert!(text.contains("a file is there that is not"), "--{option} {other}: {text}");
            assert!(desk.bytes(other) == before);
        }

        let mut permissions = desk.path(option).metadata().unwrap().permissions();
        let usual = permissions.clone();
        permissions.set_readonly(true);
        fs::set_permissions(desk.path(option), permissions).unwrap();
        assert!(desk.error(&format!("{command} --{option} {option}")).contains("write-protected"));
        fs::set_permissions(desk.path(option), usual).unwrap();
    }
    desk.json(&format!("{SWEEP} --csv csv"));
}

#[test]
fn a_bad_output_changes_no_file() {
    let desk = Desk::with_scenario(SCENE);
    desk.json("run s.ron --events old");
    let empty = if cfg!(feature = "script") { "pack/empty.lua" } else { "pack/empty.ini" };
    desk.write(empty, "");
    let (scenario, old) = (desk.read("s.ron"), desk.read("old"));
    let inputs = ["./s.ron", "pack/all.ini", empty, "pack/new.desc.json"];
    for bad in inputs.into_iter().chain(["pack/../old", "new", "no/folder", "pack"]) {
        desk.exits(1, &format!("run s.ron --events old --dump new --csv {bad}"));
        assert_eq!([desk.read("s.ron"), desk.read("pack/all.ini")], [&scenario, PACK]);
        assert_eq!([desk.read("old"), desk.read(empty)], [&old, ""]);
        assert!(!desk.path("new").exists());
    }
    assert!(desk.error("run s.ron --dump new --save new").contains("another option"));
    desk.write("empty", "");
    desk.json("run s.ron --dump empty --events pack/log.json");
}

#[cfg(feature = "view")]
#[test]
fn a_screenshot_replaces_neither_the_heightmap_nor_a_texture() {
    let map = r#"map: (heightmap: (image: "hills.png", height: 9))"#;
    let desk = Desk::with_scenario(&format!("{map}, {SCENE}"));
    for (picture, words) in [("hills.png", "another input"), ("pack/bark.png", "not a screenshot")]
    {
        image::GrayImage::new(4, 4).save(desk.path(picture)).unwrap();
        let before = desk.bytes(picture);
        let text = desk.error(&format!("view s.ron --screenshot {picture}"));
        assert!(text.contains(words) && desk.bytes(picture) == before, "{text}");
    }
}
