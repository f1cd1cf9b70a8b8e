//! Maps and archives, through the command.

#[path = "../../../engine/rts/tests/it/maps/writer.rs"]
pub(crate) mod writer;

use std::fs;

use serde_json::json;

use self::writer::{TestMap, archive, refpack};
use crate::{Desk, PACK, each};

/// Without these rules, a gun needs five shots for a crate.
const RULES: &[u8] = b"Weapon Popper\n  PrimaryDamage = 500\nEnd";

/// Has `s.ron`, on a map in an archive. Its one kill comes in time only by the map's rules.
pub(crate) fn on_a_map() -> Desk {
    let map = TestMap { has_script: true, ..TestMap::river(30) }.object("Rock", (20.0, 250.0));
    let map =
        map.waypoint("Player_1_Start", (80.0, 50.0)).waypoint("Player_2_Start", (220.0, 50.0));
    let map = refpack(&map.bridge("Plank", (90.0, 150.0), (210.0, 150.0)).bytes());
    let desk = Desk::new();
    let maps = archive(&[("Maps\\Ford\\Ford.map", &map), ("Maps\\Ford\\map.ini", RULES)]);
    fs::write(desk.path("maps.big"), maps).unwrap();
    fs::write(desk.path("ini.big"), archive(&[("Data\\INI\\all.ini", PACK.as_bytes())])).unwrap();
    let scenario = r#"(content: ["ini.big"], map: (file: "maps.big/Maps/Ford/Ford.map"), ticks: 40,
        players: [(name: "p0", start: 1), (name: "p1", start: 2)],
        objects: [(label: "gun", template: "Gun", player: "p0", from_start: true),
                  (label: "crate", template: "Crate", player: "p1", from_start: true)],
        orders: [(tick: 20, who: "gun", order: Attack(target: "crate"))])"#;
    desk.write("s.ron", scenario);
    desk
}

#[test]
fn the_rules_of_a_map_stay_on_top_through_saves_recordings_and_other_content() {
    let desk = on_a_map();
    let whole = desk.json("run s.ron --record a.rec --verify");
    assert_eq!(whole["kills"], 1);
    fs::create_dir(desk.path("saves")).unwrap();
    desk.json("run s.ron --ticks 10 --save saves/a.save");
    for again in [
        "run s.ron --content pack",
        "run --load saves/a.save",
        "run --load saves/a.save --content pack",
        "run s.ron --load saves/a.save",
        "replay a.rec",
        "replay a.rec --content pack",
    ] {
        assert_eq!(desk.json(again)["hash"], whole["hash"], "{again}");
    }
    fs::rename(desk.path("maps.big"), desk.path("moved.big")).unwrap();
    assert!(desk.error("replay a.rec").contains("needs the rules of the map"));
    assert_eq!(desk.json("replay a.rec --content moved.big/Maps/Ford/Ford.map")["verified"], true);
}

#[test]
fn check_takes_a_map() {
    let desk = on_a_map();
    let checked = desk.json("check ini.big maps.big/Maps/Ford/Ford.map");
    let map = &checked["map"];
    assert_eq!(each(&map["starts"], "at"), json!([[80.0, 50.0], [220.0, 50.0]]));
    assert_eq!(json!([map["size"], map["placed"], map["decks"]]), json!([[300.0, 300.0], 1, 1]));
    let messages = each(&checked["diagnostics"], "message").to_string();
    assert!(messages.contains("the map has scripts, which are not run"), "{messages}");
    assert!(desk.run("check maps.big/Maps/Ford/Ford.map").out.contains("start 2 is at (220, 50)"));

    assert_eq!(desk.json("run maps.big/Maps/Ford/Ford.map --content pack")["objects"], 1);

    desk.write("bad.map", "EAR\0");
    assert_eq!(each(&desk.exits(1, "check bad.map")["diagnostics"], "file"), json!(["bad.map"]));
    assert_eq!(each(&desk.exits(1, "check none.map")["diagnostics"], "file"), json!(["none.map"]));
}

#[test]
fn the_built_in_battle_takes_the_seed_of_a_map() {
    let desk = Desk::new();
    let hash =
        |seed| desk.json(&format!("run --units 100 --ticks 5 --map-seed {seed}"))["hash"].clone();
    assert!(hash(1) == hash(1) && hash(1) != hash(2));
}
