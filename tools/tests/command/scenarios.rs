//! Scenario files, and the files that a run writes.

use serde_json::{Value, json};

use crate::{Desk, each, parse};

fn events(desk: &Desk, kind: &str) -> Value {
    desk.read("events").lines().map(parse).filter(|event| event["kind"] == kind).collect()
}

#[test]
fn objects_are_placed_as_written() {
    let desk = Desk::with_scenario(
        r#"players: [(name: "a", money: 70), (name: "b", alliance: 1)],
        objects: [
            (label: "x", template: "Crate", player: "a", at: (100, 50), count: 2, area: (40, 10)),
            (template: "Keep", player: "a", at: (300, 300)),
            (label: "x", template: "Crate", at: (7, 8)),
        ]"#,
    );
    let report = desk.json("run s.ron --ticks 0 --dump dump --events events");
    let none = json!({"built": 0, "lost": 0, "destroyed": 0});
    let score = json!({
        "units": none, "buildings": none, "captured": 0, "money_gathered": 0, "money_spent": 0,
    });
    let players = json!([
        {"name": "a", "alliance": 2, "money": 70, "resources": {}, "power": 4, "defeated": false, "score": score},
        {"name": "b", "alliance": 1, "money": 0, "resources": {}, "power": 0, "defeated": false, "score": score},
    ]);
    assert_eq!(report["players"], players);
    assert_eq!(report["inert"], json!(["BridgeTowerBehavior"]));

    let objects = &parse(&desk.read("dump"))["objects"];
    assert_eq!(each(objects, "label"), json!(["x", "x", null, "x"]));
    assert_eq!(each(objects, "player"), json!(["a", "a", "a", "neutral"]));
    let second = json!({
        "id": 1, "label": "x", "template": "Crate", "player": "a", "position": [110.0, 50.0, 0.0],
        "health": 100.0, "max_health": 100.0, "dead": false, "veterancy": "REGULAR",
        "inside": null, "under_construction": false, "disabled": false,
    });
    assert_eq!(objects[1], second);
    assert_eq!(each(&events(&desk, "spawned"), "id"), json!([0, 1, 2, 3]));
}

#[test]
fn orders_apply_on_their_ticks() {
    let desk = Desk::with_scenario(
        r#"ticks: 40, map: (water: [(from: (0, 0), to: (5, 5))]),
        players: [(name: "a"), (name: "b")],
        objects: [
            (label: "gun", template: "Gun", player: "a", at: (100, 100)),
            (label: "crates", template: "Crate", player: "b", at: (200, 100), count: 2, area: (40, 0)),
        ],
        orders: [
            (tick: 3, who: "gun", order: Damage(amount: 0.2, damage_type: "flame")),
            (tick: 5, who: "gun", order: Evacuate),
            (tick: 7, who: "gun", order: Attack(target: "crates")),
        ]"#,
    );
    desk.json("run s.ron --events events");
    let damaged = events(&desk, "damaged");
    let burn = json!({
        "tick": 3, "kind": "damaged", "id": 0, "label": "gun", "template": "Gun",
        "position": [100.0, 100.0, 0.0], "amount": 0.1, "damage_type": "FLAME", "source": null,
        "player": "a", "source_team": 0, "source_template": null,
    });
    assert_eq!(damaged[0], burn);
    assert_eq!(each(&damaged, "id"), json!([0, 1, 1, 1]));
    assert_eq!(each(&events(&desk, "refused"), "tick"), json!([5]));
    assert_eq!(events(&desk, "fired")[0]["weapon"], "Popper");
}

/// Each of `victims` is destroyed on tick 10.
fn play(victory: &str, victims: &[&str]) -> Value {
    let kill = r#"order: Damage(amount: 999, damage_type: "EXPLOSION")"#;
    let orders: Vec<_> =
        victims.iter().map(|who| format!("(tick: 10, who: {who:?}, {kill})")).collect();
    let desk = Desk::with_scenario(&format!(
        r#"ticks: 50, victory: {victory}, orders: [{}],
        players: [(name: "a", alliance: 7), (name: "b", alliance: 3)],
        objects: [
            (label: "a keep", template: "Keep", player: "a", at: (100, 100)),
            (label: "b keep", template: "Keep", player: "b", at: (900, 100)),
            (label: "b crate", template: "Crate", player: "b", at: (900, 200)),
        ]"#,
        orders.join(",")
    ));
    let report = desk.json("run s.ron");
    json!([
        report["tick"],
        report["winner"],
        each(&report["players"], "defeated"),
        report["objects"]
    ])
}

#[test]
fn victory_ends_the_run() {
    assert_eq!(play("Never", &["b keep", "b crate"]), json!([50, null, [false, false], 1]));
    assert_eq!(play("LastArmy", &["b keep"]), json!([50, null, [false, false], 2]));
    assert_eq!(play("LastArmy", &["b keep", "b crate"]), json!([12, 7, [false, true], 1]));
    assert_eq!(play("KeyObjects", &["b crate"]), json!([50, null, [false, false], 2]));
    assert_eq!(play("KeyObjects", &["b keep"]), json!([12, 7, [false, true], 1]));
    assert_eq!(play("KeyObjects", &["a keep", "b keep"]), json!([12, null, [true, true], 0]));
}
